import assert from 'node:assert/strict';
import { checkScenario } from '../../support/scenario';
import { causesOf, eventsOf } from './story';

const reader = (name: string, topic: string, level: string): string =>
  `- startConsumer: { name: ${name}, group: ${name}, topics: [${topic}], config: { isolation.level: ${level}, auto.offset.reset: earliest } }`;
const send = (values: string, producer = 'p'): string =>
  `- produce: { producer: ${producer}, topic: t, values: [${values}] }`;

const begin = (config = ''): string => `
      config: { offsets.topic.num.partitions: 3, transaction.state.log.num.partitions: 3 }
      steps:
        - createTopic: { name: t, partitions: 1, replicas: 3 }
        ${reader('strict', 't', 'read_committed')}
        ${reader('eager', 't', 'read_uncommitted')}
        - startProducer: { name: p, config: { transactional.id: tx, ${config} } }
        - wait: 10s
        - beginTransaction: p
        ${send('a, b')}
        - wait: 1s`;

describe('a transaction', () => {
  it('is hidden from read_committed while it is open, and for good once it is aborted', () => {
    checkScenario(`${begin()}
        - expect:
            consumers: { strict: { received: [] }, eager: { received: [a, b] } }
            transactions: { tx: { state: Ongoing, partitions: { t: [0] } } }
            topics: { t: { partitions: [{ lastStableOffset: 0, highWatermark: 2 }] } }
        - abortTransaction: p
        - beginTransaction: p
        ${send('c')}
        - commitTransaction: p
        - wait: 6s
        - expect:
            consumers: { strict: { received: [c] }, eager: { received: [a, b, c] } }
            transactions: { tx: { state: CompleteCommit, producerEpoch: 0 } }
            groups: { strict: { committed: { t: { 0: 5 } } } }
        - restart: strict
        - wait: 10s
        - expect: { ledger: { groups: { strict: { skipped: 0, reprocessed: 0 } } } }`);
  });

  it('is aborted by the next producer with its id, and the old one ends', () => {
    checkScenario(`${begin()}
        - startProducer: { name: q, config: { transactional.id: tx } }
        - beginTransaction: q
        ${send('c', 'q')}
        - commitTransaction: q
        - wait: 2s
        ${send('zombie')}
        - wait: 1s
        - expect:
            consumers: { strict: { received: [c] }, eager: { received: [a, b, c] } }
            producers: { p: { error: PRODUCER_FENCED } }
            nodes: { p: { status: failed } }`);
  });

  it('is aborted by its coordinator after transaction.timeout.ms', () => {
    checkScenario(`${begin('transaction.timeout.ms: 5000')}
        - produce: { topic: t, values: [plain] }
        - wait: 3s
        - expect: { consumers: { strict: { received: [] } } }
        - wait: 10s
        - commitTransaction: p
        - wait: 1s
        - expect: { consumers: { strict: { received: [plain] } }, producers: { p: { error: PRODUCER_FENCED } } }`);
  });

  it('is aborted when one of its records fails, and the producer goes on in a new epoch', () => {
    checkScenario(`${begin()}
        - produce: { producer: p, topic: t, values: [huge, never], size: 2000000 }
        - commitTransaction: p
        - beginTransaction: p
        ${send('c')}
        - commitTransaction: p
        - wait: 2s
        - expect:
            consumers: { strict: { received: [c] } }
            producers: { p: { error: MESSAGE_TOO_LARGE, failed: 2 } }
            transactions: { tx: { state: CompleteCommit, producerEpoch: 1 } }`);
  });

  it('commits through the crash of its coordinator', () => {
    const cluster = checkScenario(`${begin()}
        - crash: { transactionCoordinatorOf: tx }
        - commitTransaction: p
        - wait: 40s
        - expect: { consumers: { strict: { received: [a, b] } }, producers: { p: { error: null } } }`);
    assert.equal(causesOf(cluster, eventsOf(cluster, 'markerWritten')[0]).at(-1), 'action');
  });

  it('cannot be begun twice, and takes no record after its end', () => {
    assert.throws(() => checkScenario(`${begin()}\n        - beginTransaction: p`), /already in a transaction/);
    assert.throws(
      () => checkScenario(`${begin()}\n        - commitTransaction: p\n        ${send('c')}`),
      /not in a transaction/,
    );
  });
});

describe('a consumer that forwards', () => {
  const copies = (forward: string, fault: string): number[] =>
    checkScenario(`
      config: { offsets.topic.num.partitions: 3, transaction.state.log.num.partitions: 3 }
      steps:
        - createTopic: { name: t, partitions: 1, replicas: 3 }
        - createTopic: { name: out, partitions: 1, replicas: 3 }
        ${reader('end', 'out', 'read_committed')}
        - startConsumer:
            name: c
            group: g
            topics: [t]
            processing: 100ms
            config: { enable.auto.commit: false, max.poll.interval.ms: 20000, max.poll.records: 4 }
            forward: { topic: out, ${forward} }
        - wait: 10s
        - produce: { topic: t, values: [1, 2, 3, 4, 5, 6, 7, 8] }
        - wait: 680ms
        ${fault}
        - wait: 90s`)
      .state()
      .consumers.end!.received.map(Number);
  const crash = '- crash: c\n        - restart: c';
  const once = [1, 2, 3, 4, 5, 6, 7, 8];

  it('sends records twice after a crash', () => {
    assert.deepEqual(copies('', crash), [1, 2, 3, 4, 5, 6, 5, 6, 7, 8]);
  });

  for (const [what, fault] of [
    ['its crash', crash],
    ['its eviction', '- stall: { consumer: c, for: 30s }'],
    ['the crash of its transaction coordinator', '- crash: { transactionCoordinatorOf: tx }'],
  ] as const) {
    it(`with a transactional id sends each once, through ${what}`, () => {
      assert.deepEqual(copies('transactionalId: tx', fault), once);
    });
  }
});
