// Which record batches a leader takes, and what it changes in them.
import { Api, buildBatch, toUtf8 } from '../../../../src/protocol';
import { claim, inKraft, onlyIn, type Case } from '../case';
import { onPurpose } from '../deliberate';
import { AT, altered, compressed, formatOneMessage, withAttributes } from '../requests/odd-batches';
import {
  FETCH_BY_NAME,
  batchOf,
  fetchFrom,
  fetchRequest,
  idempotentProducer,
  produce,
  record,
} from '../requests/records';
import { createTopic, type TopicConfig } from '../requests/topics';
import { RECORD_TIME } from '../transcript';

const ofSize = (valueBytes: number): Uint8Array => buildBatch([record('x'.repeat(valueBytes))]);
const AN_HOUR_EACH_WAY = { 'message.timestamp.after.max.ms': 3_600_000, 'message.timestamp.before.max.ms': 3_600_000 };
/** The offset delta of the second of two one-letter records. */
const SECOND_OFFSET_DELTA = 61 + 8 + 3;

/** Sends each batch, then shows the log. */
const batchCase = (title: string, config: TopicConfig, batches: Uint8Array[], version?: number): Case =>
  claim(title, async (t) => {
    await createTopic(t, [[1]], config);
    for (const batch of batches) await produce(t, 1, batch, { version });
    await fetchFrom(t, 1);
  });

