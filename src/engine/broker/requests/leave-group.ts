import { Api, ErrorCode, type LeaveGroupRequestMemberIdentity } from '../../../protocol';
import type { Group } from '../../group/group';
import { defineHandler } from '../handler';

/** What Java's consumer and librdkafka give as their reason when `max.poll.interval.ms` has run out. */
const POLL_TIMEOUT_REASON = /poll timeout|max(imum)? poll interval/i;

/** LeaveGroup (key 13): removes members at once. Before version 3 it names one, whose error is the response's. */
export const leaveGroup = defineHandler({
  api: Api.LeaveGroup,
  handle(request, { groups }, { version }) {
    const shard = groups.shardFor(request.groupId);
    if (typeof shard === 'number') return { errorCode: shard, members: [] };
    const group = shard.groups.get(request.groupId);
    const leaving =
      version >= 3 ? request.members : [{ memberId: request.memberId, groupInstanceId: null, reason: null }];
    const members = leaving.map((identity) => ({
      memberId: identity.memberId,
      groupInstanceId: identity.groupInstanceId,
      errorCode: group ? leave(group, identity) : ErrorCode.UNKNOWN_MEMBER_ID,
    }));
    return { errorCode: version >= 3 ? ErrorCode.NONE : (members[0]?.errorCode ?? ErrorCode.NONE), members };
  },
});

function leave(group: Group, { memberId, groupInstanceId, reason }: LeaveGroupRequestMemberIdentity): number {
  if (group.pendingMembers.has(memberId)) {
    group.rebalancer.removePending(memberId);
    return ErrorCode.NONE;
  }
  // An admin removes a static member by its instance id alone.
  const id = memberId === '' && groupInstanceId !== null ? (group.staticMember(groupInstanceId)?.id ?? '') : memberId;
  const member = group.find(id, groupInstanceId);
  if (typeof member === 'number') return member;
  group.rebalancer.expel(member, POLL_TIMEOUT_REASON.test(reason ?? '') ? 'poll-timeout' : 'member-left', null, reason);
  return ErrorCode.NONE;
}
