import assert from 'node:assert/strict';
import { checkScenario } from '../../support/scenario';
import { causesOf, eventsOf } from './story';

/** p has its metadata and its connection, and has sent one record. */
const begin = (config = '', assignment = '[[2, 3, 1]]'): string => `
      steps:
        - createTopic: { name: t, assignment: ${assignment}, config: { max.message.bytes: 500 } }
        - startProducer: { name: p, config: { ${config} } }
        - produce: { producer: p, topic: t, partition: 0, values: [first] }
        - wait: 10s`;

const endOffsets = (yaml: string): number[] =>
  checkScenario(yaml)
    .state()
    .topics.t?.partitions.map(({ logEndOffset }) => logEndOffset) ?? [];

describe('a simulated producer', () => {
  it('places records by key, by turns, or all on one partition', () => {
    const sent = (how: string): number[] =>
      endOffsets(`
      steps:
        - createTopic: { name: t, partitions: 3, replicas: 1 }
        - produce: { topic: t, values: [a, b, c, d], ${how} }
        - wait: 1s`);
    assert.deepEqual(sent('key: foobar'), [4, 0, 0]);
    assert.deepEqual(sent('spread: round-robin'), [2, 1, 1]);
    assert.deepEqual(sent('').sort(), [0, 0, 4]);
  });

  it('moves on to other partitions once it has sent batch.size bytes', () => {
    const ends = endOffsets(`
      steps:
        - createTopic: { name: t, partitions: 3, replicas: 1 }
        - startProducer: { name: p, topic: t, every: 10ms, config: { batch.size: 200 } }
        - wait: 3s`);
    assert.ok(
      ends.every((end) => end > 30),
      String(ends),
    );
  });

  it('holds a batch for linger.ms, but not when it is closed', () => {
    checkScenario(`${begin('linger.ms: 5000')}
        - produce: { producer: p, topic: t, values: [a] }
        - wait: 4900ms
        - expect: { producers: { p: { acked: 1 } } }
        - wait: 200ms
        - expect: { producers: { p: { acked: 2 } } }
        - produce: { producer: p, topic: t, values: [b] }
        - stop: p
        - wait: 100ms
        - expect: { producers: { p: { acked: 3 } }, nodes: { p: { status: stopped } } }`);
  });

  for (const [idempotence, duplicated] of [
    [true, 0],
    [false, 2],
  ] as const) {
    it(`stores ${duplicated} extra records after a lost acknowledgement with enable.idempotence=${idempotence}`, () => {
      const cluster = checkScenario(`${begin(`enable.idempotence: ${idempotence}`)}
        - loseAck: p
        - produce: { producer: p, topic: t, values: [a, b] }
        - wait: 1s
        - expect: { producers: { p: { acked: 3, failed: 0 } }, ledger: { acked: 3, duplicated: ${duplicated} } }`);
      assert.deepEqual(causesOf(cluster, eventsOf(cluster, 'ackLost')[0]), ['ackLost', 'action']);
    });
  }

  it('fails a record that is stored when it may not retry', () => {
    checkScenario(`${begin('retries: 0')}
        - loseAck: p
        - produce: { producer: p, topic: t, values: [a] }
        - wait: 1s
        - expect: { producers: { p: { failed: 1, error: NETWORK_EXCEPTION } }, topics: { t: { partitions: [{ highWatermark: 2 }] } } }`);
  });

  it('keeps order, and loses and repeats nothing, through a leader crash', () => {
    const { consumers, ledger } = checkScenario(`${begin()}
        - startConsumer: { name: c, group: g, topics: [t] }
        - wait: 5s
        - startProducer: { name: q, topic: t, every: 3ms, config: { batch.size: 300 } }
        - wait: 200ms
        - crash: broker-2
        - wait: 300ms
        - stop: q
        - wait: 1m
        - expect: { producers: { q: { failed: 0, acked: { min: 100 } } }, ledger: { lost: 0, duplicated: 0 } }`).state();
    assert.deepEqual(
      consumers.c?.received,
      Array.from({ length: ledger.acked - 1 }, (_, index) => String(index + 1)),
    );
  });

  it('gives up after delivery.timeout.ms, and carries on under a new epoch', () => {
    const cluster = checkScenario(`${begin('delivery.timeout.ms: 10000, request.timeout.ms: 3000')}
        - cut: { node: p }
        - produce: { producer: p, topic: t, values: [a] }
        - wait: 9900ms
        - expect: { producers: { p: { failed: 0 } } }
        - wait: 200ms
        - expect: { producers: { p: { failed: 1, error: REQUEST_TIMED_OUT } } }
        - heal: all
        - produce: { producer: p, topic: t, values: [b] }
        - wait: 5s
        - expect: { producers: { p: { acked: 2, failed: 1 } } }`);
    assert.deepEqual(causesOf(cluster, eventsOf(cluster, 'clientError')[0]), ['clientError', 'linkCut', 'action']);
  });

  it('blocks for max.block.ms on a partition that does not exist', () => {
    checkScenario(`${begin('max.block.ms: 5000')}
        - produce: { producer: p, topic: t, partition: 7, values: [a] }
        - produce: { producer: p, topic: t, values: [b] }
        - wait: 4900ms
        - expect: { producers: { p: { acked: 1, failed: 0 } } }
        - wait: 200ms
        - expect: { producers: { p: { acked: 2, failed: 1, error: REQUEST_TIMED_OUT } } }`);
  });

  it('blocks when buffer.memory is used up', () => {
    checkScenario(`${begin('buffer.memory: 20000, max.block.ms: 2000', '[[2], [2]]')}
        - freeze: { node: broker-2, for: 3s }
        - produce: { producer: p, topic: t, values: [a, b, c, d], spread: round-robin }
        - wait: 4s
        - expect: { producers: { p: { acked: 4, failed: 1 } } }`);
  });

  it('fails a record that is too large for itself or for the topic, and sends the next', () => {
    checkScenario(`${begin('max.request.size: 1000')}
        - produce: { producer: p, topic: t, values: [${'x'.repeat(1000)}, ${'y'.repeat(600)}] }
        - wait: 1s
        - produce: { producer: p, topic: t, values: [a] }
        - wait: 1s
        - expect: { producers: { p: { acked: 2, failed: 2, error: MESSAGE_TOO_LARGE } } }`);
  });

  it('with acks=0 counts as sent what never arrives', () => {
    checkScenario(`${begin('acks: 0')}
        - cut: { node: p }
        - produce: { producer: p, topic: t, values: [a] }
        - wait: 1s
        - expect: { producers: { p: { acked: 2 } }, ledger: { acked: 0 }, topics: { t: { partitions: [{ logEndOffset: 1 }] } } }`);
  });

  it('refuses a produce step when the default producer is down, or its name is taken', () => {
    const after = (steps: string) => () =>
      checkScenario(`${begin()}${steps}
        - produce: { topic: t, values: [a] }`);
    assert.throws(after('\n        - startProducer: { name: producer }\n        - crash: producer'), /not running/);
    assert.throws(after('\n        - startConsumer: { name: producer, group: g, topics: [t] }'), /not a producer/);
  });
});
