import { KAFKA_VERSION } from '../../lib/maven';
import { AREAS } from './cases';
import { readFixture } from './fixtures';
import { recordAnswers } from './record';
import { replay } from './replay';

/**
 * Plays the chosen cases on Kafka and on the lab, and prints the differences. Returns whether all is well, or
 * undefined if no case was chosen.
 */
export async function compareAnswers(isChosen: (name: string) => boolean): Promise<boolean | undefined> {
  const chosen = Object.entries(AREAS)
    .flatMap(([area, cases]) => cases.map((each) => ({ area, each, name: `answers/${area}: ${each.title}` })))
    .filter(({ name }) => isChosen(name));
  if (chosen.length === 0) return undefined;

  console.log(`Playing ${chosen.length} broker-answer cases on Kafka ${KAFKA_VERSION}.`);
  const unrecorded = await recordAnswers(chosen.map(({ each }) => each));
  const counts = { agree: 0, 'differ on purpose': 0, differ: 0, 'failed on Kafka': 0 };
  for (const { area, each, name } of chosen) {
    const failure = unrecorded.get(each);
    const problems = failure ? [failure] : await replay(each, readFixture(area).get(each.title));
    if (problems.length === 0) {
      counts[each.deliberate ? 'differ on purpose' : 'agree']++;
    } else {
      counts[failure ? 'failed on Kafka' : 'differ']++;
      console.log([name, ...problems].join('\n  '));
    }
  }
  const summary = Object.entries(counts).map(([verdict, count]) => `${count} ${verdict}`);
  console.log(`Broker answers: ${summary.join(', ')}.`);
  return counts.differ + counts['failed on Kafka'] === 0;
}
