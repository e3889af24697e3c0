import type { RebalanceCause } from '../../../model/state';
import { Api, ErrorCode, NO_BYTES, type JoinGroupRequest, type JoinGroupResponse } from '../../../protocol';
import { sameList } from '../../collections';
import { joinAsClassic } from '../../group/consumer/classic-members';
import { tombstonesOf } from '../../group/consumer/records';
import { Group } from '../../group/group';
import { clientOf, joinRefusal, sameProtocols, topicsOf, type Member, type Terms } from '../../group/member';
import { groupEntry } from '../../group/records';
import type { Shard } from '../../group/shard';
import { replaceStaticMember } from '../../group/static-members';
import { refuseMember } from '../../ledger/refusals';
import type { Call } from '../../sim/call';
import { LATER, defineHandler } from '../handler';

type JoinCall = Call<JoinGroupRequest, JoinGroupResponse>;

/**
 * JoinGroup (key 11). The response is held until the join phase ends. From version 4 on, a new dynamic member is
 * first sent away with its id, so that a retry cannot leave a second member behind.
 */
export const joinGroup = defineHandler({
  api: Api.JoinGroup,
  handle(request, { groups, world, config: { settings } }, call) {
    const { groupId, memberId, sessionTimeoutMs, protocols } = request;
    const shard = groups.shardFor(groupId);
    const isKafka4 = world.mode === 'kraft';
    if (shard === ErrorCode.INVALID_GROUP_ID || (typeof shard === 'number' && !isKafka4))
      return joinRefusal(shard, memberId);
    const tooShort = sessionTimeoutMs < settings['group.min.session.timeout.ms'];
    if (tooShort || sessionTimeoutMs > settings['group.max.session.timeout.ms']) {
      const name = tooShort ? 'group.min.session.timeout.ms' : 'group.max.session.timeout.ms';
      const limit = { name, value: settings[name] };
      return joinRefusal(refuseMember(call, 'INVALID_SESSION_TIMEOUT', { limit }), memberId);
    }
    if (typeof shard === 'number') return joinRefusal(shard, '');
    const terms = {
      protocols,
      sessionTimeoutMs,
      rebalanceTimeoutMs: call.version === 0 ? sessionTimeoutMs : request.rebalanceTimeoutMs,
    };
    const known = shard.groups.get(groupId);
    if (known?.protocol === 'consumer' && known.state !== 'Empty') {
      joinAsClassic(known, terms, call);
      return LATER;
    }
    if (known?.protocol !== 'classic' && memberId !== '') return joinRefusal(ErrorCode.UNKNOWN_MEMBER_ID, memberId);
    const group = known?.protocol === 'classic' ? known : found(shard, groupId);
    if (typeof group === 'number') return joinRefusal(group, '');

    const limit = { name: 'group.max.size', value: settings['group.max.size'] } as const;
    if (!hasRoomFor(group, memberId, limit.value)) {
      refuseMember(call, 'GROUP_MAX_SIZE_REACHED', { limit });
      return turnAway(group, memberId);
    }
    if (!group.supports(request.protocolType, terms))
      return joinRefusal(
        refuseMember(call, 'INCONSISTENT_GROUP_PROTOCOL', { shared: group.sharedProtocols }),
        memberId,
      );
    if (memberId === '') return joinWithoutId(group, terms, call);
    if (!group.pendingMembers.has(memberId)) return rejoin(group, terms, call);
    return request.groupInstanceId === null
      ? add(group, memberId, terms, call)
      : joinRefusal(ErrorCode.UNKNOWN_SERVER_ERROR, '');
  },
});

/** A new classic group, or the error code. Kafka 4 writes it at once, and lets it replace an Empty consumer group. */
function found(shard: Shard, groupId: string): Group | number {
  if (!shard.isKafka4) return shard.create(groupId);
  const before = shard.groups.get(groupId);
  const group = new Group(groupId, shard, before?.offsets);
  const tombstones = before?.protocol === 'consumer' ? tombstonesOf(before) : [];
  const errorCode = shard.tryAppend([...tombstones, groupEntry(group, () => NO_BYTES)]);
  if (errorCode !== ErrorCode.NONE) return errorCode;
  if (before) shard.replace(before, group, group.generation);
  else shard.add(group);
  return group;
}

/** While a rebalance is prepared only those already waiting count, so an old member that comes late can lose its place. */
function hasRoomFor(group: Group, memberId: string, maxSize: number): boolean {
  if (group.members.size < maxSize) return true;
  const counted = group.all.filter(({ heldJoin }) => heldJoin !== undefined || group.state !== 'PreparingRebalance');
  return counted.length < maxSize || counted.some(({ id }) => id === memberId);
}

function turnAway({ members, rebalancer, shard }: Group, memberId: string): JoinGroupResponse {
  const member = members.get(memberId);
  if (member) rebalancer.remove(member, 'group-full', null);
  rebalancer.forgetPending(memberId);
  // Kafka 4 does not look whether that was the last member it waited for.
  if (!shard.isKafka4) rebalancer.finishJoinIfAllIn();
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
  const { request } = call;
  if (group.members.size === 0) group.protocolType = request.protocolType;
  const member = group.rebalancer.admit({ id, instanceId: request.groupInstanceId, ...clientOf(call) }, terms);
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
  if (!sameList(topicsOf(before).toSorted(), topicsOf(now).toSorted())) return 'subscription-changed';
  return isLeader && /metadata/i.test(reason ?? '') ? 'metadata-changed' : 'member-rejoined';
}

function hold(group: Group, member: Member, call: JoinCall): void {
  const { ledger, groupWatch } = group.shard.broker.world;
  const { connection, request } = call;
  member.heldJoin = (response) => call.reply(response);
  if (connection.options.real) ledger.sawRealMember(group.id);
  groupWatch.memberJoined(group, member, connection.client.name, request.reason, topicsOf(member));
}
