import assert from 'node:assert/strict';
import { checkScenario } from '../../support/scenario';
import { callbacksOf, causesOf, eventsOf } from './story';

const start = (name: string, more = ''): string =>
  `- startConsumer: { name: ${name}, group: g, topics: [t], client: kafka-0.8, ${more} }`;

const begin = (more = ''): string => `
      steps:
        - createTopic: { name: t, partitions: 3, replicas: 1 }
        ${start('c1', more)}
        - wait: 1s
        ${start('c2', more)}
        - wait: 5s`;
const send = '- produce: { topic: t, values: [a, b, c], spread: round-robin }';

describe('the consumer of Kafka 0.8', () => {
  it('keeps its members, owners and offsets in ZooKeeper, and no broker knows of its group', () => {
    const { znodes, groups, topics } = checkScenario(`${begin()}
        ${send}
        - wait: 1m
        - expect:
            consumers: { c1: { assignment: { t: [0, 1] } }, c2: { assignment: { t: [2] }, received: [c] } }
            znodes: { /consumers/g/offsets/t/2: 1 }
            znodeStats: { /consumers/g/owners/t/2: { ephemeralOwner: c2 } }`).state();
    assert.match(znodes['/consumers/g/owners/t/2'] as string, /^g_c2-\d+-[0-9a-f]{8}-0$/);
    assert.deepEqual([Object.keys(groups), Object.keys(topics)], [[], ['t']]);
  });

  it('stops every member for a change that moves nothing of theirs', () => {
    const cluster = checkScenario(`${begin()}
        ${start('c3')}
        - wait: 5s
        ${start('c4')}
        - wait: 5s
        - expect: { consumers: { c4: { assignment: { t: null } } } }`);
    assert.deepEqual(callbacksOf(cluster, 'c1').slice(-3), ['assigned 0', 'revoked 0', 'assigned 0']);
  });

  it('fails to start while a slow member holds on to its share', () => {
    const cluster = checkScenario(`${begin('config: { zookeeper.session.timeout.ms: 30000 }')}
        - freeze: { node: c2, for: 15s }
        ${start('c3')}
        - wait: 10s
        - expect: { consumers: { c3: { error: ConsumerRebalanceFailedException } }, nodes: { c3: { status: failed } } }`);
    const conflicts = eventsOf(cluster, 'ownershipConflict').filter(({ node }) => node === 'c3');
    assert.deepEqual(
      conflicts.map(({ owners }) => owners.join()),
      ['c2', 'c2', 'c2', 'c2'],
    );
  });

  it('goes on consuming after its session has expired, beside the new owner', () => {
    const cluster = checkScenario(`${begin()}
        - cut: { node: c2, from: [zookeeper] }
        - wait: 15s
        ${send}
        - wait: 1s
        - expect: { consumers: { c1: { assignment: { t: [0, 1, 2] }, receivedCount: 3 }, c2: { received: [c] } } }
        - heal: all
        - wait: 15s
        - expect: { consumers: { c1: { assignment: { t: [0, 1] } }, c2: { assignment: { t: [2] } } } }`);
    assert.equal(causesOf(cluster, eventsOf(cluster, 'ledgerEntry')[0])[1], 'zkSessionExpired');
  });

  it('comes back from expireSession', () => {
    const cluster = checkScenario(`${begin()}
        - expireSession: c2
        - wait: 10s`);
    assert.deepEqual(callbacksOf(cluster, 'c2').slice(-2), ['lost 2', 'assigned 2']);
  });

  it('skips the message that it had committed but not finished when it crashes', () => {
    checkScenario(`${begin('processing: 10s, config: { auto.commit.interval.ms: 1000 }')}
        ${send}
        - wait: 3s
        - crash: c2
        - wait: 1m
        - expect: { ledger: { groups: { g: { skipped: 1, reprocessed: 0 } } }, consumers: { c1: { receivedCount: 2 } } }`);
  });

  it("takes its own settings, and not those of today's consumer", () => {
    assert.throws(() => checkScenario(begin('config: { auto.offset.reset: earliest }')), /one of smallest, largest/);
    assert.throws(
      () => checkScenario(begin('config: { session.timeout.ms: 6000 }')),
      /not a kafka-0.8 consumer setting/,
    );
  });
});
