import { Api, ErrorCode, type OffsetCommitRequest } from '../../../protocol';
import { CommitRequest } from '../../group/commits';
import { commitError } from '../../group/consumer/offset-access';
import type { AnyGroup } from '../../group/shard';
import type { Broker } from '../broker';
import { LATER, defineHandler } from '../handler';

/** The first version that knows of member epochs. */
const EPOCH_VERSION = 9;

/**
 * OffsetCommit (key 8). Whether a member of the current generation or epoch owns the partition is never checked.
 * Version 0 wrote to ZooKeeper, and is left out.
 */
export const offsetCommit = defineHandler({
  api: Api.OffsetCommit,
  minVersion: 1,
  handle(request, broker, call) {
    const asked = new CommitRequest(broker, request.topics, request.retentionTimeMs);
    if (asked.isEmpty) return asked.written(ErrorCode.NONE);
    const group = committingGroup(broker, request, asked, call.version);
    if (typeof group === 'number') return asked.refused(group);
    if (asked.commits.length === 0) return asked.written(ErrorCode.NONE);
    if (call.connection.options.real) broker.world.ledger.sawRealMember(group.id);
    group.shard.storeOffsets(group, asked.commits, (errorCode) => call.reply(asked.written(errorCode)));
    return LATER;
  },
});

/** The group, if the sender may commit for it; otherwise the error code. */
function committingGroup(
  { groups, world }: Broker,
  { groupId, memberId, groupInstanceId, generationIdOrMemberEpoch: generation }: OffsetCommitRequest,
  { commits }: CommitRequest,
  version: number,
): AnyGroup | number {
  const shard = groups.shardFor(groupId, true);
  if (typeof shard === 'number') return shard;
  // Without a generation it is an admin, or a consumer that assigns itself: either needs the group to be empty.
  const group = shard.groups.get(groupId) ?? (generation < 0 ? shard.create(groupId) : undefined);
  if (!group)
    return shard.isKafka4 && version >= EPOCH_VERSION ? ErrorCode.GROUP_ID_NOT_FOUND : ErrorCode.ILLEGAL_GENERATION;
  if (generation < 0 && group.state === 'Empty') return group;

  if (group.protocol === 'consumer') {
    const member = group.members.get(memberId);
    if (member && !group.isClassic(memberId) && version < EPOCH_VERSION) return ErrorCode.UNSUPPORTED_VERSION;
    const errorCode = commitError(group, memberId, generation, commits);
    if (member && errorCode === ErrorCode.NONE) world.groupWatch.count(group, member, 'commit');
    return errorCode || group;
  }
  const member = group.find(memberId, groupInstanceId, generation);
  if (typeof member === 'number') return member;
  // While a rebalance is prepared, members commit before they rejoin. After that they have no assignment yet.
  if (group.state === 'CompletingRebalance') return ErrorCode.REBALANCE_IN_PROGRESS;
  group.rebalancer.renewSession(member);
  world.groupWatch.count(group, member, 'commit');
  return group;
}
