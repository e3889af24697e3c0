// A classic member of a consumer group. Nothing is held for it and it never leads: its generation is its member epoch.
import {
  ErrorCode,
  NO_BYTES,
  type HeartbeatRequest,
  type JoinGroupRequest,
  type JoinGroupResponse,
  type SyncGroupRequest,
  type SyncGroupResponse,
} from '../../../protocol';
import { KafkaError } from '../../kafka-error';
import type { Call } from '../../sim/call';
import { CONSUMER_PROTOCOL } from '../consumer-protocol';
import { clientOf, joinRefusal, syncRefusal, type Terms } from '../member';
import { Change } from './change';
import { assignmentBytes, classicSubscription } from './classic-bytes';
import { reconcile, updateTarget } from './epochs';
import type { ConsumerGroup } from './group';
import { noRoomFor, replaceMember, subscribe, welcome } from './joining';
import type { ConsumerMember } from './member';
import { downgrade, mayDowngrade, policyAllows } from './migration';
import { keysByName } from './partitions';

type JoinCall = Call<JoinGroupRequest, JoinGroupResponse>;

const protocolsOf = (group: ConsumerGroup, memberId: string): Terms['protocols'] | undefined =>
  group.subscriptionOf(memberId).classicMemberMetadata?.supportedProtocols;

function joinError(group: ConsumerGroup, memberId: string, request: JoinGroupRequest): number {
  const { broker } = group.shard;
  if (!policyAllows(broker, 'upgrade') && !policyAllows(broker, 'downgrade'))
    return ErrorCode.INCONSISTENT_GROUP_PROTOCOL;
  if (noRoomFor(group, memberId, request.groupInstanceId)) return ErrorCode.GROUP_MAX_SIZE_REACHED;
  const isShared = ({ name }: { name: string }): boolean =>
    group.memberIds.every((id) => protocolsOf(group, id)?.some((other) => other.name === name) ?? true);
  if (request.protocolType !== CONSUMER_PROTOCOL || !request.protocols.some(isShared))
    return ErrorCode.INCONSISTENT_GROUP_PROTOCOL;
  const known = request.memberId !== '' && request.groupInstanceId !== null;
  const member = known ? group.find(memberId, request.groupInstanceId) : undefined;
  return member instanceof KafkaError ? member.code : ErrorCode.NONE;
}

/** The join reports what the member owns, which is how a classic member acknowledges a revocation. */
export function joinAsClassic(group: ConsumerGroup, terms: Terms, call: JoinCall): void {
  const { request } = call;
  const { groupInstanceId: instanceId, protocols } = request;
  const { process, metadata } = group.shard.broker;
  const id = request.memberId || process.random.kafkaUuid();
  const errorCode = joinError(group, id, request);
  if (errorCode !== ErrorCode.NONE) return call.reply(joinRefusal(errorCode, ''));
  if (request.memberId === '' && instanceId === null && call.version >= 4)
    return call.reply(joinRefusal(ErrorCode.MEMBER_ID_REQUIRED, id));
  const read = classicSubscription({ instanceId, ...clientOf(call), ...terms }, protocols[0]?.metadata ?? NO_BYTES);
  if (!read) return call.reply(joinRefusal(ErrorCode.INCONSISTENT_GROUP_PROTOCOL, ''));

  const change = new Change(group);
  const { generation } = group;
  const predecessor = request.memberId === '' ? group.staticMemberId(instanceId) : undefined;
  const takesOverConsumer = predecessor !== undefined && !group.isClassic(predecessor);
  if (predecessor !== undefined) replaceMember(change, predecessor, id);
  welcome(change, id, call, request.reason);
  const resubscribed = subscribe(change, id, read.subscription);
  // Kafka starts the session only with its answer, and so never expires a new member whose join timed out.
  change.afterwards(() => group.members.get(id)?.renewSession());
  const turnsClassic = takesOverConsumer && mayDowngrade(group);
  if (!turnsClassic) updateTarget(change);
  const isStale = turnsClassic && group.assignmentEpoch < group.generation;
  if (!isStale) reconcile(change, id, new Set(keysByName(metadata, read.owned)), resubscribed);
  const generationId = group.progressOf(id).epoch;
  const by = (): ConsumerMember | undefined => group.members.get(id);
  if (turnsClassic) downgrade(change, isStale ? { trigger: 'member-replaced', by } : undefined, generation);

  change.commit((stored) => {
    if (stored !== ErrorCode.NONE) return call.reply(joinRefusal(stored, ''));
    const member = group.isLive ? by() : undefined;
    member?.rebalanceTimer.cancel();
    member?.renewSession();
    member?.syncTimer.set(member.rebalanceTimeoutMs);
    const agreed = { generationId, protocolType: CONSUMER_PROTOCOL, protocolName: protocols[0]?.name ?? null };
    call.reply({ ...joinRefusal(ErrorCode.NONE, id), ...agreed });
  });
}

