import assert from 'node:assert/strict';
import { Cluster } from '../../../src/engine/cluster';
import { readScenario } from '../../../src/scenario/read';
import { checkScenario } from '../../support/scenario';
import { chainOf, eventsOf } from '../engine/support';

const partition = (fields: string): string => `expect: { topics: { t: { partitions: [{ ${fields} }] } } }`;

describe('a broker in KRaft mode', () => {
  it('is fenced when its session expires, which raises the leader epoch only where it led', () => {
    const cluster = checkScenario(`
      mode: kraft
      steps:
        - createTopic: { name: t, assignment: [[2, 3, 1]] }
        - crash: broker-2
        - wait: 8s
        - ${partition('leader: 2')}
        - wait: 3s
        - ${partition('leader: 3, isr: [3, 1], leaderEpoch: 1')}
        - crash: broker-1
        - wait: 11s
        - ${partition('leader: 3, isr: [3], leaderEpoch: 1')}
        - expect: { brokers: { 2: { registered: true, fenced: true } } }
    `);
    assert.deepEqual(chainOf(cluster, eventsOf(cluster, 'leaderChanged')[0]), [
      'leaderChanged',
      'brokerRegistration',
      'brokerSessionExpired',
      'nodeStatus',
      'action',
    ]);
  });

  it('cannot register while the session of its last process lives, and keeps trying', () => {
    checkScenario(`
      mode: kraft
      steps:
        - crash: broker-2
        - restart: broker-2
        - wait: 5s
        - expect: { brokers: { 2: { up: true, error: DUPLICATE_BROKER_REGISTRATION } } }
        - wait: 7s
        - expect: { brokers: { 2: { up: true, error: null, fenced: false } } }
    `);
  });

  it('ends itself if it cannot register within a minute', () => {
    checkScenario(`
      mode: kraft
      controllers: 1
      steps:
        - crash: controller
        - crash: broker-2
        - restart: broker-2
        - wait: 59s
        - expect: { nodes: { broker-2: { status: running } } }
        - wait: 2s
        - expect: { nodes: { broker-2: { status: failed } } }
    `);
  });

  it('hands over what it leads at once, and stops when the others have heard', () => {
    checkScenario(`
      mode: kraft
      steps:
        - createTopic: { name: t, assignment: [[2, 3, 1]] }
        - wait: 500ms
        - stop: broker-2
        - wait: 100ms
        - ${partition('leader: 3, isr: [3, 1]')}
        - expect: { brokers: { 2: { up: true, inControlledShutdown: true } } }
        - wait: 3s
        - expect: { brokers: { 2: { up: false, fenced: true } } }
    `);
  });

  it('waits five minutes for leave to stop when there is no controller', () => {
    checkScenario(`
      mode: kraft
      controllers: 1
      steps:
        - crash: controller
        - stop: broker-2
        - wait: 299s
        - expect: { nodes: { broker-2: { status: stopping } } }
        - wait: 2s
        - expect: { nodes: { broker-2: { status: stopped } } }
    `);
  });

  it('is fenced while it cannot reach the controllers, and unfenced without a restart', () => {
    checkScenario(`
      mode: kraft
      steps:
        - createTopic: { name: t, assignment: [[2, 3]] }
        - cut: { node: broker-2, from: [controller-1, controller-2, controller-3] }
        - wait: 15s
        - ${partition('leader: 3, isr: [3]')}
        - heal: all
        - wait: 5s
        - ${partition('leader: 3, isr: [2, 3]')}
    `);
  });

  it('deletes, on its return, the logs of a topic whose deletion did not wait for it', () => {
    const cluster = checkScenario(`
      mode: kraft
      steps:
        - createTopic: { name: t, assignment: [[2, 3]] }
        - crash: broker-2
        - deleteTopic: t
        - wait: 100ms
        - expect: { topics: { t: null } }
        - restart: broker-2
        - wait: 15s
    `);
    assert.equal(cluster.nodes.disks.get(2)!.logs.size, 0);
  });

  it('gets leaders in turn from the striped placement, and replicas but no leadership while it is fenced', () => {
    const { topics } = checkScenario(`
      mode: kraft
      steps:
        - crash: broker-3
        - wait: 11s
        - createTopic: { name: t, partitions: 6, replicas: 3 }
    `).state();
    const partitions = topics.t!.partitions;
    assert.deepEqual(partitions.map(({ leader }) => leader).sort(), [1, 1, 1, 2, 2, 2]);
    assert.ok(partitions.every(({ replicas, isr }) => replicas[2] === 3 && !isr.includes(3)));
  });
});

