import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { kafkaJars } from '../../lib/maven';
import { MODES, RELEASES, type Mode } from '../modes';
import { RULE_NAMES, casesOf, digestOf, questionsOf, rulesFixture, type RuleCase, type RulesFixture } from './rules';

const JUDGES: Record<Mode, string> = { zookeeper: 'Judge.java', kraft: 'ServerJudge.java' };

/** What Kafka's own classes answer to each case. */
async function askKafka(mode: Mode, cases: readonly RuleCase[]): Promise<string[]> {
  const args = ['-cp', join(kafkaJars(RELEASES[mode]), '*'), join(__dirname, JUDGES[mode])];
  const judging = promisify(execFile)('java', args, { maxBuffer: 2 ** 28 });
  // If the judge fails before it has read everything, its own message is the one to show.
  judging.child.stdin?.on('error', () => undefined).end(questionsOf(cases));
  return (await judging).stdout.split(/\r?\n/).slice(0, -1);
}

/** Writes the fixtures that `test/conformance/rules.test.ts` replays. It needs Java and Maven. */
export async function recordRules(): Promise<void> {
  for (const mode of MODES) {
    const rules = RULE_NAMES[mode].map((name) => ({ name, cases: casesOf(name) }));
    const answers = await askKafka(
      mode,
      rules.flatMap(({ cases }) => cases),
    );
    const fixture: RulesFixture = { kafka: RELEASES[mode], rules: {} };
    for (const { name, cases } of rules) {
      fixture.rules[name] = { questionsDigest: digestOf(cases), answers: answers.splice(0, cases.length) };
    }
    await writeFile(rulesFixture(mode), `${JSON.stringify(fixture).replaceAll(']},', ']},\n')}\n`);
  }
}
