// A live group changes its protocol: up with its first ConsumerGroupHeartbeat, down when only classic members are left.
import type { RebalanceCause } from '../../../model/state';
import { Data, ErrorCode, decodeVersioned, unlessMalformed } from '../../../protocol';
import type { Broker } from '../../broker/broker';
import { KafkaError } from '../../kafka-error';
import { CONSUMER_PROTOCOL } from '../consumer-protocol';
import { Group } from '../group';
import { metadataFor, type Member } from '../member';
import { groupEntry, groupTombstone } from '../records';
import { Change } from './change';
import { assignmentBytes, classicSubscription } from './classic-bytes';
import { ConsumerGroup } from './group';
import type { ConsumerMember } from './member';
import { keysByName } from './partitions';
import { tombstonesOf } from './records';
import { NO_PARTITIONS, WHOLE_GROUP } from './tables';

export function policyAllows({ config }: Broker, direction: 'upgrade' | 'downgrade'): boolean {
  const policy = config.settings['group.consumer.migration.policy'].toLowerCase();
  return policy === direction || policy === 'bidirectional';
}

/** Starts the change that puts a consumer group in a classic one's place. Its members keep what they have. */
export function upgrade(classic: Group): Change | KafkaError {
  const { id, shard, generation } = classic;
  const group = new ConsumerGroup(id, shard, classic.offsets);
  const change = new Change(group);
  change.append([groupTombstone(id)]);
  if (classic.state !== 'Empty') {
    const refusal =
      upgradeError(classic) ?? classic.all.map((member) => carryOver(change, classic, member)).find(Boolean);
    if (refusal) return refusal;
    change.put('group', WHOLE_GROUP, { epoch: generation, metadataHash: group.metadataHash });
    change.put('assignment', WHOLE_GROUP, { assignmentEpoch: generation });
  }
  change.afterwards(() => {
    for (const member of classic.all) group.enroll(member.id).renewSession();
    shard.replace(classic, group, generation);
  });
  return change;
}

const cannotUpgrade = ({ id }: Group, because: string): KafkaError =>
  new KafkaError(
    ErrorCode.GROUP_ID_NOT_FOUND,
    `Cannot upgrade classic group ${id} to consumer group because ${because}.`,
  );

function upgradeError(classic: Group): KafkaError | undefined {
  const { broker } = classic.shard;
  if (!policyAllows(broker, 'upgrade')) return cannotUpgrade(classic, 'online upgrade is disabled');
  if (classic.protocolType !== CONSUMER_PROTOCOL)
    return cannotUpgrade(classic, 'the group does not use the consumer embedded protocol');
  if (classic.members.size > broker.config.settings['group.consumer.max.size'])
    return cannotUpgrade(classic, 'the group size exceeds the consumer group maximum size');
  // Kafka sends held requests away before it reads the members, and fails on a group that has chosen no assignor yet.
  classic.rebalancer.refuseHeld(ErrorCode.REBALANCE_IN_PROGRESS);
  const isReadable = ({ protocols }: Member): boolean => protocols.some(({ name }) => name === classic.protocolName);
  return classic.all.every(isReadable) ? undefined : new KafkaError(ErrorCode.UNKNOWN_SERVER_ERROR);
}

function carryOver(change: Change, classic: Group, member: Member): KafkaError | undefined {
  const { generation, protocolName, shard } = classic;
  const assignment =
    member.assignment.length === 0
      ? { assignedPartitions: [], userData: null }
      : unlessMalformed(() => decodeVersioned(Data.ConsumerProtocolAssignment, member.assignment));
  if (assignment?.userData?.length) {
    const advice = 'Please refer to the documentation or switch to a default assignor before re-attempting the upgrade';
    return cannotUpgrade(classic, `an unsupported custom assignor is in use. ${advice}`);
  }
  const subscription = classicSubscription(member, metadataFor(member, protocolName))?.subscription;
  if (!assignment || !subscription) return cannotUpgrade(classic, 'the embedded consumer protocol is malformed');
  const keys = keysByName(shard.broker.metadata, assignment.assignedPartitions);
  change.put('subscription', member.id, subscription);
  change.put('target', member.id, new Set(keys));
  change.put('progress', member.id, {
    epoch: generation,
    previousEpoch: generation,
    state: 'STABLE',
    assigned: new Map(keys.map((key) => [key, generation])),
    revoking: NO_PARTITIONS,
  });
  return undefined;
}

export function mayDowngrade(group: ConsumerGroup): boolean {
  const { memberIds, shard } = group;
  if (memberIds.length === 0 || memberIds.length > shard.broker.config.settings['group.max.size']) return false;
  return memberIds.every((id) => group.isClassic(id)) && policyAllows(shard.broker, 'downgrade');
}

/** Puts a classic group in its place, Stable at the group epoch, in which each member has its target. */
export function downgrade(
  change: Change,
  rebalance: { trigger: RebalanceCause; by: () => ConsumerMember | undefined } | undefined,
  generation = change.group.generation,
): void {
  const { group } = change;
  const { id, shard } = group;
  const classic = new Group(id, shard, group.offsets);
  classic.generation = generation;
  classic.protocolType = CONSUMER_PROTOCOL;
  classic.enter('Stable');
  for (const memberId of group.memberIds) {
    const { instanceId, clientId, clientHost, rebalanceTimeoutMs, classicMemberMetadata } =
      group.subscriptionOf(memberId);
    const { supportedProtocols: protocols = [], sessionTimeoutMs = 0 } = classicMemberMetadata ?? {};
    const terms = { protocols, sessionTimeoutMs, rebalanceTimeoutMs };
    classic.rebalancer.admit({ id: memberId, instanceId, clientId, clientHost }, terms);
  }
  classic.protocolName = classic.vote();
  for (const member of classic.all)
    member.assignment = assignmentBytes(group, group.targetOf(member.id), metadataFor(member, classic.protocolName));

  change.afterwards(() => {
    shard.replace(group, classic, generation);
    for (const member of classic.all) classic.rebalancer.renewSession(member);
    if (rebalance) classic.rebalancer.start(rebalance.trigger, rebalance.by(), null);
  });
  change.append([...tombstonesOf(group), groupEntry(classic, ({ assignment }) => assignment)]);
}
