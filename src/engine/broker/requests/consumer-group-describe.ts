import {
  Api,
  ErrorCode,
  type ConsumerGroupDescribeResponseDescribedGroup as Described,
  type ConsumerGroupDescribeResponseMember,
} from '../../../protocol';
import { ConsumerGroup } from '../../group/consumer/group';
import { servesConsumerProtocol } from '../../group/consumer/heartbeat-checks';
import { toNamedTopics } from '../../group/consumer/partitions';
import { ownedIn } from '../../group/consumer/tables';
import type { Broker } from '../broker';
import { authorizedOperations, defineHandler } from '../handler';

/** ConsumerGroupDescribe (key 69). A classic group is not found, which makes a client try DescribeGroups. */
export const consumerGroupDescribe = defineHandler({
  api: Api.ConsumerGroupDescribe,
  handle: ({ groupIds, includeAuthorizedOperations }, broker) => ({
    // Kafka answers for an empty id first, as no coordinator is asked about it.
    groups: groupIds
      .toSorted((a, b) => Number(a !== '') - Number(b !== ''))
      .map((groupId) => {
        const described = describe(broker, groupId);
        const asked = includeAuthorizedOperations && described.errorCode === ErrorCode.NONE;
        return {
          ...described,
          authorizedOperations: authorizedOperations(
            broker.world.mode === 'kraft' ? 'groupWithConfigs' : 'group',
            asked,
          ),
        };
      }),
  }),
});

function describe(broker: Broker, groupId: string): Omit<Described, 'authorizedOperations'> {
  const blank = { groupId, errorMessage: null, groupState: '', groupEpoch: 0, assignmentEpoch: 0, assignorName: '' };
  const shard = servesConsumerProtocol(broker) ? broker.groups.shardFor(groupId) : ErrorCode.UNSUPPORTED_VERSION;
  if (typeof shard === 'number') return { ...blank, errorCode: shard, members: [] };
  const group = shard.groups.get(groupId);
  if (!(group instanceof ConsumerGroup)) {
    const errorMessage = `Group ${groupId} ${group ? 'is not a consumer group' : 'not found'}.`;
    return { ...blank, errorCode: ErrorCode.GROUP_ID_NOT_FOUND, errorMessage, members: [] };
  }
  return {
    ...blank,
    errorCode: ErrorCode.NONE,
    groupState: group.state,
    groupEpoch: group.generation,
    assignmentEpoch: group.assignmentEpoch,
    assignorName: group.assignor,
    members: group.memberIds.map((memberId) => describeMember(group, memberId)),
  };
}

function describeMember(group: ConsumerGroup, memberId: string): ConsumerGroupDescribeResponseMember {
  const { metadata } = group.shard.broker;
  const progress = group.progressOf(memberId);
  const { instanceId, rackId, clientId, clientHost, subscribedTopicNames, subscribedTopicRegex } =
    group.subscriptionOf(memberId);
  return {
    memberId,
    memberEpoch: progress.epoch,
    memberType: group.isClassic(memberId) ? 0 : 1,
    instanceId,
    rackId,
    clientId,
    clientHost,
    subscribedTopicNames,
    subscribedTopicRegex,
    assignment: { topicPartitions: toNamedTopics(metadata, ownedIn(progress)) },
    targetAssignment: { topicPartitions: toNamedTopics(metadata, group.targetOf(memberId)) },
  };
}
