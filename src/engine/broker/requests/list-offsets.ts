import {
  Api,
  ErrorCode,
  type ListOffsetsRequestListOffsetsPartition as Asked,
  type ListOffsetsResponseListOffsetsPartitionResponse as Answer,
} from '../../../protocol';
import { repeated } from '../../collections';
import type { Log } from '../../log/log';
import { lookUp } from '../../log/lookup';
import type { Broker } from '../broker';
import { defineHandler } from '../handler';

export const LATEST = -1;
export const EARLIEST = -2;
const MAX_TIMESTAMP = -3;
const EARLIEST_LOCAL = -4;
const LATEST_TIERED = -5;
const EARLIEST_PENDING_UPLOAD = -6;
const FIRST_VERSION_WITH = new Map([
  [LATEST, 1],
  [EARLIEST, 1],
  [MAX_TIMESTAMP, 7],
  [EARLIEST_LOCAL, 8],
  [LATEST_TIERED, 9],
  [EARLIEST_PENDING_UPLOAD, 11],
]);

const CONSUMER = -1;
/** A tool that may ask any replica. */
const DEBUGGER = -2;

type Found = Pick<Answer, 'timestamp' | 'offset' | 'leaderEpoch'>;
const NOT_FOUND: Found = { timestamp: -1, offset: -1, leaderEpoch: -1 };

/** ListOffsets (key 2): the start or end of a log, or the first record at or after a time. Version 0 lists segments. */
export const listOffsets = defineHandler({
  api: Api.ListOffsets,
  handle({ replicaId, topics, isolationLevel }, broker, { version }) {
    const twice = repeated(
      topics.flatMap(({ name, partitions }) => partitions.map(({ partitionIndex }) => `${name}-${partitionIndex}`)),
    );
    // Kafka 4 answers once for a partition that is named twice.
    const distinct = (asked: readonly Asked[]): readonly Asked[] =>
      broker.world.mode === 'kraft' ? [...new Map(asked.map((each) => [each.partitionIndex, each])).values()] : asked;
    return {
      topics: topics.map(({ name, partitions }) => ({
        name,
        partitions: distinct(partitions).map((asked): Answer => {
          const { partitionIndex } = asked;
          const invalid = version > 0 && twice.has(`${name}-${partitionIndex}`);
          const outcome = invalid
            ? ErrorCode.INVALID_REQUEST
            : find(broker, name, asked, { replicaId, isolationLevel }, version);
          const blank = { partitionIndex, errorCode: ErrorCode.NONE, oldStyleOffsets: [], ...NOT_FOUND };
          return typeof outcome === 'number' ? { ...blank, errorCode: outcome } : { ...blank, ...outcome };
        }),
      })),
    };
  },
});

function find(
  broker: Broker,
  topic: string,
  asked: Asked,
  { replicaId, isolationLevel }: { replicaId: number; isolationLevel: number },
  version: number,
): Partial<Answer> | number {
  const { timestamp } = asked;
  if (version > 0 && timestamp < 0 && version < (FIRST_VERSION_WITH.get(timestamp) ?? Infinity))
    return ErrorCode.UNSUPPORTED_VERSION;
  const partition = broker.replicas.resolve(
    topic,
    asked.partitionIndex,
    asked.currentLeaderEpoch,
    replicaId !== DEBUGGER,
  );
  if (typeof partition === 'number') return partition;
  const { log, leaderEpoch } = partition;
  const visibleEnd =
    replicaId !== CONSUMER ? log.endOffset : isolationLevel === 1 ? log.lastStableOffset : log.highWatermark;
  if (version === 0)
    return { oldStyleOffsets: segmentOffsets(log, timestamp, visibleEnd).slice(0, Math.max(0, asked.maxNumOffsets)) };

  if (timestamp === EARLIEST || timestamp === EARLIEST_LOCAL)
    return { offset: log.startOffset, leaderEpoch: log.epochs.at(log.startOffset) };
  const found = timestamp >= 0 || timestamp === MAX_TIMESTAMP ? search(broker, log, timestamp) : undefined;
  if (found && found.offset < visibleEnd) return found;
  // A new leader's high watermark may lie below the one that consumers were last given.
  if (replicaId === CONSUMER && partition.epochStartOffset > log.highWatermark) {
    return version >= 5 ? ErrorCode.OFFSET_NOT_AVAILABLE : ErrorCode.LEADER_NOT_AVAILABLE;
  }
  return timestamp === LATEST ? { offset: visibleEnd, leaderEpoch } : NOT_FOUND;
}

function search({ sim }: Broker, log: Log, wanted: number): Found | undefined {
  const target =
    wanted === MAX_TIMESTAMP ? log.segments.reduce((max, segment) => Math.max(max, segment.maxTimestamp), 0) : wanted;
  return lookUp(log, { timestamp: target }, sim.decompress).found ?? undefined;
}

/** Newest first: the end, and where each segment starts that was last written by that time. */
function segmentOffsets(log: Log, timestamp: number, visibleEnd: number): number[] {
  if (timestamp === EARLIEST) return [log.startOffset];
  const segments = log.segments.filter(({ lastModified }) => timestamp === LATEST || lastModified <= timestamp);
  const starts = segments
    .map(({ baseOffset }) => Math.max(baseOffset, log.startOffset))
    .filter((offset) => offset < visibleEnd);
  return [...(segments.length === log.segments.length ? [visibleEnd] : []), ...starts.reverse()];
}