function findClassic(group: ConsumerGroup, request: HeartbeatRequest): ConsumerMember | number {
  const member = group.find(request.memberId, request.groupInstanceId);
  if (member instanceof KafkaError) return member.code;
  if (!group.isClassic(member.id)) return ErrorCode.UNKNOWN_MEMBER_ID;
  return request.generationId === group.progressOf(member.id).epoch ? member : ErrorCode.ILLEGAL_GENERATION;
}

function askToRejoin(group: ConsumerGroup, member: ConsumerMember): number {
  const { sim, world } = group.shard.broker;
  sim.cause = world.groupWatch.consumer.reasonToMove(group, member);
  if (!member.rebalanceTimer.running) member.rebalanceTimer.set(member.rebalanceTimeoutMs);
  return ErrorCode.REBALANCE_IN_PROGRESS;
}

export function syncAsClassic(group: ConsumerGroup, call: Call<SyncGroupRequest, SyncGroupResponse>): void {
  const { protocolType, protocolName } = call.request;
  const member = findClassic(group, call.request);
  if (typeof member === 'number') return call.reply(syncRefusal(member));
  const { name, metadata = NO_BYTES } = protocolsOf(group, member.id)?.[0] ?? {};
  if ((protocolType ?? CONSUMER_PROTOCOL) !== CONSUMER_PROTOCOL || (protocolName ?? name) !== name)
    return call.reply(syncRefusal(ErrorCode.INCONSISTENT_GROUP_PROTOCOL));
  const { epoch, state, assigned } = group.progressOf(member.id);
  if (epoch < group.assignmentEpoch && state !== 'UNREVOKED_PARTITIONS')
    return call.reply(syncRefusal(askToRejoin(group, member)));

  group.shard.broker.world.groupWatch.memberSynced(group, member, epoch);
  const assignment = assignmentBytes(group, assigned.keys(), metadata);
  group.shard.whenStored((errorCode) => {
    if (errorCode !== ErrorCode.NONE) return call.reply(syncRefusal(errorCode));
    member.syncTimer.cancel();
    if (group.isLive && group.members.get(member.id) === member) member.renewSession();
    call.reply({ errorCode, protocolType, protocolName, assignment });
  });
}

/** Gives the error code. It is asked to rejoin whenever a join would take it a step further. */
export function heartbeatAsClassic(group: ConsumerGroup, request: HeartbeatRequest): number {
  const member = findClassic(group, request);
  if (typeof member === 'number') return member;
  member.renewSession();
  group.shard.broker.world.groupWatch.count(group, member, 'heartbeat');
  const { epoch, state, assigned } = group.progressOf(member.id);
  const isAllReleased = (): boolean =>
    [...group.targetOf(member.id)].every((key) => assigned.has(key) || !group.tables.isHeld(key));
  const canMove = state === 'UNREVOKED_PARTITIONS' || (state === 'UNRELEASED_PARTITIONS' && isAllReleased());
  return canMove || epoch < group.assignmentEpoch ? askToRejoin(group, member) : ErrorCode.NONE;
}
