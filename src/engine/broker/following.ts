// What a follower does to its log with its leader's answers.
import { brokerName } from '../../model/names';
import {
  Api,
  Batch,
  ErrorCode,
  type FetchResponseEpochEndOffset,
  type FetchResponsePartitionData,
} from '../../protocol';
import { exchange } from '../sim/exchange';
import type { Flow } from '../sim/flow';
import type { Broker } from './broker';
import type { Partition } from './partition';
import { EARLIEST, LATEST } from './requests/list-offsets';

/** Stores the leader's batches as they are. Gives whether the log's start or end has moved. */
export function appendAsFollower(partition: Partition, data: FetchResponsePartitionData): boolean {
  const { log } = partition;
  const { startOffset, endOffset, highWatermark } = log;
  const first = data.records?.[0];
  // After records were deleted, the leader's log may start in the middle of a batch.
  if (first && Batch.baseOffset(first) < endOffset) log.restartAt(Batch.baseOffset(first));
  log.append(data.records ?? []);
  log.highWatermark = Math.max(log.startOffset, Math.min(data.highWatermark, log.endOffset));
  log.startOffset = Math.max(log.startOffset, Math.min(data.logStartOffset, log.highWatermark));
  if (log.highWatermark !== highWatermark) partition.changed('highWatermark');
  return log.startOffset !== startOffset || log.endOffset !== endOffset;
}

/** One step back towards where the logs agree. If the follower lacks the leader's epoch, more steps follow. */
export function truncateToLeader(broker: Broker, partition: Partition, leaders: FetchResponseEpochEndOffset): void {
  const own = partition.log.epochs.endOf(leaders.epoch, partition.log);
  const ownEnd = own?.endOffset ?? Infinity;
  truncate(broker, partition, own && own.epoch !== leaders.epoch ? ownEnd : Math.min(ownEnd, leaders.endOffset));
}

/** For a follower whose end lies outside its leader's log: it cuts back to that log's end, or starts again at its start. */
export function* realign(broker: Broker, partition: Partition): Flow {
  const { log, leaderEpoch } = partition;
  const end = yield* leadersOffset(broker, partition, LATEST);
  const start = yield* leadersOffset(broker, partition, EARLIEST);
  if (partition.leaderEpoch !== leaderEpoch) return;
  if (end !== undefined && end < log.endOffset) truncate(broker, partition, end);
  else if (start !== undefined && start > log.endOffset) log.restartAt(start);
  else yield* broker.process.sleep(Math.max(1, broker.config.settings['replica.fetch.backoff.ms']));
  partition.changed('other');
}

function truncate({ sim, id }: Broker, partition: Partition, offset: number): void {
  const { log, topic, index } = partition;
  const fromOffset = log.endOffset;
  log.truncateTo(offset);
  if (log.endOffset === fromOffset) return;
  const place = { topic, partition: index, broker: id };
  sim.note({ type: 'logTruncated', ...place, fromOffset, toOffset: log.endOffset, by: 'leader' });
  partition.changed('other');
}

function* leadersOffset(
  { process, id, config }: Broker,
  partition: Partition,
  timestamp: number,
): Flow<number | undefined> {
  const asked = {
    partitionIndex: partition.index,
    currentLeaderEpoch: partition.leaderEpoch,
    timestamp,
    maxNumOffsets: 1,
  };
  const request = { replicaId: id, isolationLevel: 0, topics: [{ name: partition.topic, partitions: [asked] }] };
  const timeoutMs = config.settings['replica.socket.timeout.ms'];
  const response = yield* exchange(process, brokerName(partition.leaderId), Api.ListOffsets, request, timeoutMs);
  const answer = response?.topics[0]?.partitions[0];
  return answer?.errorCode === ErrorCode.NONE ? answer.offset : undefined;
}
