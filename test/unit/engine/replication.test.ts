import assert from 'node:assert/strict';
import { checkScenario } from '../../support/scenario';
import { eventsOf } from './support';

describe('replication', () => {
  it('keeps a silent follower of an idle partition in the ISR, and drops it at the first check after a write', () => {
    checkScenario(`
      steps:
        - createTopic: { name: t, assignment: [[1, 2]] }
        - wait: 2s
        - cut: { node: broker-2, from: [broker-1] }
        - wait: 2m
        - expect: { topics: { t: { partitions: [{ isr: [1, 2] }] } } }
        - produce: { topic: t, values: [a] }
        - wait: 15s
        - expect: { topics: { t: { partitions: [{ isr: [1], leaderEpoch: 0, highWatermark: 1 }] } } }
        - heal: all
        - wait: 35s
        - expect: { topics: { t: { partitions: [{ isr: [1, 2], leaderEpoch: 0 }] } } }
    `);
  });

  it('gives a follower that was idle for hours its whole lag time', () => {
    checkScenario(`
      steps:
        - createTopic: { name: t, assignment: [[1, 2]] }
        - wait: 2h
        - cut: { node: broker-2, from: [broker-1] }
        - produce: { topic: t, values: [a] }
        - wait: 28s
        - expect: { topics: { t: { partitions: [{ isr: [1, 2], highWatermark: 0 }] } } }
        - wait: 18s
        - expect: { topics: { t: { partitions: [{ isr: [1] }] } } }
    `);
  });

  it('makes acks=all wait for a slow follower that stays in the ISR', () => {
    checkScenario(`
      steps:
        - createTopic: { name: t, assignment: [[2, 1, 3]] }
        - wait: 2s
        - slow: { node: broker-3, from: [broker-2], by: 2s }
        - produce: { topic: t, values: [a] }
        - wait: 3s
        - expect: { producers: { producer: { acked: 0 } }, topics: { t: { partitions: [{ highWatermark: 0, replicaEndOffsets: { 1: 1 } }] } } }
        - wait: 7s
        - expect: { producers: { producer: { acked: 1 } }, nodes: { broker-3: { slowTo: [broker-2] } } }
    `);
  });

  it('freezes the high watermark below min.insync.replicas, whatever the acks', () => {
    checkScenario(`
      steps:
        - createTopic: { name: t, assignment: [[1, 2]], config: { min.insync.replicas: 2 } }
        - startProducer: { name: fast, config: { acks: 1 } }
        - startProducer: { name: safe, config: { retries: 0 } }
        - stop: broker-2
        - wait: 2s
        - produce: { topic: t, producer: fast, values: [a] }
        - produce: { topic: t, producer: safe, values: [b] }
        - wait: 2s
        - expect:
            producers: { fast: { acked: 1 }, safe: { failed: 1, error: NOT_ENOUGH_REPLICAS } }
            topics: { t: { partitions: [{ highWatermark: 0, logEndOffset: 1 }] } }
    `);
  });

  it('truncates what a deposed leader acknowledged with acks=1', () => {
    const cluster = checkScenario(`
      steps:
        - createTopic: { name: t, assignment: [[2, 3]] }
        - startProducer: { name: p, config: { acks: 1 } }
        - produce: { topic: t, producer: p, values: [a] }
        - wait: 2s
        - cut: { node: broker-2, from: [zookeeper] }
        - wait: 25s
        - produce: { topic: t, producer: p, values: [b, c] }
        - wait: 1s
        - heal: all
        - wait: 30s
        - expect: { ledger: { acked: 3, lost: 2 }, topics: { t: { partitions: [{ leader: 3, replicaEndOffsets: { 2: 1, 3: 1 } }] } } }
    `);
    const [{ broker, fromOffset, toOffset }] = eventsOf(cluster, 'logTruncated');
    assert.deepEqual([broker, fromOffset, toOffset], [2, 3, 1]);
  });

  it('loses committed records in an unclean election, and reuses their offsets', () => {
    checkScenario(`
      steps:
        - createTopic: { name: t, assignment: [[2, 3]] }
        - stop: broker-3
        - produce: { topic: t, values: [a, b] }
        - wait: 2s
        - crash: broker-2
        - restart: broker-3
        - wait: 25s
        - expect: { topics: { t: { partitions: [{ leader: -1 }] } }, ledger: { lost: 0 } }
        - alterTopic: { topic: t, config: { unclean.leader.election.enable: true } }
        - wait: 1s
        - expect: { topics: { t: { partitions: [{ leader: 3, isr: [3], logEndOffset: 0 }] } }, ledger: { lost: 2 } }
    `);
  });

  const afterFailure = (steps: string): number =>
    checkScenario(`
      steps:
        - createTopic: { name: t, assignment: [[2]] }
        - produce: { topic: t, values: [a, b] }
        - wait: 2s
        ${steps}
        - restartAfterExpiry: broker-2
        - wait: 30s
        - expect: { topics: { t: { partitions: [{ leader: 2 }] } } }
    `).state().ledger.lost;

  it('loses nothing in a crash, and in a power loss only what was still in the page cache', () => {
    assert.equal(afterFailure('- crash: broker-2'), 0);
    assert.equal(afterFailure('- powerOff: broker-2'), 2);
    assert.equal(afterFailure('- sync: broker-2\n        - powerOff: broker-2'), 0);
    assert.equal(afterFailure('- wait: 35s\n        - powerOff: broker-2'), 0);
  });
});
