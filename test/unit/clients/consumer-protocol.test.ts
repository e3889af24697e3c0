import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkScenario } from '../../support/scenario';
import { callbacksOf, causesOf, eventsOf } from './story';

const consumer = (name: string, config = '', more = 'topics: [t]'): string =>
  `startConsumer: { name: ${name}, group: g, ${more}, config: { group.protocol: consumer, auto.offset.reset: earliest, ${config} } }`;

/** c1 alone on four partitions, and stable, with a record for each every 400 ms. */
const begin = (first = consumer('c1')): string => `
      mode: kraft
      config: { offsets.topic.num.partitions: 1 }
      steps:
        - createTopic: { name: t, partitions: 4, replicas: 3 }
        - startProducer: { name: p, topic: t, every: 100ms, keys: 40 }
        - ${first}
        - wait: 12s`;

const pair = (config = ''): string => `${begin(consumer('c1', config.replace('NAME', 'c1')))}
        - ${consumer('c2', config.replace('NAME', 'c2'))}
        - wait: 12s
        - expect: { groups: { g: { state: Stable, generation: 3 } } }`;

const STATIC = 'group.instance.id: NAME';
const NOTHING_TWICE = 'ledger: { groups: { g: { reprocessed: 0, skipped: 0 } } }';

describe('a simulated consumer with group.protocol=consumer', () => {
  it('runs the example of its manual', () => {
    const page = readFileSync(join(__dirname, '../../../docs/consumer-protocol.md'), 'utf8');
    assert.equal(checkScenario(page.split(/```(?:yaml)?/)[1]!).state().groups.g1?.protocol, 'consumer');
  });

  for (const client of ['java', 'spring-kafka', 'librdkafka', 'franz-go']) {
    it(`hands over only what moves, and repeats no record, as ${client}`, () => {
      const as = `topics: [t], client: ${client}`;
      const cluster = checkScenario(`${begin(consumer('c1', '', as))}
        - ${consumer('c2', '', as)}
        - wait: 12s
        - expect: { groups: { g: { state: Stable, generation: 3, assignor: uniform, leader: null } }, ${NOTHING_TWICE} }`);
      assert.deepEqual(callbacksOf(cluster, 'c1'), ['assigned 0,1,2,3', 'revoked 2,3', 'assigned']);
      assert.deepEqual(callbacksOf(cluster, 'c2'), ['assigned', 'assigned 2,3']);
    });
  }

  it("traces a gain back through the last owner's release to the join", () => {
    const cluster = checkScenario(pair());
    assert.deepEqual(causesOf(cluster, eventsOf(cluster, 'ownershipChanged').at(-1)).slice(0, 8), [
      'ownershipChanged',
      'memberReconciled',
      'memberReconciled',
      'ownershipChanged',
      'memberReconciled',
      'targetAssigned',
      'rebalanceStarted',
      'memberJoined',
    ]);
  });

  it("loses its partitions after the broker's session timeout when it crashes", () => {
    const cluster = checkScenario(`${pair()}
        - crash: c2
        - wait: 39s
        - expect: { groups: { g: { generation: 3 } } }
        - wait: 12s
        - expect: { groups: { g: { generation: 4, members: { c1: { assignment: { t: [0, 1, 2, 3] } }, c2: null } } } }`);
    assert.ok(causesOf(cluster, eventsOf(cluster, 'ownershipChanged').at(-1)).includes('nodeStatus'));
  });

  it('reads on while it is cut off from its coordinator, and is fenced when it gets through', () => {
    const cluster = checkScenario(`${pair()}
        - cut: { node: c2, from: [{ coordinatorOf: g }] }
        - wait: 55s
        - expect: { consumers: { c1: { assignment: { t: [0, 1, 2, 3] } }, c2: { assignment: { t: [2, 3] } } } }
        - heal: all
        - wait: 45s
        - expect: { groups: { g: { state: Stable, generation: 5 } } }`);
    assert.deepEqual(callbacksOf(cluster, 'c2').slice(2), ['lost 2,3', 'assigned', 'assigned 2,3']);
    assert.ok(causesOf(cluster, eventsOf(cluster, 'consumerFenced')[0]).includes('memberRemoved'));
  });

  it('leaves when it is not polled in time, and joins again under the same id', () => {
    const cluster = checkScenario(`${pair('max.poll.interval.ms: 10000')}
        - stall: { consumer: c2, for: 20s }
        - wait: 40s
        - expect: { groups: { g: { state: Stable, generation: 5 } } }`);
    assert.equal(eventsOf(cluster, 'memberRemoved')[0]?.why, 'poll-timeout');
    assert.equal(
      cluster.state().groups.g?.members.c2?.memberId,
      checkScenario(pair()).state().groups.g?.members.c2?.memberId,
    );
  });

  it('holds up only the partitions that it should give up while it is stalled', () => {
    checkScenario(`${begin()}
        - stall: { consumer: c1, for: 1m }
        - ${consumer('c2')}
        - wait: 50s
        - expect:
            groups:
              g:
                state: Reconciling
                members:
                  c1: { epoch: 2, state: UNREVOKED_PARTITIONS, revoking: { t: [2, 3] } }
                  c2: { epoch: 3, state: UNRELEASED_PARTITIONS, target: { t: [2, 3] } }
        - wait: 20s
        - expect: { groups: { g: { state: Stable, generation: 3 } }, ${NOTHING_TWICE} }`);
  });

  it('restarts as a static member without a new epoch, but not within a session of a crash', () => {
    checkScenario(`${pair(STATIC)}
        - stop: c2
        - wait: 10s
        - expect: { groups: { g: { members: { c2: { epoch: -2, assignment: { t: [2, 3] } } } } } }
        - restart: c2
        - wait: 1s
        - expect: { groups: { g: { state: Stable, generation: 3 } }, consumers: { c2: { assignment: { t: [2, 3] } } } }
        - crash: c2
        - restart: c2
        - wait: 1s
        - expect: { nodes: { c2: { status: failed } }, consumers: { c2: { error: UNRELEASED_INSTANCE_ID } } }`);
  });

  it('finishes a reconciliation with a new coordinator, at the same epoch', () => {
    const cluster = checkScenario(`${begin()}
        - ${consumer('c2')}
        - wait: 1s
        - expect: { groups: { g: { state: Reconciling } } }
        - crash: { coordinatorOf: g }
        - wait: 30s
        - expect: { groups: { g: { state: Stable, generation: 3 } }, ${NOTHING_TWICE} }`);
    assert.equal(eventsOf(cluster, 'groupLoaded').at(-1)?.state, 'Reconciling');
    assert.deepEqual(callbacksOf(cluster, 'c1'), ['assigned 0,1,2,3', 'revoked 2,3', 'assigned']);
  });

  it('gets new partitions, and new topics that match its pattern, from the coordinator', () => {
    const cluster = checkScenario(`${begin(consumer('c1', '', "pattern: 't.*'"))}
        - addPartitions: { topic: t, total: 5 }
        - createTopic: { name: t2, partitions: 1, replicas: 3 }
        - createTopic: { name: other, partitions: 1, replicas: 3 }
        - produce: { topic: t2, values: [new] }
        - wait: 15s
        - expect: { consumers: { c1: { topics: [t, t2], assignment: { t: [0, 1, 2, 3, 4], t2: [0], other: null } } } }`);
    assert.ok(cluster.state().consumers.c1?.received.includes('new'));
    assert.deepEqual(causesOf(cluster, eventsOf(cluster, 'rebalanceStarted').at(-1))[1], 'topicCreated');
  });

  it('gives up the partitions of a deleted topic although it cannot commit them', () => {
    checkScenario(`${begin()}
        - deleteTopic: t
        - wait: 6s
        # The producer has created it anew, with one partition.
        - expect: { groups: { g: { state: Stable, generation: 3 } }, consumers: { c1: { assignment: { t: [0] } } } }`);
  });

  it('takes a live classic group over, and hands it back', () => {
    const classic = (name: string): string => consumer(name).replace('group.protocol: consumer, ', '');
    const cluster = checkScenario(`${begin(classic('c1'))}
        - ${consumer('c2')}
        - wait: 15s
        - expect:
            groups: { g: { protocol: consumer, state: Stable, members: { c1: { protocol: classic, assignment: { t: [0, 1] } } } } }
        - stop: c2
        - wait: 10s
        - expect:
            groups: { g: { protocol: classic, state: Stable, leader: c1, members: { c1: { assignment: { t: [0, 1, 2, 3] } } } } }`);
    const conversions = eventsOf(cluster, 'groupConverted').map(({ protocol }) => protocol);
    assert.deepEqual(conversions, ['consumer', 'classic']);
  });

  it('is not kept waiting by a classic member that died while its join could not be replicated', () => {
    checkScenario(`
      mode: kraft
      config: { offsets.topic.num.partitions: 1 }
      steps:
        - createTopic: { name: __consumer_offsets, assignment: [[1, 2]] }
        - createTopic: { name: t, assignment: [[1], [1]] }
        - ${consumer('c1')}
        - wait: 2s
        - cut: { node: broker-2, from: [broker-1] }
        - startConsumer: { name: c2, group: g, topics: [t], config: { session.timeout.ms: 20000 } }
        - wait: 2s
        - expect: { groups: { g: { members: { c2: { protocol: classic } } } } }
        - crash: c2
        - wait: 8s
        - heal: all
        - wait: 22s
        - expect: { groups: { g: { state: Stable, members: { c2: null } } } }`);
  });

  it('fails against brokers with ZooKeeper, unless its client falls back to the classic protocol', () => {
    checkScenario(`
      steps:
        - createTopic: { name: t, partitions: 1, replicas: 3 }
        - ${consumer('c1')}
        - ${consumer('c2', '', 'topics: [t], client: franz-go')}
        - wait: 10s
        - expect:
            consumers: { c1: { error: UNSUPPORTED_VERSION }, c2: { assignment: { t: [0] } } }
            groups: { g: { protocol: classic } }`);
  });
});
