import assert from 'node:assert/strict';
import { SimulatedStage } from '../../../scripts/matrix/profiles/stage';
import { TRIALS } from '../../../scripts/matrix/profiles/trials';
import { partitionForKey } from '../../../src/engine/clients/producer/key-hash';
import { SIMULATED_CLIENTS } from '../../../src/model/client-steps';
import { toUtf8 } from '../../../src/protocol';
import { checkScenario } from '../../support/scenario';
import REAL from './real-findings.json';
import { callbacksOf } from './story';

describe('a client profile', () => {
  for (const client of SIMULATED_CLIENTS) {
    it(`does what the real ${client} did in each trial`, async () => {
      const findings: Record<string, unknown> = {};
      for (const [name, trial] of Object.entries(TRIALS)) findings[name] = await trial(new SimulatedStage(client));
      assert.deepEqual(findings, REAL[client]);
    });
  }

  it("hashes keys as librdkafka's partitioners do", () => {
    // The published check values of CRC-32 and FNV-1a.
    assert.equal(partitionForKey('consistent', toUtf8('123456789'), 2 ** 32), 0xcbf43926);
    assert.equal(partitionForKey('fnv1a', toUtf8('foobar'), 2 ** 32), 2 ** 32 - 0xbf9cf968);
    assert.deepEqual(
      ['consistent', 'consistent_random', 'murmur2_random'].map((name) => partitionForKey(name, new Uint8Array(), 1)),
      [0, undefined, 0],
    );
    assert.equal(partitionForKey('random', toUtf8('key'), 3), undefined);
  });

  it('of spring-kafka runs several members in one process, which a crash ends together', () => {
    checkScenario(`
      steps:
        - createTopic: { name: orders, partitions: 3, replicas: 3 }
        - startConsumer: { name: app, group: g1, topics: [orders], client: spring-kafka, concurrency: 3, static: true, processing: 5s }
        - wait: 10s
        - expect:
            groups:
              g1:
                committed: { orders: { 0: 0, 1: 0, 2: 0 } }
                members: { app-0: { node: app, instanceId: app-0, assignment: { orders: [0] } }, app-1: {}, app-2: {} }
            consumers: { app: { assignment: { orders: [0, 1, 2] } } }
        - produce: { topic: orders, values: [a, b, c], spread: round-robin }
        - wait: 6s
        - expect: { groups: { g1: { committed: { orders: { 0: 1, 1: 1, 2: 1 } } } } }
        - restart: app
        - wait: 1s
        - expect: { groups: { g1: { generation: 1 } }, consumers: { app: { assignment: { orders: [0, 1, 2] } } } }
        - crash: app
        - wait: 46s
        - expect: { groups: { g1: { state: Empty } } }
    `);
  });

  it('of librdkafka gives up its partitions when it has been cut off for a session, where Java reads on', () => {
    const cluster = checkScenario(`
      steps:
        - createTopic: { name: orders, partitions: 1, replicas: 3 }
        - startConsumer: { name: c1, group: g1, topics: [orders], client: librdkafka }
        - startConsumer: { name: c2, group: g2, topics: [orders] }
        - wait: 10s
        - cut: { node: c1 }
        - cut: { node: c2 }
        - wait: 50s
    `);
    assert.deepEqual([callbacksOf(cluster, 'c1').at(-1), callbacksOf(cluster, 'c2').at(-1)], ['lost 0', 'assigned 0']);
  });
});

describe('a pattern', () => {
  const subscribed = (client: string, topics: string): unknown =>
    checkScenario(`
      steps:
        - createTopic: { name: orders-eu, partitions: 1, replicas: 3 }
        - createTopic: { name: old-orders-eu, partitions: 1, replicas: 3 }
        - startConsumer: { name: c1, group: g1, pattern: 'orders-.*|__.*', client: ${client} }
        - wait: 10s
        - createTopic: { name: orders-us, partitions: 1, replicas: 3 }
        - wait: 4m
        - expect: { groups: { g1: { generation: 1, members: { c1: { subscription: [orders-eu] } } } } }
        - wait: 70s
        - expect: { groups: { g1: { state: Stable, members: { c1: { subscription: ${topics} } } } }, consumers: { c1: { topics: ${topics} } } }
    `);

  for (const client of ['java', 'librdkafka', 'franz-go'])
    it(`of ${client} finds a new topic at the next refresh of metadata`, () =>
      void subscribed(client, '[orders-eu, orders-us]'));

  it('of kafkajs is matched only at the start', () => void subscribed('kafkajs', '[orders-eu]'));

  it('may match nothing at first, and loses a deleted topic without giving up the others', () => {
    const cluster = checkScenario(`
      config: { auto.create.topics.enable: false }
      steps:
        - startConsumer: { name: c1, group: g1, pattern: '[ab]', commit: after, config: { metadata.max.age.ms: 5000, partition.assignment.strategy: cooperative-sticky } }
        - wait: 10s
        - expect: { groups: { g1: { state: Stable, members: { c1: { subscription: [] } } } } }
        - createTopic: { name: a, partitions: 1, replicas: 3 }
        - createTopic: { name: b, partitions: 2, replicas: 3 }
        - wait: 10s
        - deleteTopic: a
        - wait: 10s
        - expect: { groups: { g1: { state: Stable, members: { c1: { subscription: [b], assignment: { b: [0, 1] } } } } } }
    `);
    assert.deepEqual(callbacksOf(cluster, 'c1'), ['assigned', 'assigned 0,0,1', 'revoked 0', 'assigned']);
  });
});
