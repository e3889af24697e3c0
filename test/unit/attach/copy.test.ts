import assert from 'node:assert/strict';
import { copyOf } from '../../../src/attach';
import { LIMITS } from '../../../src/model/limits';
import type { ObservedState } from '../../../src/model/observed';
import { readScenario } from '../../../src/scenario/read';
import { scenarioText } from '../../../src/scenario/replay/write';
import { checkScenario } from '../../support/scenario';
import { group, sample, topic } from './samples';

const textOf = (state: ObservedState): string => scenarioText(copyOf(state), '0');
const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

describe('copying a cluster into the lab', () => {
  it('renumbers the brokers, keeps placement, settings and coordinators, and can then lose a broker', () => {
    const text = textOf(
      sample([0, 7, 1001], {
        config: { 'min.insync.replicas': '2' },
        topics: {
          __consumer_offsets: topic([[1001, 0, 7]], null),
          orders: topic(
            [
              [7, 1001, 0],
              [0, 7, 1001],
            ],
            { 'retention.ms': '9223372036854775807', 'compression.type': 'zstd' },
          ),
        },
        groups: { billing: group({ c1: { orders: [0] }, c2: { orders: [1] } }, { assignor: 'cooperative-sticky' }) },
      }),
    );
    assert.match(text, /0 is broker-1, 7 is broker-2 and 1001 is broker-3/);
    assert.match(text, /does not take: compression\.type/);
    assert.doesNotMatch(text, /secret\.example/);
    const { config } = checkScenario(`${text}
  - expect: { groups: { billing: { state: Stable, coordinator: 3, assignor: cooperative-sticky, members: { c1: {}, c2: {} } } } }
  - crash: broker-2
  - wait: 30s
  - expect: { topics: { orders: { partitions: [{ leader: 3, replicas: [2, 3, 1] }, { leader: 1, isr: [1, 3] }] } } }`).state();
    assert.equal(String(config['min.insync.replicas']), '2');
  });

  it('runs with awkward names, a reassignment, groups that cannot be copied and settings that conflict', () => {
    const all = { '1e3': [0] };
    const text = textOf(
      sample([1, 2], {
        mode: 'kraft',
        config: {
          'group.min.session.timeout.ms': 'soon',
          'replica.lag.time.max.ms': '1',
          'zookeeper.session.timeout.ms': '1',
        },
        topics: { '1e3': topic([[1, 2], [2]]) },
        groups: {
          'a\n- crash: x': group({ 'broker-1': all, 'c 1#2': all, producer: all }, { assignor: 'stream' }),
          true: group({ 'broker-1': null }, { state: 'PreparingRebalance', committed: { '1e3': { 0: 1 } } }),
          'empty\nsteps: []': group({}),
          connect: group({ worker: null }, { protocolType: 'connect' }),
        },
      }),
    );
    const { groups } = checkScenario(text).state();
    assert.deepEqual(
      Object.values(groups)
        .map(({ state, members }) => [state, Object.keys(members).length])
        .sort(),
      [
        ['Stable', 1],
        ['Stable', 3],
      ],
    );
    assert.match(text, /Groups left out.*empty steps: \[\] and connect/);
  });

  it('cuts a cluster down to the lab’s limits, and says how', () => {
    const members = Object.fromEntries(range(LIMITS.clients + 1).map((index) => [`c${index}`, { read: [0] }]));
    const { header, steps, approximations } = copyOf(
      sample(range(120), {
        topics: { huge: topic(range(LIMITS.partitions).map(() => [0])), read: topic([[0, 100, 119]]) },
        groups: { g: group(members) },
      }),
    );
    assert.equal(header.brokers, LIMITS.brokers);
    assert.deepEqual(steps[0], { createTopic: { name: 'read', assignment: [[1, 20]] } });
    assert.ok(steps.length <= LIMITS.clients + 2);
    assert.match(approximations.join('\n'), /partitions: huge\.[^]*clients: g\./);
    assert.deepEqual(
      readScenario(scenarioText({ header, steps: steps.slice(0, 3), approximations }, '0')).problems,
      [],
    );
  });
});
