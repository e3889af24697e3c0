// What a case saw, in a form that is the same on every run. Values that Kafka does not fix become labels, the same
// label for the same value. A field that has its default is not written, which loses nothing.
import { isDeepStrictEqual } from 'node:util';
import { Batch, ZERO_UUID, errorName, fromUtf8, readRecords, type Layout } from '../../../src/protocol';
import { totalLength } from '../../../src/protocol/bytes';
import type { Field } from '../../../src/protocol/layout';
import { decompress } from '../../../src/wire/compression';
import type { Mode } from '../modes';
import type { SegmentFiles } from './target';

export type Entry = readonly [label: string, value: unknown];
type Struct = Record<string, unknown>;

/** Cases stamp their records in the year 2096, so an earlier timestamp can only have come from a broker's clock. */
export const RECORD_TIME = 4_000_000_000_000;
const CLOCK_TIME = /\b[12]\d{12}\b/g;
const MEMBER_ID = /([\w.]+)-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

/** The lists that Kafka fills from a hash table. Every other list is compared in its order. */
const HASH_ORDERED: Readonly<Record<string, readonly string[]>> = {
  ProduceResponse: ['responses', 'partitionResponses'],
  ListOffsetsResponse: ['topics', 'partitions'],
  MetadataResponse: ['brokers', 'topics', 'partitions'],
  OffsetCommitResponse: ['topics', 'partitions'],
  OffsetFetchResponse: ['topics', 'partitions'],
  OffsetDeleteResponse: ['topics', 'partitions'],
  JoinGroupResponse: ['members'],
  DescribeGroupsResponse: ['members'],
  ListGroupsResponse: ['groups'],
  DeleteGroupsResponse: ['results'],
  CreateTopicsResponse: ['configs'],
  CreatePartitionsResponse: ['results'],
  DeleteRecordsResponse: ['topics', 'partitions'],
  DescribeConfigsResponse: ['configs'],
  AlterConfigsResponse: ['responses'],
  IncrementalAlterConfigsResponse: ['responses'],
  DescribeLogDirsResponse: ['topics', 'partitions'],
  DescribeClusterResponse: ['brokers'],
  ElectLeadersResponse: ['replicaElectionResults', 'partitionResult'],
  AddPartitionsToTxnResponse: ['resultsByPartition'],
  DescribeProducersResponse: ['partitions'],
  TransactionLogValue: ['transactionPartitions', 'partitionIds'],
  DescribeTransactionsResponse: ['topics', 'partitions'],
  GroupMetadataValue: ['members'],
  ApiVersionsResponse: ['supportedFeatures', 'finalizedFeatures'],
  DescribeQuorumResponse: ['currentVoters', 'observers'],
};

/** The fields by which an element of such a list is known. */
const KEYS = [
  'name',
  'topic',
  'groupId',
  'memberId',
  'resourceName',
  'nodeId',
  'brokerId',
  'replicaId',
  'index',
  'partitionIndex',
  'partitionId',
];

/** Ids, addresses and facts about the machine. */
const UNFIXED = new Set(['topicId', 'clusterId', 'producerId', 'sessionId', 'port', 'replicaDirectoryId']);
/** The same, where even whether two values are equal depends on the machine. */
const ARBITRARY = new Set(['logDir', 'totalBytes', 'usableBytes']);
/** A broker names any live broker as the controller, at random, and its features by an offset of the metadata log. */
const ARBITRARY_IN_KRAFT = new Set(['controllerId', 'finalizedFeaturesEpoch']);
const NOTHING: readonly unknown[] = [undefined, false, 0, '', ZERO_UUID];

function isDefault(field: Field, value: unknown): boolean {
  if (value === undefined) return true;
  if (field.default !== undefined) return value === field.default;
  return NOTHING.includes(value) || ((Array.isArray(value) || value instanceof Uint8Array) && value.length === 0);
}

const sortKey = (struct: Struct): string => KEYS.map((key) => String(struct[key] ?? '').padStart(4)).join('|');

function showBytes(bytes: Uint8Array | null): string | null {
  if (!bytes) return null;
  if (bytes.length > 64) return `${bytes.length} bytes`;
  return bytes.every((byte) => byte >= 32 && byte < 127) ? fromUtf8(bytes) : `0x${Buffer.from(bytes).toString('hex')}`;
}

export class Transcript {
  readonly entries: Entry[] = [];
  private readonly labels = new Map<string, unknown[]>();