describe('eligible leader replicas', () => {
  const belowMinimum = `
      mode: kraft
      steps:
        - createTopic: { name: t, assignment: [[1, 2, 3]], config: { min.insync.replicas: 2 } }
        - produce: { topic: t, values: [a, b] }
        - wait: 1s
        - stop: broker-3
        - wait: 3s
        - ${partition('isr: [1, 2], elr: []')}
        - stop: broker-2
        - wait: 3s
        - ${partition('isr: [1], elr: [2]')}
        - powerOff: broker-1
        - wait: 11s
        - ${partition('leader: -1, isr: [], elr: [1, 2], lastKnownElr: [1]')}`;

  it('save the records that the last in-sync replica lost with its power', () => {
    const cluster = checkScenario(`${belowMinimum}
        - restart: broker-1
        - restart: broker-3
        - wait: 5s
        - ${partition('leader: -1, elr: [2]')}
        - restart: broker-2
        - wait: 5s
        - ${partition('leader: 2, isr: [1, 2, 3], elr: [], highWatermark: 2')}
        - expect: { ledger: { acked: 2, lost: 0 } }
    `);
    assert.equal(eventsOf(cluster, 'leaderChanged').at(-1)?.election, 'eligible');
  });

  it('are cleared by a change of min.insync.replicas', () => {
    const cluster = checkScenario(`${belowMinimum}
        - restart: broker-3
        - wait: 1s
        - alterTopic: { topic: t, config: { min.insync.replicas: 1 } }
        - wait: 1s
        - ${partition('leader: -1, elr: []')}
    `);
    assert.deepEqual(eventsOf(cluster, 'elrChanged').at(-1)?.previous, [1, 2]);
  });

  it('give way to the last known leader once every one has shut down uncleanly', () => {
    const cluster = checkScenario(`
      mode: kraft
      steps:
        - createTopic: { name: t, assignment: [[2]] }
        - crash: broker-2
        - restart: broker-2
        - wait: 15s
        - ${partition('leader: 2, isr: [2], leaderEpoch: 2')}
    `);
    assert.equal(eventsOf(cluster, 'leaderChanged').at(-1)?.election, 'last-known');
  });
});

describe('what needs ZooKeeper', () => {
  const problemsOf = (yaml: string): string =>
    readScenario(yaml)
      .problems.map(({ message }) => message)
      .join('\n');

  for (const [step, message] of [
    ['expireSession: broker-1', /expireSession needs ZooKeeper/],
    ['restartAfterExpiry: broker-1', /Use restart/],
    ['deleteTopic: { topic: t, via: zookeeper }', /via: zookeeper needs ZooKeeper/],
    ['startConsumer: { name: c, group: g, topics: [t], client: kafka-0.8 }', /kafka-0.8 consumer needs ZooKeeper/],
    ['crash: zookeeper', /has controller-1, controller-2 and controller-3/],
    ['crash: controller-4', /Unknown node "controller-4"/],
  ] as const) {
    it(`is refused in a KRaft scenario: ${step}`, () => {
      assert.match(problemsOf(`{ mode: kraft, steps: [{ ${step} }] }`), message);
    });
  }

  it('is refused among the settings, and by a running cluster', () => {
    assert.match(
      problemsOf('{ mode: kraft, config: { zookeeper.session.timeout.ms: 6000 } }'),
      /zookeeper.session.timeout.ms/,
    );
    assert.match(
      new Cluster({ mode: 'kraft' }).apply({ expireSession: 'broker-1' }).problem!.message,
      /needs ZooKeeper/,
    );
  });

  it('leaves no room for controllers of their own', () => {
    assert.match(problemsOf('{ controllers: 3 }'), /mode: kraft/);
    assert.match(problemsOf('{ steps: [{ crash: controller-1 }] }'), /mode: kraft/);
  });
});
