import { isInternalTopic } from '../../../model/names';
import {
  Api,
  ErrorCode,
  ZERO_UUID,
  type DescribeTopicPartitionsResponsePartition as Described,
  type DescribeTopicPartitionsResponseTopic as Topic,
} from '../../../protocol';
import { authorizedOperations, handlersOf } from '../../broker/handler';
import { invalidTopicName } from '../../broker/topic-rules';
import type { PartitionImage } from '../image';
import type { KraftBroker } from './broker';

const topicResult = (name: string, errorCode: number, topicId = ZERO_UUID, partitions: Described[] = []): Topic => ({
  errorCode,
  name,
  topicId,
  isInternal: isInternalTopic(name),
  partitions,
  topicAuthorizedOperations: authorizedOperations('topic', errorCode !== ErrorCode.INVALID_REQUEST),
});

/** DescribeTopicPartitions (key 75): like Metadata, but in pages, and with the eligible leader replicas. */
export const describeTopicPartitions = handlersOf<KraftBroker>()({
  api: Api.DescribeTopicPartitions,
  handle({ topics: asked, responsePartitionLimit, cursor }, broker) {
    const { image } = broker.replica;
    const all = new Set(asked.length > 0 ? asked.map(({ name }) => name) : image.topics.keys());
    if (cursor && (cursor.partitionIndex < 0 || (asked.length > 0 && !all.has(cursor.topicName))))
      return { topics: asked.map(({ name }) => topicResult(name, ErrorCode.INVALID_REQUEST)), nextCursor: null };

    let room = Math.max(
      1,
      Math.min(responsePartitionLimit, broker.config.settings['max.request.partition.size.limit']),
    );
    const topics: Topic[] = [];
    for (const name of [...all].filter((each) => each >= (cursor?.topicName ?? '')).sort()) {
      if (room === 0) return { topics, nextCursor: { topicName: name, partitionIndex: 0 } };
      const topic = image.topics.get(name);
      if (!topic) {
        topics.push(topicResult(name, invalidTopicName(name)?.code ?? ErrorCode.UNKNOWN_TOPIC_OR_PARTITION));
        continue;
      }
      const first = name === cursor?.topicName ? cursor.partitionIndex : 0;
      const page = topic.partitions.slice(first, first + room).map((partition) => describe(broker, partition));
      topics.push(topicResult(name, ErrorCode.NONE, topic.id, page));
      if (first + room < topic.partitions.length)
        return { topics, nextCursor: { topicName: name, partitionIndex: first + room } };
      room -= page.length;
    }
    return { topics, nextCursor: null };
  },
});

function describe({ metadata }: KraftBroker, partition: PartitionImage): Described {
  const { index, leader, leaderEpoch, replicas, isr, eligibleLeaderReplicas, lastKnownElr } = partition;
  return {
    errorCode: ErrorCode.NONE,
    partitionIndex: index,
    leaderId: metadata.isAlive(leader) ? leader : -1,
    leaderEpoch,
    replicaNodes: replicas,
    isrNodes: isr,
    eligibleLeaderReplicas,
    lastKnownElr,
    offlineReplicas: replicas.filter((id) => !metadata.isAlive(id)),
  };
}
