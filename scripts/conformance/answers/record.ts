// Plays cases on real Kafka. This is the only code that writes their fixtures.
import { ErrorCode } from '../../../src/protocol';
import { archiveServers, withKafka } from '../kafka';
import type { Mode } from '../modes';
import { clusterOf, play, prepare, type Case } from './case';
import { areasOf } from './cases';
import { differences } from './differences';
import { readFixture, writeFixture, type Recordings } from './fixtures';
import { KafkaTarget } from './kafka-target';
import type { Entry } from './transcript';

type PlacedCase = Case & { area: string };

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

function byCluster(mode: Mode, cases: readonly PlacedCase[]): PlacedCase[][] {
  const clusters = new Map<string, PlacedCase[]>();
  for (const each of cases) {
    const key = each.alone ? each.title : JSON.stringify([clusterOf(each, mode), each.bare]);
    clusters.set(key, [...(clusters.get(key) ?? []), each]);
  }
  return [...clusters.values()].sort((a, b) => b.length - a.length);
}

function unseenErrors(title: string, entries: readonly Entry[]): string[] {
  const recorded = JSON.stringify(entries);
  return title.split(/\W+/).filter((word) => Object.hasOwn(ErrorCode, word) && !recorded.includes(`"${word}"`));
}

function save(mode: Mode, { area, title }: PlacedCase, entries: readonly Entry[]): void {
  const old = readFixture(mode, area);
  const changes = differences(old.get(title) ?? entries, entries);
  if (changes.length > 0) console.log([`Kafka's answers changed: ${title}`, ...changes].join('\n  '));
  old.set(title, entries);
  const titles = new Map(areasOf(mode)).get(area)?.map((each) => each.title) ?? [];
  const kept: Recordings = new Map(titles.flatMap((each) => (old.has(each) ? [[each, old.get(each) ?? []]] : [])));
  writeFixture(mode, area, kept);
}

/** Returns the cases that could not be recorded, and prints why. Their fixtures stay as they were. */
export async function recordAnswers(mode: Mode, cases: readonly PlacedCase[]): Promise<Set<Case>> {
  const failed = new Set<Case>();
  await archiveServers(mode, (kafka) => prepare(new KafkaTarget(kafka), {}));
  await eachAtOnce(CLUSTERS_AT_ONCE, byCluster(mode, cases), (sharing) =>
    withKafka(
      { ...clusterOf(sharing[0] as Case, mode), cuttable: sharing.some(({ cuttable }) => cuttable) },
      async (kafka) => {
        await prepare(new KafkaTarget(kafka), sharing[0] as Case);
        await eachAtOnce(CASES_AT_ONCE, sharing, async (answerCase) => {
          const { entries, failure } = await play(new KafkaTarget(kafka), answerCase);
          const unseen = unseenErrors(answerCase.title, entries);
          const reason = failure?.message ?? (unseen.length > 0 ? `it never answered ${unseen.join(', ')}` : undefined);
          if (reason === undefined) return save(mode, answerCase, entries);
          failed.add(answerCase);
          const answers = entries.map((entry) => JSON.stringify(entry));
          console.log([`Failed on Kafka: ${answerCase.area}: ${answerCase.title}`, reason, ...answers].join('\n  '));
        });
      },
    ),
  );
  return failed;
}
