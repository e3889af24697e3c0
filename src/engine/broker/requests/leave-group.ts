import { Api, ErrorCode, type LeaveGroupRequestMemberIdentity as Identity } from '../../../protocol';
import { Change } from '../../group/consumer/change';
import type { ConsumerGroup } from '../../group/consumer/group';
import { removeMembers, type Removal } from '../../group/consumer/removal';
import type { Group } from '../../group/group';
import type { AnyGroup } from '../../group/shard';
import { KafkaError } from '../../kafka-error';
import { LATER, defineHandler } from '../handler';

/** What Java's consumer and librdkafka give as their reason when `max.poll.interval.ms` has run out. */
const POLL_TIMEOUT_REASON = /poll timeout|max(imum)? poll interval/i;

const causeOf = ({ shard }: AnyGroup, reason: string | null): Removal['why'] =>
  shard.broker.world.groupWatch.followsPollTimeout || POLL_TIMEOUT_REASON.test(reason ?? '')
    ? 'poll-timeout'
    : 'member-left';

/**
 * LeaveGroup (key 13): removes members at once. Before version 3 it names one, whose error is the response's. An admin
 * removes a static member by its instance id alone, whichever protocol it speaks.
 */
export const leaveGroup = defineHandler({
  api: Api.LeaveGroup,
  handle(request, { groups }, call) {
    const shard = groups.shardFor(request.groupId);
    if (typeof shard === 'number') return { errorCode: shard, members: [] };
    const group = shard.groups.get(request.groupId);
    const isBatch = call.version >= 3;
    const leaving = isBatch ? request.members : [{ memberId: request.memberId, groupInstanceId: null, reason: null }];
    const removals = new Map<string, Removal>();
    const members = leaving.map((identity) => ({
      memberId: identity.memberId,
      groupInstanceId: identity.groupInstanceId,
      errorCode: !group
        ? ErrorCode.UNKNOWN_MEMBER_ID
        : group.protocol === 'consumer'
          ? enlist(group, identity, removals)
          : leave(group, identity),
    }));
    const response = { errorCode: isBatch ? ErrorCode.NONE : (members[0]?.errorCode ?? ErrorCode.NONE), members };
    if (!group) return response;
    const answer = (errorCode: number): void => call.reply(errorCode ? { errorCode, members: [] } : response);
    if (group.protocol === 'classic') shard.whenStored(answer);
    else {
      const change = new Change(group);
      removeMembers(change, [...removals.values()]);
      change.commit(answer);
    }
    return LATER;
  },
});

function leave(group: Group, { memberId, groupInstanceId, reason }: Identity): number {
  if (group.pendingMembers.has(memberId)) {
    group.rebalancer.removePending(memberId);
    return ErrorCode.NONE;
  }
  const id = memberId === '' && groupInstanceId !== null ? (group.staticMember(groupInstanceId)?.id ?? '') : memberId;
  const member = group.find(id, groupInstanceId);
  if (typeof member === 'number') return member;
  group.rebalancer.expel(member, causeOf(group, reason), null, reason);
  return ErrorCode.NONE;
}

/** A consumer group removes all of a request's members in one epoch. */
function enlist(
  group: ConsumerGroup,
  { memberId, groupInstanceId, reason }: Identity,
  to: Map<string, Removal>,
): number {
  const member = group.find(memberId || (group.staticMemberId(groupInstanceId) ?? ''), groupInstanceId);
  if (member instanceof KafkaError) return member.code;
  to.set(member.id, { member, why: causeOf(group, reason), timeoutMs: null, reason });
  return ErrorCode.NONE;
}
