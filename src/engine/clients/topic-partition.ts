import { stateMap, type Assignment } from '../../model/state';
import { groupBy } from '../collections';

export interface TopicPartition {
  readonly topic: string;
  readonly partition: number;
}

export interface PartitionsOfTopic {
  readonly topic: string;
  readonly partitions: readonly number[];
}

/** Java's string order: by UTF-16 code unit. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const byTopicThenNumber = (a: TopicPartition, b: TopicPartition): number =>
  compareText(a.topic, b.topic) || a.partition - b.partition;

/** The shape of most requests: an entry per topic, in the order that the topics first appear. */
export function perTopic<T extends TopicPartition, Entry>(
  partitions: Iterable<T>,
  entry: (topic: string, partitions: T[]) => Entry,
): Entry[] {
  const entries: Entry[] = [];
  for (const [topic, ofTopic] of groupBy(partitions, ({ topic }) => topic)) entries.push(entry(topic, ofTopic));
  return entries;
}

export const nest = (partitions: Iterable<TopicPartition>): PartitionsOfTopic[] =>
  perTopic(partitions, (topic, ofTopic) => ({ topic, partitions: ofTopic.map(({ partition }) => partition) }));

export const flatten = (topics: readonly PartitionsOfTopic[]): TopicPartition[] =>
  topics.flatMap(({ topic, partitions }) => partitions.map((partition) => ({ topic, partition })));

export const toAssignment = (partitions: Iterable<TopicPartition>): Assignment =>
  stateMap(nest([...partitions].sort(byTopicThenNumber)).map(({ topic, partitions }) => [topic, [...partitions]]));
