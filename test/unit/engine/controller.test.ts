import assert from 'node:assert/strict';
import { checkScenario } from '../../support/scenario';
import { chainOf, eventsOf } from './support';

describe('the controller', () => {
  it('raises the leader epoch for each broker that expires, and keeps the last one in the ISR', () => {
    const expectState = (leader: number, isr: number[], epoch: number): string =>
      `{ expect: { topics: { t: { partitions: [{ leader: ${leader}, isr: [${isr}], leaderEpoch: ${epoch} }] } } } }`;
    checkScenario(`
      brokers: 4
      steps:
        - createTopic: { name: t, assignment: [[2, 3, 4]] }
        - ${expectState(2, [2, 3, 4], 0)}
        - crash: broker-2
        - wait: 25s
        - ${expectState(3, [3, 4], 1)}
        - crash: broker-4
        - wait: 25s
        - ${expectState(3, [3], 2)}
        - crash: broker-3
        - wait: 25s
        - ${expectState(-1, [3], 3)}
        - restart: broker-2
        - wait: 5s
        - ${expectState(-1, [3], 3)}
        - restart: broker-3
        - wait: 5s
        - ${expectState(3, [3, 2], 4)}
    `);
  });

  it('links a leader change back to the crash, through the session and the watch', () => {
    const cluster = checkScenario(`
      steps:
        - createTopic: { name: t, assignment: [[2, 3]] }
        - crash: broker-2
        - wait: 25s
    `);
    assert.deepEqual(chainOf(cluster, eventsOf(cluster, 'leaderChanged')[0]), [
      'leaderChanged',
      'brokersChanged',
      'watchFired',
      'ephemeralDeleted',
      'zkSessionExpired',
      'nodeStatus',
      'action',
    ]);
  });

  it('is whichever broker wins the race, whatever its id', () => {
    const scenario =
      '{ steps: [{ crash: controller }, { wait: 25s }, { expect: { znodes: { /controller_epoch: 2 } } }] }';
    const winners = Array.from({ length: 20 }, (_, seed) => checkScenario(scenario, { seed }).state().controller);
    assert.deepEqual([...new Set(winners)].sort(), [2, 3]);
  });

  it('moves leadership at once in a controlled shutdown', () => {
    checkScenario(`
      steps:
        - createTopic: { name: t, assignment: [[2, 3, 1]] }
        - stop: broker-2
        - wait: 200ms
        - expect: { brokers: { 2: { up: false, registered: false } }, topics: { t: { partitions: [{ leader: 3, isr: [3, 1] }] } } }
    `);
  });

  it('aborts a restart while the old session lives, and can wait for it to expire', () => {
    checkScenario(`
      steps:
        - crash: broker-2
        - restart: broker-2
        - wait: 1s
        - expect: { brokers: { 2: { up: false, error: NODE_EXISTS } } }
        - restartAfterExpiry: broker-2
        - wait: 25s
        - expect: { brokers: { 2: { up: true, registered: true, error: null } } }
    `);
  });

  it('expires no session while ZooKeeper itself is down, and brokers keep theirs when it returns', () => {
    const cluster = checkScenario(`
      steps:
        - crash: zookeeper
        - wait: 5m
        - restart: zookeeper
        - wait: 1m
        - expect: { controller: 1, znodes: { /controller_epoch: 1 } }
    `);
    assert.deepEqual(eventsOf(cluster, 'zkSessionExpired'), []);
  });

  it('keeps its connection to ZooKeeper over a slow link, as long as answers keep coming', () => {
    checkScenario(`
      config: { zookeeper.session.timeout.ms: 6000 }
      steps:
        - slow: { node: broker-1, from: [zookeeper], by: 1s }
        - createTopic: { name: t }
        - expect: { controller: 1, timeMs: { max: 20000 }, topics: { t: { partitions: [{ leaderEpoch: 0 }] } } }
    `);
  });

  it('resigns when it finds that its session expired behind a cut', () => {
    const cluster = checkScenario(`
      steps:
        - createTopic: { name: t, assignment: [[1, 2, 3]] }
        - cut: { node: broker-1, from: [zookeeper] }
        - wait: 30s
        - expect: { znodes: { /controller_epoch: 2 }, topics: { t: { partitions: [{ leader: 2 }] } } }
        - heal: all
        - wait: 30s
        - expect: { topics: { t: { partitions: [{ leader: 2, isr: [2, 3, 1] }] } } }
    `);
    assert.deepEqual(
      eventsOf(cluster, 'controllerResigned').map(({ broker }) => broker),
      [1],
    );
  });

  it('gives leadership back to the preferred replica at its next imbalance check', () => {
    checkScenario(`
      steps:
        - createTopic: { name: t, assignment: [[2, 3]] }
        - wait: 10s
        - restart: broker-2
        - wait: 290s
        - expect: { topics: { t: { partitions: [{ leader: 3, isr: [3, 2] }] } } }
        - wait: 10s
        - expect: { topics: { t: { partitions: [{ leader: 2 }] } } }
    `);
  });

  for (const via of ['', ', via: zookeeper']) {
    const how = via ? 'a znode under /admin' : 'an admin request';

    it(`adds a replica before it removes one, for ${how}`, () => {
      const cluster = checkScenario(`
        brokers: 4
        steps:
          - createTopic: { name: t, assignment: [[2, 3]] }
          - produce: { topic: t, values: [a, b] }
          - wait: 2s
          - freeze: { node: broker-4, for: 5s }
          - reassign: { topic: t, partition: 0, replicas: [4, 3]${via} }
          - wait: 2s
          - expect: { topics: { t: { partitions: [{ leader: 2, replicas: [4, 3, 2], addingReplicas: [4], removingReplicas: [2], leaderEpoch: 1 }] } } }
          - wait: 8s
          - expect:
              topics: { t: { partitions: [{ leader: 4, replicas: [4, 3], isr: [3, 4], leaderEpoch: 3, highWatermark: 2, addingReplicas: [] }] } }
              znodes: { /admin/reassign_partitions: null }
      `);
      assert.equal(cluster.nodes.disks.get(2)!.logs.size, 0);
    });

    it(`elects the preferred leader, for ${how}`, () => {
      checkScenario(`
        steps:
          - createTopic: { name: t, assignment: [[2, 3]] }
          - wait: 10s
          - restart: broker-2
          - wait: 5s
          - electPreferred: { topic: t${via} }
          - wait: 1s
          - expect: { topics: { t: { partitions: [{ leader: 2 }] } }, znodes: { /admin/preferred_replica_election: null } }
      `);
    });

    it(`finishes a deletion only when a dead replica is back, for ${how}`, () => {
      checkScenario(`
        steps:
          - createTopic: { name: t, assignment: [[2, 3]] }
          - stop: broker-3
          - wait: 1s
          - deleteTopic: { topic: t${via} }
          - wait: 1m
          - expect: { topics: { t: { markedForDeletion: true } } }
          - restart: broker-3
          - wait: 1s
          - expect: { topics: { t: null }, znodes: { /admin/delete_topics/t: null, /config/topics/t: null } }
      `);
    });
  }

  it('carries a reassignment over to its successor', () => {
    const cluster = checkScenario(`
      brokers: 4
      steps:
        - createTopic: { name: t, assignment: [[2, 3]] }
        - cut: { node: broker-4, from: [broker-2] }
        - reassign: { topic: t, partition: 0, replicas: [4, 3] }
        - wait: 1s
        - crash: controller
        - wait: 40s
        - expect: { topics: { t: { partitions: [{ addingReplicas: [4] }] } } }
        - heal: all
        - wait: 40s
        - expect: { topics: { t: { partitions: [{ replicas: [4, 3] }] } } }
    `);
    assert.equal(eventsOf(cluster, 'reassignment').at(-1)?.phase, 'completed');
  });
});
