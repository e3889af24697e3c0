import assert from 'node:assert/strict';
import { checkScenario } from '../../support/scenario';
import { callbacksOf, causesOf, eventsOf } from './story';

/** c1 alone on four partitions, and stable. */
const begin = (config = '', more = ''): string => `
      steps:
        - createTopic: { name: t, partitions: 4, replicas: 3 }
        - startConsumer: { name: c1, group: g, topics: [t], config: { ${config} }, ${more} }
        - wait: 10s`;

describe('a simulated consumer in its group', () => {
  it('revokes everything before it rejoins, under the default assignors', () => {
    const cluster = checkScenario(`${begin()}
        - startConsumer: { name: c2, group: g, topics: [t] }
        - wait: 5s
        - expect: { groups: { g: { generation: 2, assignor: range } } }`);
    assert.deepEqual(callbacksOf(cluster, 'c1'), ['assigned 0,1,2,3', 'revoked 0,1,2,3', 'assigned 0,1']);
    const revoked = eventsOf(cluster, 'ownershipChanged').find(({ change }) => change === 'revoked');
    assert.ok(causesOf(cluster, revoked).includes('rebalanceStarted'));
  });

  it('gives up only what moves when it is cooperative, and takes two generations for it', () => {
    const strategy = 'partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor';
    const cluster = checkScenario(`${begin(strategy)}
        - startConsumer: { name: c2, group: g, topics: [t], config: { ${strategy} } }
        - wait: 10s
        - expect: { groups: { g: { state: Stable, generation: 3 } } }`);
    assert.deepEqual(callbacksOf(cluster, 'c1'), ['assigned 0,1,2,3', 'revoked 2,3', 'assigned', 'assigned']);
    assert.deepEqual(callbacksOf(cluster, 'c2'), ['assigned', 'assigned 2,3']);
  });

  it('commits, revokes and leaves when it is stopped', () => {
    const cluster = checkScenario(`${begin('auto.commit.interval.ms: 600000')}
        - produce: { topic: t, partition: 0, values: [a, b] }
        - wait: 1s
        - stop: c1
        - wait: 1s
        - expect:
            nodes: { c1: { status: stopped } }
            groups: { g: { state: Empty, committed: { t: { 0: 2 } }, rebalances: [{}, { cause: member-left }] } }`);
    assert.equal(callbacksOf(cluster, 'c1').at(-1), 'revoked 0,1,2,3');
  });

  it('leaves by itself when the application stalls, and later finds its partitions lost', () => {
    const cluster = checkScenario(`${begin('max.poll.interval.ms: 20000')}
        - stall: { consumer: c1, for: 30s }
        - wait: 19s
        - expect: { groups: { g: { state: Stable } }, consumers: { c1: { activity: stalled } } }
        - wait: 2s
        - expect: { groups: { g: { state: Empty } }, consumers: { c1: { assignment: { t: [0, 1, 2, 3] } } } }
        - wait: 15s
        - expect: { groups: { g: { state: Stable, rebalances: [{}, { cause: poll-timeout }, {}] } } }`);
    assert.deepEqual(callbacksOf(cluster, 'c1'), ['assigned 0,1,2,3', 'lost 0,1,2,3', 'assigned 0,1,2,3']);
    const [removed] = eventsOf(cluster, 'memberRemoved');
    assert.deepEqual(causesOf(cluster, removed), ['memberRemoved', 'pollTimeout', 'stallStarted', 'action']);
  });

  it('shows its poll timer only while the application is away', () => {
    const pollTimers = (steps: string): unknown[] =>
      checkScenario(begin() + steps)
        .timers()
        .filter(({ kind }) => kind === 'poll')
        .map(({ node, startMs, dueMs, neglected }) => [node, dueMs - startMs, neglected]);
    assert.deepEqual(pollTimers(''), []);
    assert.deepEqual(pollTimers('\n        - stall: { consumer: c1, for: 1h }'), [['c1', 300_000, true]]);
  });

  it('processes a slow batch again and again, unless max.poll.records keeps it short', () => {
    const slow = (
      records: number,
    ): string => `${begin(`max.poll.interval.ms: 10000, max.poll.records: ${records}`, 'processing: 4s')}
        - produce: { topic: t, partition: 0, values: [a, b, c] }
        - wait: 1m`;
    assert.ok((checkScenario(slow(500)).state().ledger.groups.g?.reprocessed ?? 0) >= 6);
    checkScenario(`${slow(2)}
        - expect: { groups: { g: { generation: 1 } }, consumers: { c1: { received: [a, b, c] } } }`);
  });

  it('is evicted when its whole process is frozen, and rejoins under a new id', () => {
    const cluster = checkScenario(`${begin()}
        - freeze: { node: c1, for: 50s }
        - wait: 60s
        - expect: { groups: { g: { state: Stable, rebalances: [{}, { cause: session-timeout }, { cause: member-joined }] } } }`);
    assert.deepEqual(callbacksOf(cluster, 'c1'), ['assigned 0,1,2,3', 'lost 0,1,2,3', 'assigned 0,1,2,3']);
  });

  it('restarts without a rebalance when it is static', () => {
    checkScenario(`${begin('group.instance.id: one')}
        - restart: c1
        - wait: 5s
        - expect: { groups: { g: { state: Stable, generation: 1 } }, consumers: { c1: { assignment: { t: [0, 1, 2, 3] } } } }`);
  });

  it('fails when another process takes its instance id', () => {
    checkScenario(`${begin('group.instance.id: one')}
        - startConsumer: { name: c2, group: g, topics: [t], config: { group.instance.id: one } }
        - wait: 5s
        - expect:
            nodes: { c1: { status: failed }, c2: { status: running } }
            consumers: { c1: { error: FENCED_INSTANCE_ID, activity: null } }`);
  });

  it('fails when the coordinator refuses its assignors or its session timeout', () => {
    checkScenario(`${begin()}
        - startConsumer: { name: c2, group: g, topics: [t], config: { partition.assignment.strategy: sticky } }
        - startConsumer: { name: c3, group: g, topics: [t], config: { session.timeout.ms: 4000 } }
        - wait: 5s
        - expect:
            groups: { g: { generation: 1 } }
            nodes: { c2: { status: failed }, c3: { status: failed } }
            consumers: { c2: { error: INCONSISTENT_GROUP_PROTOCOL }, c3: { error: INVALID_SESSION_TIMEOUT } }`);
  });

  it('keeps its generation when the coordinator moves', () => {
    const cluster = checkScenario(`${begin()}
        - crash: { coordinatorOf: g }
        - wait: 2m
        - expect: { groups: { g: { state: Stable, generation: 1 } } }`);
    assert.equal(new Set(eventsOf(cluster, 'coordinatorFound').map(({ broker }) => broker)).size, 2);
    assert.deepEqual(
      eventsOf(cluster, 'coordinatorLost').map((event) => causesOf(cluster, event)),
      [['coordinatorLost', 'nodeStatus', 'action']],
    );
  });

  it('records its retries only once while the coordinator cannot store offsets', () => {
    const cluster = checkScenario(`
      config: { min.insync.replicas: 3 }${begin()}
        - expect: { groups: { g: { state: Stable } } }
        - stop: { coordinatorOf: g }
        - wait: 1m`);
    const losses = eventsOf(cluster, 'coordinatorLost').filter(({ error }) => error === 'COORDINATOR_NOT_AVAILABLE');
    assert.equal(losses.length, 1);
  });

  it('notices new partitions only when the leader refreshes its metadata', () => {
    checkScenario(`${begin('metadata.max.age.ms: 60000')}
        - addPartitions: { topic: t, total: 5 }
        - wait: 45s
        - expect: { groups: { g: { generation: 1 } } }
        - wait: 10s
        - expect:
            groups: { g: { rebalances: [{}, { cause: metadata-changed }] } }
            consumers: { c1: { assignment: { t: [0, 1, 2, 3, 4] } } }`);
  });

  it('as leader, assigns topics that only other members subscribe to', () => {
    checkScenario(`${begin()}
        - createTopic: { name: u, partitions: 2, replicas: 1 }
        - startConsumer: { name: c2, group: g, topics: [u] }
        - wait: 5s
        - expect: { groups: { g: { leader: c1, generation: 2 } }, consumers: { c2: { assignment: { u: [0, 1] } } } }`);
  });

  it('waits for a topic that it may not create', () => {
    checkScenario(`
      steps:
        - startConsumer: { name: c1, group: g, topics: [t], config: { allow.auto.create.topics: false } }
        - wait: 10s
        - expect: { topics: { t: null }, groups: { g: { state: Stable } } }
        - createTopic: { name: t, partitions: 1, replicas: 1 }
        - wait: 3s
        - expect: { consumers: { c1: { assignment: { t: [0] } } } }`);
  });
});
