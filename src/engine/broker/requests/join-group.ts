import type { RebalanceCause } from '../../../model/state';
import { Api, ErrorCode, type JoinGroupRequest, type JoinGroupResponse } from '../../../protocol';
import { sameList } from '../../collections';
import { subscribedTopics } from '../../group/consumer-protocol';
import type { Group } from '../../group/group';
import { joinRefusal, sameProtocols, type Member, type Terms } from '../../group/member';
import { replaceStaticMember } from '../../group/static-members';
import type { Call } from '../../sim/call';
import { LATER, defineHandler } from '../handler';

type JoinCall = Call<JoinGroupRequest, JoinGroupResponse>;

/**
 * JoinGroup (key 11). The response is held until the join phase ends. From version 4 on, a new dynamic member is
 * first sent away with its id, so that a retry cannot leave a second member behind.
 */
export const joinGroup = defineHandler({
  api: Api.JoinGroup,
  handle(request, { groups, config: { settings } }, call) {
    const { groupId, memberId, sessionTimeoutMs, protocols } = request;
    const shard = groups.shardFor(groupId);
    if (typeof shard === 'number') return joinRefusal(shard, memberId);
    if (
      sessionTimeoutMs < settings['group.min.session.timeout.ms'] ||
      sessionTimeoutMs > settings['group.max.session.timeout.ms']
    ) {
      return joinRefusal(ErrorCode.INVALID_SESSION_TIMEOUT, memberId);
    }
    const group = shard.groups.get(groupId) ?? (memberId === '' ? shard.create(groupId) : undefined);
    if (!group) return joinRefusal(ErrorCode.UNKNOWN_MEMBER_ID, memberId);
    if (!hasRoomFor(group, memberId, settings['group.max.size'])) return turnAway(group, memberId);

    const terms = {
      protocols,
      sessionTimeoutMs,
      rebalanceTimeoutMs: call.version === 0 ? sessionTimeoutMs : request.rebalanceTimeoutMs,
    };
    if (!group.supports(request.protocolType, terms))
      return joinRefusal(ErrorCode.INCONSISTENT_GROUP_PROTOCOL, memberId);
    if (memberId === '') return joinWithoutId(group, terms, call);
    if (!group.pendingMembers.has(memberId)) return rejoin(group, terms, call);
    return request.groupInstanceId === null
      ? add(group, memberId, terms, call)
      : joinRefusal(ErrorCode.UNKNOWN_SERVER_ERROR, '');
  },
});

/** While a rebalance is prepared only those already waiting count, so an old member that comes late can lose its place. */
function hasRoomFor(group: Group, memberId: string, maxSize: number): boolean {
  if (group.members.size < maxSize) return true;
  const counted = group.all.filter(({ heldJoin }) => heldJoin !== undefined || group.state !== 'PreparingRebalance');
  return counted.length < maxSize || counted.some(({ id }) => id === memberId);
}

function turnAway({ members, rebalancer }: Group, memberId: string): JoinGroupResponse {
  const member = members.get(memberId);
  if (member) rebalancer.remove(member, 'group-full', null);
  rebalancer.removePending(memberId);
  return joinRefusal(ErrorCode.GROUP_MAX_SIZE_REACHED, '');
}

function joinWithoutId(group: Group, terms: Terms, call: JoinCall): JoinGroupResponse | typeof LATER {
  const { groupInstanceId: instanceId, reason } = call.request;
  const id = `${instanceId ?? call.connection.options.clientId}-${group.shard.broker.process.random.javaUuid()}`;
  const predecessor = instanceId === null ? undefined : group.staticMember(instanceId);
  if (predecessor) {
    replaceStaticMember(group, predecessor, { id, terms, reason, canSkipAssignment: call.version >= 9 }, () =>
      hold(group, predecessor, call),
    );
    return LATER;
  }
  if (instanceId !== null || call.version < 4) return add(group, id, terms, call);
  group.rebalancer.addPending(id, terms.sessionTimeoutMs);
  return joinRefusal(ErrorCode.MEMBER_ID_REQUIRED, id);
}

function add(group: Group, id: string, terms: Terms, call: JoinCall): typeof LATER {
  const { request, connection } = call;
  const { clientId, real } = connection.options;
  const clientHost = `/${real?.clientAddress ?? connection.client.name}`;
  if (group.members.size === 0) group.protocolType = request.protocolType;
  const member = group.rebalancer.admit({ id, instanceId: request.groupInstanceId, clientId, clientHost }, terms);
  hold(group, member, call);
  group.rebalancer.welcome(member, request.reason);
  return LATER;
}

function rejoin(group: Group, terms: Terms, call: JoinCall): JoinGroupResponse | typeof LATER {
  const { memberId, groupInstanceId, reason } = call.request;
  const member = group.find(memberId, groupInstanceId);
  if (typeof member === 'number') return joinRefusal(member, memberId);
  // The leader of a Stable group rejoins to get a new assignment, such as when a topic has grown.
  const isLeader = member.id === group.leaderId;
  const mayRepeat = group.state === 'CompletingRebalance' || (group.state === 'Stable' && !isLeader);
  if (mayRepeat && sameProtocols(member, terms)) return group.joinResponse(member);

  const trigger = triggerOf(member, terms, isLeader, reason);
  Object.assign(member, terms);
  hold(group, member, call);
  group.rebalancer.start(trigger, member, reason);
  return LATER;
}

/** Says only what the request shows: the subscription, and the reason that the client gave. */
function triggerOf(before: Terms, now: Terms, isLeader: boolean, reason: string | null): RebalanceCause {
  const topicsOf = ({ protocols: [first] }: Terms): string[] =>
    (first && subscribedTopics(first.metadata))?.toSorted() ?? [];
  if (!sameList(topicsOf(before), topicsOf(now))) return 'subscription-changed';
  return isLeader && /metadata/i.test(reason ?? '') ? 'metadata-changed' : 'member-rejoined';
}

function hold(group: Group, member: Member, call: JoinCall): void {
  const { ledger, groupWatch } = group.shard.broker.world;
  const { connection, request } = call;
  member.heldJoin = (response) => call.reply(response);
  if (connection.options.real) ledger.sawRealMember(group.id);
  groupWatch.memberJoined(group, member, connection.client.name, request.reason);
}
