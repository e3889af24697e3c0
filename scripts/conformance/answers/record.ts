// Plays cases on real Kafka. This is the only code that writes their fixtures.
import { ErrorCode } from '../../../src/protocol';
import { withKafka } from '../kafka';
import { clusterOf, play, prepare, type Case } from './case';
import { AREAS } from './cases';
import { differences } from './differences';
import { readFixture, writeFixture, type Recordings } from './fixtures';
import { KafkaTarget } from './kafka-target';
import type { Entry } from './transcript';

// Cases mostly wait, so many fit side by side. A cluster is four JVMs.
const CASES_AT_ONCE = 16;
const CLUSTERS_AT_ONCE = 3;

async function eachAtOnce<T>(limit: number, items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: limit }, worker));
}

function byCluster(cases: readonly Case[]): Case[][] {
  const clusters = new Map<string, Case[]>();
  for (const each of cases) {
    const key = each.alone ? each.title : JSON.stringify([clusterOf(each), each.bare]);
    clusters.set(key, [...(clusters.get(key) ?? []), each]);
  }
  return [...clusters.values()].sort((a, b) => b.length - a.length);
}

function unseenErrors(title: string, entries: readonly Entry[]): string[] {
  const recorded = JSON.stringify(entries);
  return title.split(/\W+/).filter((word) => Object.hasOwn(ErrorCode, word) && !recorded.includes(`"${word}"`));
}

function save(answerCase: Case, entries: readonly Entry[]): void {
  const [area, cases] = Object.entries(AREAS).find(([, all]) => all.includes(answerCase)) as [string, Case[]];
  const old = readFixture(area);
  const changes = differences(old.get(answerCase.title) ?? entries, entries);
  if (changes.length > 0) console.log([`Kafka's answers changed: ${answerCase.title}`, ...changes].join('\n  '));
  old.set(answerCase.title, entries);
  const kept: Recordings = new Map(
    cases.flatMap(({ title }) => (old.has(title) ? [[title, old.get(title) ?? []]] : [])),
  );
  writeFixture(area, kept);
}

/** Returns the cases that could not be recorded, with the reason. Their fixtures stay as they were. */
export async function recordAnswers(cases: readonly Case[]): Promise<Map<Case, string>> {
  const failures = new Map<Case, string>();
  await eachAtOnce(CLUSTERS_AT_ONCE, byCluster(cases), (sharing) =>
    withKafka(
      { ...clusterOf(sharing[0] as Case), cuttable: sharing.some(({ cuttable }) => cuttable) },
      async (kafka) => {
        await prepare(new KafkaTarget(kafka), sharing[0] as Case);
        await eachAtOnce(CASES_AT_ONCE, sharing, async (answerCase) => {
          const { entries, failure } = await play(new KafkaTarget(kafka), answerCase);
          const unseen = unseenErrors(answerCase.title, entries);
          const reason = failure?.message ?? (unseen.length > 0 ? `it never answered ${unseen.join(', ')}` : undefined);
          if (reason === undefined) save(answerCase, entries);
          else failures.set(answerCase, [reason, ...entries.map((entry) => JSON.stringify(entry))].join('\n    '));
        });
      },
    ),
  );
  return failures;
}
