// Reads where the partitions that one broker leads begin and end.
import { getOrCreate } from '../model/maps';
import type { ObservedPartition, ObservedState } from '../model/observed';
import { Api, type ListOffsetsRequestListOffsetsPartition } from '../protocol';
import { inBatches } from './batches';
import type { Connection } from './connection';
import type { Problems } from './errors';

const PARTITIONS_PER_REQUEST = 5000;
const OFFSETS = { what: 'offsets', needs: 'Describe on the topic' };
const [EARLIEST, LATEST] = [-2, -1];
/** Kafka tells a consumer the high watermark, and its debugging replica the log's end. */
const [CONSUMER, DEBUGGING_REPLICA] = [-1, -2];

/** In rising order, so that a log that grows meanwhile still looks sound. */
const QUERIES: {
  field: keyof ObservedPartition & `${string}${'Offset' | 'Watermark'}`;
  timestamp: number;
  replicaId: number;
}[] = [
  { field: 'logStartOffset', timestamp: EARLIEST, replicaId: CONSUMER },
  { field: 'highWatermark', timestamp: LATEST, replicaId: CONSUMER },
  { field: 'logEndOffset', timestamp: LATEST, replicaId: DEBUGGING_REPLICA },
];

export type Place = readonly [topic: string, partition: number];

export function partitionsByLeader(topics: ObservedState['topics']): Map<number, Place[]> {
  const led = new Map<number, Place[]>();
  for (const [topic, { partitions }] of Object.entries(topics)) {
    partitions.forEach(({ leader }, index) => getOrCreate(led, leader, () => []).push([topic, index]));
  }
  return led;
}

/** Writes the offsets into `topics`. */
export async function readOffsets(
  connection: Connection,
  places: readonly Place[],
  topics: ObservedState['topics'],
  problems: Problems,
): Promise<void> {
  const query = async ({ field, timestamp, replicaId }: (typeof QUERIES)[number], batch: Place[]): Promise<void> => {
    const asked = new Map<string, ListOffsetsRequestListOffsetsPartition[]>();
    for (const [topic, partitionIndex] of batch)
      getOrCreate(asked, topic, () => []).push({ partitionIndex, currentLeaderEpoch: -1, timestamp, maxNumOffsets: 1 });
    const request = {
      replicaId,
      isolationLevel: 0,
      topics: [...asked].map(([name, partitions]) => ({ name, partitions })),
    };
    for (const { name, partitions } of (await connection.send(Api.ListOffsets, request)).topics) {
      for (const { partitionIndex, errorCode, offset } of partitions) {
        const partition = topics[name]?.partitions[partitionIndex];
        if (partition && problems.accept(errorCode, OFFSETS, name) && offset >= 0) partition[field] = offset;
      }
    }
  };
  await inBatches(places, PARTITIONS_PER_REQUEST, (batch) => Promise.all(QUERIES.map((each) => query(each, batch))));
}
