// Who may commit and fetch a consumer group's offsets. Both give an error code.
import { ErrorCode } from '../../../protocol';
import { KafkaError } from '../../kafka-error';
import type { Commit } from '../offsets';
import type { ConsumerGroup } from './group';
import { partitionKey } from './partitions';

function staleEpoch(group: ConsumerGroup, memberId: string): number {
  group.shard.broker.world.groupWatch.blame(group, memberId);
  return group.isClassic(memberId) ? ErrorCode.ILLEGAL_GENERATION : ErrorCode.STALE_MEMBER_EPOCH;
}

/** An older epoch still counts for partitions that the member has held since then. */
export function commitError(group: ConsumerGroup, memberId: string, epoch: number, commits: readonly Commit[]): number {
  const member = group.find(memberId, null);
  if (member instanceof KafkaError) return member.code;
  const { epoch: current, assigned, revoking } = group.progressOf(memberId);
  const wasHeld = ({ value, partition }: Commit): boolean => {
    const key = partitionKey(value.topicId ?? '', partition);
    return epoch >= (assigned.get(key) ?? revoking.get(key) ?? Infinity);
  };
  return epoch === current || (epoch < current && commits.every(wasHeld))
    ? ErrorCode.NONE
    : staleEpoch(group, memberId);
}

/** An admin names no member. */
export function fetchError(group: ConsumerGroup, memberId: string | null, epoch: number): number {
  if (memberId === null && epoch < 0) return ErrorCode.NONE;
  const member = group.find(memberId ?? '', null);
  if (member instanceof KafkaError) return member.code;
  return epoch === group.progressOf(member.id).epoch ? ErrorCode.NONE : staleEpoch(group, member.id);
}