  constructor(private readonly mode: Mode = 'zookeeper') {}

  note(label: string, value: unknown): void {
    this.entries.push([label, value]);
  }

  message<T>(label: string, layout: Layout<T>, message: T): void {
    this.note(label, this.struct(layout.fields, message as Struct, HASH_ORDERED[layout.name] ?? []));
  }

  segment({ name, log, index, timeIndex }: SegmentFiles): void {
    this.note(`${name}.log`, this.batches(log));
    this.note(`${name}.index`, index.map(([offset, position]) => `${offset} at ${position}`).join(', '));
    this.note(`${name}.timeindex`, timeIndex.map(([time, offset]) => `${this.time(time)} at ${offset}`).join(', '));
  }

  private time(timestamp: number): unknown {
    return timestamp >= RECORD_TIME ? `T+${timestamp - RECORD_TIME}` : this.scalar('timestamp', timestamp);
  }

  private struct(fields: readonly Field[], struct: Struct, unordered: readonly string[]): Struct {
    const shown: Struct = {};
    for (const field of fields) {
      if (isDefault(field, struct[field.name])) continue;
      const value = this.field(field, struct[field.name], unordered);
      if (!isDeepStrictEqual(value, {})) shown[field.name] = value;
    }
    return shown;
  }

  private field({ name, type, array }: Field, value: unknown, unordered: readonly string[]): unknown {
    if (value === null) return null;
    if (type === 'records') return this.batches(value as Uint8Array[]);
    if (type === 'bytes') return showBytes(value as Uint8Array);
    if (typeof type === 'string' && array && unordered.includes(name)) return (value as number[]).toSorted();
    if (typeof type === 'string') return this.scalar(name, value);
    if (!array) return this.struct(type, value as Struct, unordered);
    const elements = [...(value as Struct[])];
    if (unordered.includes(name)) elements.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : +(sortKey(a) > sortKey(b))));
    return elements.map((element) => this.struct(type, element, unordered));
  }

  private scalar(name: string, value: unknown): unknown {
    if (/errorCode$/i.test(name)) return errorName(value as number);
    if (value === -1) return value;
    if (ARBITRARY.has(name) || (this.mode === 'kraft' && ARBITRARY_IN_KRAFT.has(name))) return `<${name}>`;
    if (UNFIXED.has(name)) return this.label(name, value);
    if (typeof value !== 'string' && typeof value !== 'number') return value;
    const text = String(value)
      .replace(MEMBER_ID, (id, owner: string) => this.label(owner, id))
      .replace(CLOCK_TIME, (time) => this.label('time', time));
    return text === String(value) ? value : text;
  }

  private label(kind: string, value: unknown): string {
    const seen = this.labels.get(kind) ?? [];
    if (!seen.includes(value)) this.labels.set(kind, [...seen, value]);
    return `<${kind} ${(this.labels.get(kind) ?? []).indexOf(value) + 1}>`;
  }

  private batches(chunks: readonly Uint8Array[]): string[] {
    const batches = Batch.split(chunks);
    const cutShort = totalLength(chunks) - totalLength(batches);
    return [...batches.map((batch) => this.batch(batch)), ...(cutShort > 0 ? [`${cutShort} bytes of a batch`] : [])];
  }

  private batch(batch: Uint8Array): string {
    if (Batch.magic(batch) !== 2) return `${batch.length} bytes in format ${Batch.magic(batch)}`;
    const producer = this.scalar('producerId', Batch.producerId(batch));
    const header = [
      `offsets ${Batch.baseOffset(batch)}-${Batch.lastOffset(batch)}`,
      `epoch ${Batch.leaderEpoch(batch)}`,
      `${batch.length} bytes`,
      `attributes ${Batch.attributes(batch)}`,
      `latest ${this.time(Batch.maxTimestamp(batch))}`,
      ...(producer === -1 ? [] : [`${producer} epoch ${Batch.producerEpoch(batch)} from ${Batch.baseSequence(batch)}`]),
      ...(Batch.hasValidCrc(batch) ? [] : ['bad CRC']),
    ];
    const records = readRecords(batch, decompress).map(({ offset, timestamp, key, value, headers }) =>
      [
        `${offset} ${this.time(timestamp)} ${showBytes(key)}=${showBytes(value)}`,
        ...headers.map((header) => `${header.key}:${showBytes(header.value)}`),
      ].join(' '),
    );
    return `${header.join(', ')}: ${records.join('; ')}`;
  }
}