export const batches: Case[] = [
  batchCase('keys, headers, tombstones and timestamps come back as they were sent', {}, [
    buildBatch([
      {
        ...record('a', 5, 'k'),
        headers: [
          { key: 'h', value: toUtf8('v') },
          { key: 'h', value: null },
        ],
      },
      record(null, 2, ''),
      record(''),
    ]),
  ]),
  batchCase('a bad CRC gets CORRUPT_MESSAGE', {}, [batchOf('a').with(-2, 0x62)]),
  batchCase('a batch above max.message.bytes gets MESSAGE_TOO_LARGE', { 'max.message.bytes': 100 }, [
    ofSize(33),
    ofSize(32),
  ]),
  batchCase('a batch above the default limit gets MESSAGE_TOO_LARGE', {}, [ofSize(1_048_517), ofSize(1_048_516)]),
  batchCase('a batch above segment.bytes gets RECORD_LIST_TOO_LARGE', { 'segment.bytes': 100 }, [
    ofSize(33),
    ofSize(32),
  ]),
  batchCase('a record without a key gets INVALID_RECORD from a compacted topic', { 'cleanup.policy': 'compact' }, [
    buildBatch([record('a', 0, 'k'), record('b'), record('c')]),
    compressed(batchOf('d'), 'gzip'),
    buildBatch([record(null, 0, 'k')]),
  ]),
  batchCase('two batches for one partition get INVALID_RECORD', {}, [Buffer.concat([batchOf('a'), batchOf('b')])]),
  batchCase('no batch, or only part of one, gets INVALID_RECORD', {}, [
    new Uint8Array(0),
    batchOf('a').subarray(0, 65),
  ]),
  batchCase('bytes after the batch are dropped', {}, [Buffer.concat([batchOf('a'), batchOf('b').subarray(0, 30)])]),
  batchCase('a batch without records gets INVALID_RECORD', {}, [buildBatch([])]),
  batchCase('a batch that does not start at offset 0 gets INVALID_RECORD', {}, [
    altered(batchOf('a'), (copy) => copy.writeInt32BE(7, 4)),
  ]),
  batchCase('a last offset that contradicts the record count gets INVALID_RECORD', {}, [
    altered(batchOf('ab'), (copy) => copy.writeInt32BE(5, AT.lastOffsetDelta)),
  ]),
  ...[1, 3].map((count) =>
    batchCase(`a batch of two records that declares ${count} gets INVALID_RECORD`, {}, [
      altered(batchOf('ab'), (copy) => [
        copy.writeInt32BE(count - 1, AT.lastOffsetDelta),
        copy.writeInt32BE(count, AT.recordCount),
      ]),
    ]),
  ),
  batchCase('a client may not send a control batch: INVALID_RECORD', {}, [withAttributes(batchOf('a'), 0x20)]),
  batchCase('the leader clears the log-append-time flag that a client set', {}, [withAttributes(batchOf('a'), 0x08)]),
  batchCase('the leader corrects the largest timestamp of a batch', {}, [
    altered(buildBatch([record('a', 9), record('b', 3)]), (copy) => copy.writeInt32BE(0, AT.maxTimestamp + 4)),
  ]),
  batchCase(
    'under LogAppendTime the leader stamps the batch, and says when',
    { 'message.timestamp.type': 'LogAppendTime' },
    [batchOf('ab')],
  ),
  batchCase('a timestamp too far ahead gets INVALID_TIMESTAMP', AN_HOUR_EACH_WAY, [batchOf('a')]),
  batchCase('a timestamp too far back gets INVALID_TIMESTAMP, and a record without one is taken', AN_HOUR_EACH_WAY, [
    buildBatch([record('a', -1 - RECORD_TIME), record('b', 1000 - RECORD_TIME)]),
    buildBatch([record('c', -1 - RECORD_TIME)]),
  ]),
  batchCase(
    'a compressed batch is stored as it came',
    {},
    (['gzip', 'snappy', 'lz4', 'zstd'] as const).map((type) => compressed(batchOf('abc'), type)),
  ),
  onPurpose(
    'topicCompression',
    'attributes 1',
    batchCase('a topic with compression.type=uncompressed unpacks a batch', { 'compression.type': 'uncompressed' }, [
      compressed(batchOf('abc'), 'gzip'),
    ]),
  ),
  onPurpose(
    'topicCompression',
    'attributes 0',
    batchCase('a topic with compression.type=gzip packs a batch', { 'compression.type': 'gzip' }, [batchOf('abc')]),
  ),
  onPurpose(
    'namedCauses',
    'has offset delta 2',
    batchCase('a gap in the offsets inside a compressed batch gets UNKNOWN_SERVER_ERROR', {}, [
      compressed(
        altered(batchOf('ab'), (copy) => copy.writeInt8(4, SECOND_OFFSET_DELTA)),
        'gzip',
      ),
    ]),
  ),
  onPurpose(
    'namedCauses',
    'cannot be unpacked',
    batchCase('a batch that cannot be unpacked gets UNKNOWN_SERVER_ERROR', {}, [withAttributes(batchOf('abc'), 1)]),
  ),
  batchCase('zstd before version 7 gets UNSUPPORTED_COMPRESSION_TYPE', {}, [compressed(batchOf('a'), 'zstd')], 6),
  batchCase('an old message format in a new request gets INVALID_RECORD', {}, [formatOneMessage('a')], 3),
  onPurpose(
    'oldFormats',
    'UNSUPPORTED_FOR_MESSAGE_FORMAT',
    onlyIn(
      'zookeeper',
      batchCase('an old message format in an old request is converted', {}, [formatOneMessage('a')], 2),
    ),
  ),
  onPurpose(
    'topicCompression',
    'attributes 4',
    inKraft(
      'a fetch of any version reads from a zstd topic',
      claim('a fetch before version 10 from a zstd topic gets UNSUPPORTED_COMPRESSION_TYPE', async (t) => {
        await createTopic(t, [[1]], { 'compression.type': 'zstd' });
        await produce(t, 1, compressed(batchOf('a'), 'zstd'));
        for (const version of [9, 10, FETCH_BY_NAME]) await t.on(1).ask(Api.Fetch, fetchRequest(t, [{}]), version);
      }),
    ),
    'zookeeper',
  ),
  claim('a transactional batch without a transactional id gets TRANSACTIONAL_ID_AUTHORIZATION_FAILED', async (t) => {
    await createTopic(t);
    await produce(t, 1, withAttributes((await idempotentProducer(t))('a', 0), 0x10));
  }),
];
