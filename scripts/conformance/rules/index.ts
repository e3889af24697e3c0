import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { KAFKA_VERSION, kafkaJars } from '../../lib/maven';
import { RULES_FIXTURE, RULE_NAMES, casesOf, digestOf, questionsOf, type RuleCase, type RulesFixture } from './rules';

/** What Kafka's own classes answer to each case. */
export async function askKafka(cases: readonly RuleCase[]): Promise<string[]> {
  const args = ['-cp', join(kafkaJars(), '*'), join(__dirname, 'Judge.java')];
  const judging = promisify(execFile)('java', args, { maxBuffer: 2 ** 28 });
  // If the judge fails before it has read everything, its own message is the one to show.
  judging.child.stdin?.on('error', () => undefined).end(questionsOf(cases));
  return (await judging).stdout.split(/\r?\n/).slice(0, -1);
}

/** Writes the fixture that `test/conformance/rules.test.ts` replays. It needs Java and Maven. */
export async function recordRules(): Promise<void> {
  const rules = RULE_NAMES.map((name) => ({ name, cases: casesOf(name) }));
  const answers = await askKafka(rules.flatMap(({ cases }) => cases));
  const fixture: RulesFixture = { kafka: KAFKA_VERSION, rules: {} };
  for (const { name, cases } of rules) {
    fixture.rules[name] = { questionsDigest: digestOf(cases), answers: answers.splice(0, cases.length) };
  }
  await writeFile(RULES_FIXTURE, `${JSON.stringify(fixture).replaceAll(']},', ']},\n')}\n`);
}
