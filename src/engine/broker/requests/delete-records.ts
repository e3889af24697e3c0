import { isInternalTopic } from '../../../model/names';
import {
  Api,
  ErrorCode,
  type DeleteRecordsRequestDeleteRecordsPartition as Asked,
  type DeleteRecordsResponse,
  type DeleteRecordsResponseDeleteRecordsPartitionResult as Result,
} from '../../../protocol';
import { all, until, type Flow } from '../../sim/flow';
import type { Broker } from '../broker';
import { defineHandler } from '../handler';

const HIGH_WATERMARK = -1;

/** DeleteRecords (key 21): moves the log start, and waits until every live replica has followed. */
export const deleteRecords = defineHandler({
  api: Api.DeleteRecords,
  *handle({ topics, timeoutMs }, broker): Flow<DeleteRecordsResponse> {
    const results = yield* all(
      topics.map(({ name, partitions }) => all(partitions.map((asked) => deleteUpTo(broker, name, asked, timeoutMs)))),
    );
    return { topics: topics.map(({ name }, index) => ({ name, partitions: results[index] ?? [] })) };
  },
});

function* deleteUpTo(
  { replicas }: Broker,
  topic: string,
  { partitionIndex, offset }: Asked,
  timeoutMs: number,
): Flow<Result> {
  const refusal = (errorCode: number): Result => ({ partitionIndex, lowWatermark: -1, errorCode });
  const partition = replicas.resolve(topic, partitionIndex);
  if (partition === ErrorCode.UNKNOWN_TOPIC_OR_PARTITION) return refusal(partition);
  if (isInternalTopic(topic)) return refusal(ErrorCode.INVALID_TOPIC_EXCEPTION);
  if (typeof partition === 'number') return refusal(partition);
  const { log } = partition;
  if (!log.settings['cleanup.policy'].includes('delete')) return refusal(ErrorCode.POLICY_VIOLATION);
  const target = offset === HIGH_WATERMARK ? log.highWatermark : offset;
  if (target < 0 || target > log.highWatermark) return refusal(ErrorCode.OFFSET_OUT_OF_RANGE);

  log.startOffset = Math.max(log.startOffset, target);
  partition.changed('other');
  const isDone = (): boolean => !partition.isLeader || partition.lowWatermark >= target;
  const inTime = yield* until<boolean>((resume) => partition.waiters.add(isDone, timeoutMs, resume));
  if (!partition.isLeader) return refusal(ErrorCode.NOT_LEADER_OR_FOLLOWER);
  return {
    partitionIndex,
    lowWatermark: partition.lowWatermark,
    errorCode: inTime ? ErrorCode.NONE : ErrorCode.REQUEST_TIMED_OUT,
  };
}
