// To a classic group its members' bytes are opaque. In a consumer group the coordinator reads and writes them itself.
import { Data, decodeVersioned, encodeVersioned, unlessMalformed } from '../../../protocol';
import { getInt16 } from '../../../protocol/bytes';
import type { Identity, Terms } from '../member';
import type { ConsumerGroup } from './group';
import { distinctTopics } from './joining';
import { toNamedTopics, type PartitionKey } from './partitions';
import type { Subscription } from './tables';

/** Undefined if `metadata` is not a consumer's. */
export function classicSubscription(
  { instanceId, clientId, clientHost, protocols, sessionTimeoutMs, rebalanceTimeoutMs }: Omit<Identity, 'id'> & Terms,
  metadata: Uint8Array,
): { subscription: Subscription; owned: readonly { topic: string; partitions: readonly number[] }[] } | undefined {
  const read = unlessMalformed(() => decodeVersioned(Data.ConsumerProtocolSubscription, metadata));
  if (!read) return undefined;
  const subscription = {
    instanceId,
    rackId: read.rackId,
    clientId,
    clientHost,
    subscribedTopicNames: distinctTopics(read.topics),
    subscribedTopicRegex: '',
    rebalanceTimeoutMs,
    serverAssignor: null,
    classicMemberMetadata: { sessionTimeoutMs, supportedProtocols: protocols },
  };
  return { subscription, owned: read.ownedPartitions };
}

/** In the version in which the member wrote its `metadata`. */
export function assignmentBytes(
  { shard }: ConsumerGroup,
  keys: Iterable<PartitionKey>,
  metadata: Uint8Array,
): Uint8Array {
  const layout = Data.ConsumerProtocolAssignment;
  const version = Math.max(0, Math.min(getInt16(metadata, 0), layout.maxVersion));
  const assignedPartitions = toNamedTopics(shard.broker.metadata, keys).map(({ topicName, partitions }) => ({
    topic: topicName,
    partitions,
  }));
  return encodeVersioned(layout, version, { assignedPartitions, userData: null });
}
