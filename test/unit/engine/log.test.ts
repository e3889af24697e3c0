import assert from 'node:assert/strict';
import { Segment } from '../../../src/engine/log/segment';
import { recordsOf } from '../../../src/engine/view/records';
import { Batch, buildBatch } from '../../../src/protocol';
import { checkScenario } from '../../support/scenario';
import { eventsOf } from './support';

/** Each of these goes out as a batch of its own, of 70 bytes. */
const oneByOne = (records: [key: string, value: string | null][]): string =>
  records.map(([key, value]) => `{ produce: { topic: t, key: ${key}, values: [${value}] } }, { wait: 1s }`).join(', ');

describe('the log', () => {
  it('adds an index entry once more than the interval has gone by, never for the first batch', () => {
    const segment = new Segment(0);
    for (let offset = 0; offset < 12; offset++) {
      const batch = buildBatch([{ timestamp: offset, key: null, value: new Uint8Array(930) }]);
      assert.equal(batch.length, 1000);
      Batch.stamp(batch, offset, 0);
      segment.append(batch, 4096);
    }
    assert.deepEqual(
      segment.offsetIndex.map(({ offset, position }) => [offset, position]),
      [
        [5, 5000],
        [10, 10_000],
      ],
    );
    assert.deepEqual(segment.timeIndex, [
      { timestamp: 5, offset: 5 },
      { timestamp: 10, offset: 10 },
    ]);
    assert.deepEqual(
      [4, 5, 7].map((offset) => segment.locate(offset).position),
      [4000, 5000, 7000],
    );
  });

  it('finds an offset past 32 bits by segment, index entry and scan', () => {
    const cluster = checkScenario(`
      steps:
        - createTopic: { name: t, startOffset: 34477849968, config: { segment.bytes: 1400, index.interval.bytes: 300 } }
        - startProducer: { name: p, topic: t, every: 1s }
        - wait: 40s
        - lookUp: { topic: t, offset: 34477849995 }
    `);
    const { segment, indexEntry, scannedCount, found } = eventsOf(cluster, 'lookedUp')[0]!.lookup;
    assert.deepEqual(
      [segment, indexEntry, scannedCount, found?.offset],
      [34477849988, { offset: 34477849993, position: 350 }, 3, 34477849995],
    );
  });

  it('keeps at least retention.bytes, in whole segments', () => {
    checkScenario(`
      steps: [
        { createTopic: { name: t, replicas: 3, config: { segment.bytes: 140, retention.bytes: 150 } } },
        ${oneByOne([...'abcdefg'].map((value) => ['k', value]))},
        { expect: { topics: { t: { partitions: [{ segments: [0, 2, 4, 6] }] } } } },
        { wait: 30s },
        { expect: { topics: { t: { partitions: [{ segments: [4, 6], logStartOffset: 4 }] } }, ledger: { lost: 0 } } },
      ]
    `);
  });

  it('expires even the active segment by time, and keeps the end offset', () => {
    checkScenario(`
      steps:
        - createTopic: { name: t, config: { retention.ms: 60000 } }
        - produce: { topic: t, values: [a, b] }
        - wait: 5m
        - expect: { topics: { t: { partitions: [{ logStartOffset: 0 }] } } }
        - wait: 1m
        - expect: { topics: { t: { partitions: [{ segments: [2], logStartOffset: 2, logEndOffset: 2 }] } } }
    `);
  });

  it('lets a slow read finish from a deleted segment, until the file is removed', () => {
    const cluster = checkScenario(`
      steps:
        - createTopic: { name: t, config: { retention.ms: 1000 } }
        - produce: { topic: t, values: [a, b] }
        - wait: 10s
        - lookUp: { topic: t, offset: 0, hold: 1m }
        - lookUp: { topic: t, offset: 0, hold: 2m }
        - produce: { topic: t, values: [c] }
        - wait: 3m
    `);
    assert.deepEqual(
      eventsOf(cluster, 'readEnded').map(({ file, toOffset }) => [file, toOffset]),
      [
        ['renamed', 2],
        ['removed', 2],
      ],
    );
  });

  it('compacts to the latest value of each key at its old offset, and drops a tombstone only in a later cleaning', () => {
    const stored = (more: string): unknown[] =>
      recordsOf(
        checkScenario(`
          steps: [
            { createTopic: { name: t, replicas: 2, config: { cleanup.policy: compact, segment.bytes: 140, delete.retention.ms: 60000 } } },
            ${oneByOne([
              ['a', '1'],
              ['b', '1'],
              ['a', '2'],
              ['b', null],
              ['a', '3'],
            ])},
            { wait: 5m }, ${more}
          ]
        `).nodes,
        't',
        0,
        { limit: 100 },
      ).map(({ offset, key, value }) => `${offset}:${key}=${value}`);
    assert.deepEqual(stored(''), ['2:a=2', '3:b=null', '4:a=3']);
    assert.deepEqual(
      stored(
        `${oneByOne([
          ['c', '1'],
          ['c', '2'],
          ['c', '3'],
          ['c', '4'],
        ])}, { wait: 20s }`,
      ),
      ['4:a=3', '7:c=3', '8:c=4'],
    );
  });

  it('keeps __consumer_offsets small, and a new coordinator replays the compacted log', () => {
    const cluster = checkScenario(`
      config: { offsets.topic.num.partitions: 1, offsets.topic.segment.bytes: 2000 }
      steps:
        - createTopic: { name: t, replicas: 3 }
        - startConsumer: { name: c, group: g, topics: [t], config: { auto.offset.reset: earliest } }
        - produce: { topic: t, values: [a, b] }
        - wait: 1h
        - expect: { topics: { __consumer_offsets: { partitions: [{ logEndOffset: { min: 700 }, storedRecords: { max: 40 } }] } } }
        - crash: { coordinatorOf: g }
        - wait: 1m
        - expect: { groups: { g: { generation: 1, committed: { t: { 0: 2 } } } } }
    `);
    assert.equal(eventsOf(cluster, 'groupLoaded').length, 1);
  });

  it('serves a consumer at the tail from the page cache, and a lagging one from the disk', () => {
    checkScenario(`
      brokers: 1
      pageCache: 32KiB
      steps:
        - createTopic: { name: t }
        - startConsumer: { name: tail, group: g1, topics: [t] }
        - wait: 5s
        - startProducer: { name: p, topic: t, every: 10ms }
        - wait: 20s
        - expect: { brokers: { 1: { pageCache: { residentPages: 8, misses: 0, readers: { tail: { hits: { min: 1000 } } } } } } }
        - startConsumer: { name: late, group: g2, topics: [t], config: { auto.offset.reset: earliest } }
        - wait: 5s
        - expect: { brokers: { 1: { pageCache: { readers: { late: { misses: { min: 25 } } } } } } }
    `);
  });
});
