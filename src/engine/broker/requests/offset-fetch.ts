import {
  Api,
  ErrorCode,
  type OffsetFetchRequestGroup,
  type OffsetFetchRequestTopics,
  type OffsetFetchResponse,
  type OffsetFetchResponseGroup,
  type OffsetFetchResponsePartition,
} from '../../../protocol';
import { groupBy } from '../../collections';
import { fetchError } from '../../group/consumer/offset-access';
import type { Offsets } from '../../group/offsets';
import { all, until, type Flow } from '../../sim/flow';
import type { Broker } from '../broker';
import { defineHandler } from '../handler';

const nothing = (partitionIndex: number, errorCode: number): OffsetFetchResponsePartition => ({
  partitionIndex,
  committedOffset: -1,
  committedLeaderEpoch: -1,
  metadata: '',
  errorCode,
});

/**
 * OffsetFetch (key 9), whatever the group's state. Version 8 asks for many groups, version 9 can name a member of a
 * consumer group, and version 10 names topics by id. Version 0 read ZooKeeper.
 */
export const offsetFetch = defineHandler({
  api: Api.OffsetFetch,
  minVersion: 1,
  *handle({ groupId, topics, groups, requireStable }, broker, { version }): Flow<OffsetFetchResponse> {
    const asked = version >= 8 ? groups : [{ groupId, topics, memberId: null, memberEpoch: -1 }];
    const found = yield* all(asked.map((group) => fetchGroup(broker, group, requireStable, version >= 10)));
    const [only] = found;
    if (version >= 8 || !only) return { topics: [], errorCode: ErrorCode.NONE, groups: found };
    const { errorCode } = only;
    if (errorCode === ErrorCode.NONE || version >= 2) return { topics: only.topics, errorCode, groups: [] };
    // Version 1 has no error code of its own, so each partition carries it.
    const refused = (topics ?? []).map(({ name, partitionIndexes }) => ({
      name,
      partitions: partitionIndexes.map((index) => nothing(index, errorCode)),
    }));
    return { topics: refused, errorCode, groups: [] };
  },
});

function allCommitted({ metadata }: Broker, offsets: Offsets | undefined, byId: boolean): OffsetFetchRequestTopics[] {
  return [...groupBy(offsets?.committed.all() ?? [], ({ topic }) => topic)].flatMap(([name, commits]) => {
    const topic = { name, partitionIndexes: commits.map(({ partition }) => partition) };
    const topicId = metadata.topics.get(name)?.id;
    return !byId ? topic : topicId ? { ...topic, topicId } : [];
  });
}

function* fetchGroup(
  broker: Broker,
  { groupId, topics: asked, memberId, memberEpoch }: OffsetFetchRequestGroup,
  requireStable: boolean,
  byId: boolean,
): Flow<OffsetFetchResponseGroup> {
  const refusal = (errorCode: number): OffsetFetchResponseGroup => ({ groupId, topics: [], errorCode });
  const shard = broker.groups.shardFor(groupId, true);
  if (typeof shard === 'number') return refusal(shard);
  const group = shard.groups.get(groupId);
  let errorCode = group?.protocol === 'consumer' ? fetchError(group, memberId, memberEpoch) : ErrorCode.NONE;
  // Kafka 4 waits for a commit on its way to the ISR, where Kafka 3.9 calls the offset unstable.
  if (requireStable) errorCode ||= yield* until<number>((done) => shard.whenStored(done));
  // Older clients do not expect COORDINATOR_NOT_AVAILABLE here.
  if (errorCode === ErrorCode.COORDINATOR_NOT_AVAILABLE) return refusal(ErrorCode.NOT_COORDINATOR);
  if (errorCode !== ErrorCode.NONE) return refusal(errorCode);

  const offsets = group?.offsets;
  const read = (name: string, topicId: string | undefined, index: number): OffsetFetchResponsePartition => {
    const isUnstable = shard.isKafka4 ? offsets?.isInTransaction(name, index) : offsets?.isUnstable(name, index);
    if (requireStable && isUnstable) return nothing(index, ErrorCode.UNSTABLE_OFFSET_COMMIT);
    const value = offsets?.committed.get(name, index)?.value;
    if (!value || (topicId && value.topicId && topicId !== value.topicId)) return nothing(index, ErrorCode.NONE);
    const { offset: committedOffset, leaderEpoch: committedLeaderEpoch, metadata } = value;
    return { partitionIndex: index, committedOffset, committedLeaderEpoch, metadata, errorCode: ErrorCode.NONE };
  };
  const topics = (asked ?? allCommitted(broker, offsets, byId)).map(({ partitionIndexes, ...topic }) => {
    const name = byId ? broker.metadata.topicsById.get(topic.topicId ?? '')?.name : topic.name;
    const partitions = partitionIndexes.map((index) =>
      name === undefined ? nothing(index, ErrorCode.UNKNOWN_TOPIC_ID) : read(name, topic.topicId, index),
    );
    return { ...topic, partitions };
  });
  return { groupId, topics: topics.filter(({ partitions }) => shard.isKafka4 || partitions.length > 0), errorCode };
}
