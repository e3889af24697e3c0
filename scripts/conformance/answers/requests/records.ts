// Requests that write and read the case's topic. Each is for partition 0 unless it says otherwise.
import {
  Api,
  buildBatch,
  toUtf8,
  type FetchRequest,
  type FetchRequestFetchPartition,
  type ListOffsetsRequest,
  type NewRecord,
  type ProduceRequest,
  type ProducerStamp,
} from '../../../../src/protocol';
import type { Driver, Sparse } from '../driver';
import { RECORD_TIME } from '../transcript';

export const [LATEST, EARLIEST, MAX_TIMESTAMP, EARLIEST_LOCAL, LATEST_TIERED] = [-1, -2, -3, -4, -5];
/** The last version that names a topic. Later ones give its id. */
export const FETCH_BY_NAME = 12;

export const record = (value: string | null, afterMs = 0, key: string | null = null): NewRecord => ({
  timestamp: RECORD_TIME + afterMs,
  key: key === null ? null : toUtf8(key),
  value: value === null ? null : toUtf8(value),
});

/** One record for each letter. */
export const batchOf = (letters: string, producer?: ProducerStamp): Uint8Array =>
  buildBatch(
    [...letters].map((letter) => record(letter)),
    producer,
  );

/** One record for each word, such as `k=a`. Without its value, it is a tombstone. */
export const keyed = (afterMs: number, words: string, producer?: ProducerStamp): Uint8Array =>
  buildBatch(
    words.split(' ').map((word) => record(word.split('=')[1] || null, afterMs, word.split('=')[0])),
    producer,
  );

export interface ProduceOptions {
  acks?: number;
  timeoutMs?: number;
  partition?: number;
  topic?: string;
  version?: number;
}

export function produceRequest(t: Driver, batch: Uint8Array, options: ProduceOptions = {}): Sparse<ProduceRequest> {
  const { acks = -1, timeoutMs = 60_000, partition = 0, topic = t.name } = options;
  const partitionData = [{ index: partition, records: [batch] }];
  return { acks, timeoutMs, topicData: [{ name: topic, topicId: t.topicId, partitionData }] };
}

export async function produce(t: Driver, brokerId: number, batch: Uint8Array, options?: ProduceOptions): Promise<void> {
  await t.on(brokerId).ask(Api.Produce, produceRequest(t, batch, options), options?.version);
}

/** Writes one batch for each word or batch, without recording the responses. */
export async function fill(
  t: Driver,
  brokerId: number,
  words: (string | Uint8Array)[],
  options?: ProduceOptions,
): Promise<void> {
  for (const word of words) {
    const request = produceRequest(t, typeof word === 'string' ? batchOf(word) : word, options);
    const { responses } = await t.on(brokerId).send(Api.Produce, request).quietly();
    if (responses[0]?.partitionResponses[0]?.errorCode !== 0) throw new Error(`${word} was not written`);
  }
}

export type FetchPartition = Sparse<FetchRequestFetchPartition>;

export function fetchRequest(
  t: Driver,
  partitions: FetchPartition[],
  { topicId, topic = t.name, ...rest }: Sparse<FetchRequest> & { topicId?: string; topic?: string } = {},
): Sparse<FetchRequest> {
  const full = partitions.map((partition) => ({ partitionMaxBytes: 1 << 20, ...partition }));
  return { topics: full.length > 0 ? [{ topic, topicId, partitions: full }] : [], ...rest };
}

export async function fetchFrom(t: Driver, brokerId: number, partition: FetchPartition = {}): Promise<void> {
  await t.on(brokerId).ask(Api.Fetch, fetchRequest(t, [partition]), FETCH_BY_NAME);
}

export function listOffsetsRequest(
  t: Driver,
  timestamp: number,
  { currentLeaderEpoch = -1, partitionIndex = 0, maxNumOffsets = 1 } = {},
): Sparse<ListOffsetsRequest> {
  const partitions = [{ partitionIndex, timestamp, currentLeaderEpoch, maxNumOffsets }];
  return { replicaId: -1, topics: [{ name: t.name, partitions }] };
}

export async function listOffset(t: Driver, brokerId: number, timestamp: number, version?: number): Promise<void> {
  await t.on(brokerId).ask(Api.ListOffsets, listOffsetsRequest(t, timestamp), version);
}

export function untilHighWatermark(t: Driver, brokerId: number, offset: number): Promise<void> {
  return t.until(`the high watermark is ${offset}`, async () => {
    const { topics } = await t.on(brokerId).send(Api.ListOffsets, listOffsetsRequest(t, LATEST)).quietly();
    return topics[0]?.partitions[0]?.offset === offset;
  });
}

export async function endOfEpoch(
  t: Driver,
  brokerId: number,
  partition: { leaderEpoch: number; currentLeaderEpoch?: number; partition?: number },
  version?: number,
): Promise<void> {
  const request = { replicaId: -1, topics: [{ topic: t.name, partitions: [partition] }] };
  await t.on(brokerId).ask(Api.OffsetForLeaderEpoch, request, version);
}

export async function deleteRecords(t: Driver, brokerId: number, offset: number, version?: number): Promise<void> {
  const request = { topics: [{ name: t.name, partitions: [{ offset }] }], timeoutMs: 60_000 };
  await t.on(brokerId).ask(Api.DeleteRecords, request, version);
}

/** Gets a producer id without recording it, and returns a maker of that producer's batches. */
export async function idempotentProducer(
  t: Driver,
  brokerId = 1,
): Promise<(letters: string, baseSequence: number, producerEpoch?: number) => Uint8Array> {
  let producerId = -1;
  await t.until('a producer id is given', async () => {
    const response = await t.on(brokerId).send(Api.InitProducerId, { transactionalId: null }).quietly();
    producerId = response.producerId;
    return response.errorCode === 0;
  });
  return (letters, baseSequence, producerEpoch = 0) => batchOf(letters, { producerId, producerEpoch, baseSequence });
}
