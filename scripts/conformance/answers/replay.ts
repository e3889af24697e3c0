import type { Mode } from '../modes';
import { clusterOf, play, prepare, type Case } from './case';
import { differences } from './differences';
import { LabTarget } from './lab-target';
import type { Entry } from './transcript';

/** Plays the case on a new lab, and says what is wrong: nothing if it agrees with Kafka, or differs as it declares. */
export async function replay(mode: Mode, answerCase: Case, recorded: readonly Entry[] | undefined): Promise<string[]> {
  if (!recorded) return ['what Kafka answers is not recorded: run `npm run conformance`'];
  const target = new LabTarget(clusterOf(answerCase, mode));
  await prepare(target, answerCase);
  const { entries, failure } = await play(target, answerCase);
  const found = differences(recorded, entries);
  if (failure) return [...found, `the case failed on the lab: ${failure.stack}`];

  const deliberate = answerCase.deliberate?.[mode];
  if (!deliberate) return found;
  if (found.length === 0) return ['the case declares a difference, but the lab agrees with Kafka'];
  const declared = found.some((line) => line.includes(deliberate.sign));
  return declared ? [] : [`no difference shows ${deliberate.sign}`, ...found];
}
