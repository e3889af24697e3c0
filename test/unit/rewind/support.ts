import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { Cluster } from '../../../src/engine/cluster';
import type { Moment } from '../../../src/engine/past/past';
import type { RunningTimer } from '../../../src/model/activity';
import { MODES } from '../../../src/model/quorum';
import type { Step } from '../../../src/model/steps';
import { readScenario } from '../../../src/scenario/read';
import type { Script } from '../../../src/scenario/replay/recording';
import type { Run } from '../../../src/scenario/run';
import { generate } from '../../faults/generate';

/** With `KAFKA_LAB_RUNS`, that many runs from a new seed each time. */
export function runs(numRuns: number): fc.Parameters<unknown> {
  const many = Number(process.env.KAFKA_LAB_RUNS);
  return { endOnFailure: true, ...(many ? { numRuns: many } : { numRuns, seed: 1 }) };
}

export const faultRuns = fc
  .tuple(fc.noBias(fc.integer({ min: 1, max: 1_000_000 })), fc.constantFrom(...MODES))
  .map(([seed, mode]) => generate(seed, mode));

export function scriptOf(text: string): Script {
  const { header, steps, problems } = readScenario(text);
  assert.deepEqual(problems, []);
  return { header, steps };
}

/** Takes the steps as a user in the editor might: none waits for an action before it, and a refusal ends nothing. */
export function click(run: Run, steps: readonly Step[]): void {
  for (const step of steps) {
    if ('wait' in step) run.finish([step]);
    else run.play([step], () => undefined);
  }
}

const sorted = (timers: RunningTimer[]): RunningTimer[] => {
  const key = ({ kind, owner, node, group, member, transactionalId, startMs }: RunningTimer): string =>
    JSON.stringify([kind, owner, node, group, member, transactionalId, startMs]);
  return timers.toSorted((a, b) => (key(a) < key(b) ? -1 : 1));
};

export const momentOf = (cluster: Cluster): Moment => ({ state: cluster.state(), timers: cluster.timers() });

export function assertSameMoment(actual: Moment, expected: Moment): void {
  assert.deepEqual(actual.state, expected.state);
  assert.deepEqual(sorted(actual.timers), sorted(expected.timers));
}
