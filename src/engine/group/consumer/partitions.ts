// The consumer protocol names topics by id. Here a partition is one string, so that sets of them are plain sets.
import { stateMap, type Assignment } from '../../../model/state';
import type { MetadataCache } from '../../broker/metadata-cache';
import { groupBy } from '../../collections';

export type PartitionKey = string;

export interface TopicPartitions {
  readonly topicId: string;
  readonly partitions: readonly number[];
}

export const partitionKey = (topicId: string, partition: number): PartitionKey => `${topicId}/${partition}`;
export const topicIdOf = (key: PartitionKey): string => key.slice(0, key.indexOf('/'));
export const numberOf = (key: PartitionKey): number => Number(key.slice(key.indexOf('/') + 1));

export const toKeys = (topics: readonly TopicPartitions[]): PartitionKey[] =>
  topics.flatMap(({ topicId, partitions }) => partitions.map((partition) => partitionKey(topicId, partition)));

export const toTopics = (keys: Iterable<PartitionKey>): TopicPartitions[] =>
  [...groupBy(keys, topicIdOf)].map(([topicId, ofTopic]) => ({
    topicId,
    partitions: ofTopic.map(numberOf).sort((a, b) => a - b),
  }));

/** Topics that the broker does not know are left out, here and in `keysByName`. */
export const toNamedTopics = (
  { topicsById }: MetadataCache,
  keys: Iterable<PartitionKey>,
): (TopicPartitions & { topicName: string })[] =>
  toTopics(keys).flatMap((topic) => {
    const topicName = topicsById.get(topic.topicId)?.name;
    return topicName === undefined ? [] : { ...topic, topicName };
  });

export const toAssignment = (metadata: MetadataCache, keys: Iterable<PartitionKey>): Assignment =>
  stateMap(toNamedTopics(metadata, keys).map(({ topicName, partitions }) => [topicName, [...partitions]]));

export const keysByName = (
  { topics }: MetadataCache,
  named: readonly { topic: string; partitions: readonly number[] }[],
): PartitionKey[] =>
  named.flatMap(({ topic, partitions }) => {
    const topicId = topics.get(topic)?.id;
    return topicId === undefined ? [] : toKeys([{ topicId, partitions }]);
  });
