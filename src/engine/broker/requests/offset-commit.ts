import { Api, ErrorCode, type OffsetCommitRequest } from '../../../protocol';
import { CommitRequest } from '../../group/commits';
import type { Group } from '../../group/group';

import type { Broker } from '../broker';
import { LATER, defineHandler } from '../handler';

/**
 * OffsetCommit (key 8). Whether the member owns the partition is never checked. Version 0 wrote to ZooKeeper, and is
 * left out.
 */
export const offsetCommit = defineHandler({
  api: Api.OffsetCommit,
  minVersion: 1,
  handle(request, broker, call) {
    const asked = new CommitRequest(broker, request.topics, request.retentionTimeMs);
    if (asked.isEmpty) return asked.written(ErrorCode.NONE);
    const group = committingGroup(broker, request);
    if (typeof group === 'number') return asked.refused(group);
    if (asked.commits.length === 0) return asked.written(ErrorCode.NONE);
    if (call.connection.options.real) broker.world.ledger.sawRealMember(group.id);
    group.shard.storeOffsets(group, asked.commits, (errorCode) => call.reply(asked.written(errorCode)));
    return LATER;
  },
});

/** The group, if the sender may commit for it; otherwise the error code. */
function committingGroup({ groups, world }: Broker, request: OffsetCommitRequest): Group | number {
  const { groupId, memberId, groupInstanceId, generationIdOrMemberEpoch: generation } = request;
  const shard = groups.shardFor(groupId, true);
  if (typeof shard === 'number') return shard;
  // Without a generation it is an admin, or a consumer that assigns itself: either needs the group to be empty.
  const group = shard.groups.get(groupId) ?? (generation < 0 ? shard.create(groupId) : undefined);
  if (!group) return ErrorCode.ILLEGAL_GENERATION;
  if (generation < 0 && group.state === 'Empty') return group;

  const member = group.find(memberId, groupInstanceId, generation);
  if (typeof member === 'number') return member;
  // While a rebalance is prepared, members commit before they rejoin. After that they have no assignment yet.
  if (group.state === 'CompletingRebalance') return ErrorCode.REBALANCE_IN_PROGRESS;
  group.rebalancer.renewSession(member);
  world.groupWatch.count(group, member, 'commit');
  return group;
}
