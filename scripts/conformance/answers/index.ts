import { RELEASES, type Mode } from '../modes';
import { areasOf } from './cases';
import { readFixture } from './fixtures';
import { recordAnswers } from './record';
import { replay } from './replay';

/**
 * Plays the chosen cases on Kafka and on the lab, and prints the differences. Returns whether all is well, or
 * undefined if no case was chosen.
 */
export async function compareAnswers(mode: Mode, isChosen: (name: string) => boolean): Promise<boolean | undefined> {
  const chosen = areasOf(mode)
    .flatMap(([area, cases]) =>
      cases.map((each) => ({ ...each, area, name: `${mode}/answers/${area}: ${each.title}` })),
    )
    .filter(({ name }) => isChosen(name));
  if (chosen.length === 0) return undefined;

  console.log(`Playing ${chosen.length} broker-answer cases on Kafka ${RELEASES[mode]}.`);
  const unrecorded = await recordAnswers(mode, chosen);
  const counts = { agree: 0, 'differ on purpose': 0, differ: 0, 'failed on Kafka': 0 };
  for (const each of chosen.filter((played) => !unrecorded.has(played))) {
    const problems = await replay(mode, each, readFixture(mode, each.area).get(each.title));
    counts[problems.length > 0 ? 'differ' : each.deliberate?.[mode] ? 'differ on purpose' : 'agree']++;
    if (problems.length > 0) console.log([each.name, ...problems].join('\n  '));
  }
  counts['failed on Kafka'] = unrecorded.size;
  const summary = Object.entries(counts).map(([verdict, count]) => `${count} ${verdict}`);
  console.log(`Broker answers of Kafka ${RELEASES[mode]}: ${summary.join(', ')}.`);
  return counts.differ + counts['failed on Kafka'] === 0;
}
