import assert from 'node:assert/strict';
import type { ClusterState } from '../../../src/model/state';
import { unmetExpectations } from '../../../src/scenario/expect';
import { readScenario } from '../../../src/scenario/read';

const state = {
  timeMs: 500,
  controller: null,
  topics: { t: { partitions: [{ leader: 2, isr: [2, 3] }] } },
  groups: { g1: { state: 'Stable', members: { c1: {} }, committed: { t: { 0: 3 } } } },
  consumers: { c1: { received: ['1', '007', null] } },
  znodes: { '/controller_epoch': 1, '/brokers/ids/1': { port: 9092 } },
} as unknown as ClusterState;

function unmet(yaml: string): string[] {
  const { steps, problems } = readScenario(`steps: [expect: ${yaml}]`);
  const [step] = steps;
  assert.ok(step && 'expect' in step, problems[0]?.message);
  return unmetExpectations(state, step.expect).map(({ message }) => message);
}

describe('expect', () => {
  for (const yaml of [
    '{ groups: { g1: { state: Stable, committed: { t: { 0: 3 } } } } }',
    '{ controller: null, groups: { g2: null, constructor: null, g1: { members: { c2: null } } } }',
    '{ consumers: { c1: { received: [1, 007, null] } } }',
    '{ timeMs: { min: 500, max: 500 } }',
    '{ znodes: { /controller_epoch: 1, /brokers/ids/1: { port: { min: 9000 } }, /controller: null } }',
  ]) {
    it(`is met by ${yaml}`, () => assert.deepEqual(unmet(yaml), []));
  }

  for (const [yaml, message] of [
    ['{ groups: { g1: { state: Empty } } }', 'groups.g1.state: expected "Empty", found "Stable"'],
    ['{ groups: { __proto__: { state: Empty } } }', 'groups.__proto__: expected { state: "Empty" }, found nothing'],
    ['{ groups: { g1: { members: { c1: null } } } }', 'groups.g1.members.c1: expected nothing, found {}'],
    [
      '{ topics: { t: { partitions: [{ isr: [3, 2] }] } } }',
      'topics.t.partitions[0].isr: expected [3, 2], found [2, 3]',
    ],
    ['{ topics: { t: { partitions: [{ isr: [2] }] } } }', 'topics.t.partitions[0].isr: expected [2], found [2, 3]'],
    [
      '{ consumers: { c1: { received: [1, 7, null] } } }',
      'consumers.c1.received: expected ["1", "7", null], found ["1", "007", null]',
    ],
    ['{ timeMs: { max: 499 } }', 'timeMs: expected at most 499, found 500'],
    ['{ controller: { min: 0 } }', 'controller: expected at least 0, found null'],
    ['{ znodes: { /controller_epoch: 2 } }', 'znodes["/controller_epoch"]: expected 2, found 1'],
  ] as const) {
    it(`is not met by ${yaml}, and gives path, expected and actual`, () => assert.deepEqual(unmet(yaml), [message]));
  }
});
