// What makes a coordinator turn a ConsumerGroupHeartbeat down. The messages are Kafka's.
import { AWAY_EPOCH } from '../../../model/consumer-protocol';
import { ErrorCode, type ConsumerGroupHeartbeatRequest as Request } from '../../../protocol';
import type { Broker } from '../../broker/broker';
import { KafkaError } from '../../kafka-error';
import { offeredAssignors } from './assignors';
import type { ConsumerGroup } from './group';
import type { Owned } from './reconcile';

/** Kafka 3.9 with ZooKeeper knows the protocol's requests, and refuses them. */
export const servesConsumerProtocol = ({ world, config }: Broker): boolean =>
  world.mode === 'kraft' && config.settings['group.coordinator.rebalance.protocols'].includes('consumer');

function flawOf(request: Request, version: number): string | undefined {
  const { memberEpoch: epoch, memberId, groupId, instanceId, rackId } = request;
  const needsId = version >= 1 || epoch > 0 || epoch === -1;
  const names = { MemberId: needsId ? memberId : null, GroupId: groupId, InstanceId: instanceId, RackId: rackId };
  const [blank] = Object.entries(names).find(([, value]) => value?.trim() === '') ?? [];
  if (blank) return `${blank} can't be empty.`;
  if (epoch < AWAY_EPOCH) return 'MemberEpoch is invalid.';
  if (epoch === AWAY_EPOCH && instanceId === null) return "InstanceId can't be null.";
  if (epoch !== 0) return undefined;
  if (request.rebalanceTimeoutMs === -1) return 'RebalanceTimeoutMs must be provided in first request.';
  if (request.topicPartitions?.length !== 0) return 'TopicPartitions must be empty when (re-)joining.';
  if ((request.subscribedTopicNames ?? request.subscribedTopicRegex ?? null) !== null) return undefined;
  return 'Either SubscribedTopicNames or SubscribedTopicRegex must be non-null when (re-)joining.';
}

/** What is wrong with it whatever the state of the group. */
export function requestError(broker: Broker, request: Request, version: number): KafkaError | undefined {
  if (!servesConsumerProtocol(broker)) return new KafkaError(ErrorCode.UNSUPPORTED_VERSION);
  const flaw = flawOf(request, version);
  if (flaw) return new KafkaError(ErrorCode.INVALID_REQUEST, flaw);
  const { serverAssignor } = request;
  if (serverAssignor === null) return undefined;
  const offered: string[] = offeredAssignors(broker);
  if (offered.includes(serverAssignor)) return undefined;
  const message = `ServerAssignor ${serverAssignor} is not supported. Supported assignors: ${offered.join(', ')}.`;
  return new KafkaError(ErrorCode.UNSUPPORTED_ASSIGNOR, message);
}

/** The epoch before the member's own passes if it claims nothing else: the last response may have been lost. */
export function epochError(group: ConsumerGroup, request: Request, owned: Owned): KafkaError | undefined {
  const { memberId, memberEpoch: given } = request;
  const member = group.find(memberId, request.instanceId);
  if (member instanceof KafkaError) return member;
  const { epoch, previousEpoch, assigned } = group.progressOf(memberId);
  if (given === epoch) return undefined;
  if (given < epoch && given === previousEpoch && owned && [...owned].every((key) => assigned.has(key)))
    return undefined;
  group.shard.broker.world.groupWatch.blame(group, memberId);
  return new KafkaError(
    ErrorCode.FENCED_MEMBER_EPOCH,
    `The consumer group member has a ${given > epoch ? 'greater' : 'smaller'} member epoch (${given}) than the one known by the group coordinator (${epoch}). The member must abandon all its partitions and rejoin.`,
  );
}
