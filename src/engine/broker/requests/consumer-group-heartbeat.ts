import { AWAY_EPOCH } from '../../../model/consumer-protocol';
import {
  Api,
  ErrorCode,
  type ConsumerGroupHeartbeatRequest as Request,
  type ConsumerGroupHeartbeatResponse as Response,
} from '../../../protocol';
import { Change } from '../../group/consumer/change';
import { reconcile, updateTarget } from '../../group/consumer/epochs';
import { ConsumerGroup } from '../../group/consumer/group';
import { epochError, requestError } from '../../group/consumer/heartbeat-checks';
import { distinctTopics, noRoomFor, replaceMember, subscribe, welcome } from '../../group/consumer/joining';
import { upgrade } from '../../group/consumer/migration';
import { toKeys, toTopics } from '../../group/consumer/partitions';
import { patternError } from '../../group/consumer/patterns';
import { sameHeld } from '../../group/consumer/reconcile';
import { removeMembers } from '../../group/consumer/removal';
import { NO_PARTITIONS } from '../../group/consumer/tables';
import { clientOf } from '../../group/member';
import type { Shard } from '../../group/shard';
import { KafkaError } from '../../kafka-error';
import type { Call } from '../../sim/call';
import { LATER, defineHandler } from '../handler';

const JOIN_EPOCH = 0;

const NOTHING: Response = {
  errorCode: ErrorCode.NONE,
  errorMessage: null,
  memberId: null,
  memberEpoch: 0,
  heartbeatIntervalMs: 0,
  assignment: null,
};

const refusal = ({ code, message }: KafkaError): Response => ({ ...NOTHING, errorCode: code, errorMessage: message });

/**
 * ConsumerGroupHeartbeat (key 68): with epoch 0 a member joins, with −1 it leaves, and with −2 a static one leaves for
 * a while. Any other keeps it alive and takes it a step towards its target. A field that is null is as it was before.
 */
export const consumerGroupHeartbeat = defineHandler({
  api: Api.ConsumerGroupHeartbeat,
  handle(request, broker, call) {
    const invalid = requestError(broker, request, call.version);
    if (invalid) return refusal(invalid);
    const shard = broker.groups.shardFor(request.groupId);
    if (typeof shard === 'number') return refusal(new KafkaError(shard));
    const change = begin(shard, request);
    if (change instanceof KafkaError) return refusal(change);
    const response = request.memberEpoch < 0 ? leave(change, request) : beat(change, call);
    if (response instanceof KafkaError) {
      change.abandon();
      return refusal(response);
    }
    change.commit((errorCode) => call.reply(errorCode === ErrorCode.NONE ? response : { ...NOTHING, errorCode }));
    return LATER;
  },
});

function begin(shard: Shard, { groupId, memberEpoch }: Request): Change | KafkaError {
  const known = shard.groups.get(groupId);
  if (known instanceof ConsumerGroup) return new Change(known);
  if (memberEpoch !== JOIN_EPOCH) {
    const absent = `${memberEpoch < 0 ? 'Group' : 'Consumer group'} ${groupId} not found.`;
    return new KafkaError(ErrorCode.GROUP_ID_NOT_FOUND, known ? `Group ${groupId} is not a consumer group.` : absent);
  }
  if (known) return upgrade(known);
  const change = new Change(new ConsumerGroup(groupId, shard));
  change.afterwards(() => shard.add(change.group));
  return change;
}

function beat(change: Change, call: Call<Request, Response>): Response | KafkaError {
  const { group } = change;
  const { request } = call;
  const { process, config, world } = group.shard.broker;
  const { memberEpoch, topicPartitions, rebalanceTimeoutMs, subscribedTopicNames, subscribedTopicRegex } = request;
  // From version 1 on, the client makes up its own id.
  const id = request.memberId || process.random.kafkaUuid();
  const owned = topicPartitions && new Set(toKeys(topicPartitions));
  const error =
    noRoomFor(group, id, request.instanceId) ??
    (memberEpoch === JOIN_EPOCH ? join(change, id, call) : epochError(group, request, owned)) ??
    (subscribedTopicRegex ? patternError(subscribedTopicRegex) : undefined);
  if (error) return error;

  const known = group.subscriptionOf(id);
  const { assigned } = group.progressOf(id);
  const resubscribed = subscribe(change, id, {
    ...clientOf(call),
    instanceId: request.instanceId ?? known.instanceId,
    rackId: request.rackId ?? known.rackId,
    rebalanceTimeoutMs: rebalanceTimeoutMs === -1 ? known.rebalanceTimeoutMs : rebalanceTimeoutMs,
    serverAssignor: request.serverAssignor ?? known.serverAssignor,
    subscribedTopicNames: subscribedTopicNames ? distinctTopics(subscribedTopicNames) : known.subscribedTopicNames,
    subscribedTopicRegex: subscribedTopicRegex ?? known.subscribedTopicRegex,
    classicMemberMetadata: null,
  });
  updateTarget(change);
  reconcile(change, id, owned, resubscribed);
  change.afterwards(() => {
    const member = group.members.get(id);
    member?.renewSession();
    if (member) world.groupWatch.count(group, member, 'heartbeat');
  });

  // A member that may have missed a response sends every field, and is told its assignment again.
  const isFull = rebalanceTimeoutMs !== -1 && (subscribedTopicNames ?? subscribedTopicRegex ?? null) !== null && owned;
  const now = group.progressOf(id);
  return {
    ...NOTHING,
    memberId: id,
    memberEpoch: now.epoch,
    heartbeatIntervalMs: config.settings['group.consumer.heartbeat.interval.ms'],
    assignment: isFull || !sameHeld(assigned, now.assigned) ? { topicPartitions: toTopics(now.assigned.keys()) } : null,
  };
}

/** Unlike in a classic group, a static member that is still there keeps its place, and the newcomer is refused. */
function join(change: Change, id: string, call: Call<Request, Response>): KafkaError | undefined {
  const { group } = change;
  const { instanceId } = call.request;
  const holder = group.staticMemberId(instanceId);
  if (holder !== undefined && !group.isClassic(holder) && group.progressOf(holder).epoch !== AWAY_EPOCH) {
    const message = `Static member ${id} with instance id ${instanceId ?? ''} cannot join the group because the instance id is owned by ${holder} member.`;
    return new KafkaError(ErrorCode.UNRELEASED_INSTANCE_ID, message);
  }
  if (holder !== undefined) replaceMember(change, holder, id);
  welcome(change, id, call, null);
  return undefined;
}

function leave(change: Change, { memberId, instanceId, memberEpoch }: Request): Response | KafkaError {
  const { group } = change;
  const watch = group.shard.broker.world.groupWatch;
  const member = group.find(memberId, instanceId);
  if (member instanceof KafkaError) return member;
  if (memberEpoch === AWAY_EPOCH) {
    const progress = group.progressOf(memberId);
    // Its successor starts at epoch 0, and counts as having held these since then.
    const assigned = new Map([...progress.assigned.keys()].map((key) => [key, JOIN_EPOCH]));
    change.put('progress', memberId, { ...progress, epoch: AWAY_EPOCH, assigned, revoking: NO_PARTITIONS });
    change.afterwards(() => {
      member.rebalanceTimer.cancel();
      watch.consumer.wentAway(group, member, progress.revoking.keys());
    });
  } else
    removeMembers(change, [
      { member, why: watch.followsPollTimeout ? 'poll-timeout' : 'member-left', timeoutMs: null },
    ]);
  return { ...NOTHING, memberId, memberEpoch };
}
