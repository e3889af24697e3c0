import {
  Api,
  ErrorCode,
  type OffsetFetchRequestTopic,
  type OffsetFetchResponseGroup,
  type OffsetFetchResponsePartition,
} from '../../../protocol';
import { groupBy } from '../../collections';
import type { Offsets } from '../../group/offsets';
import type { Broker } from '../broker';
import { defineHandler } from '../handler';

type Asked = readonly OffsetFetchRequestTopic[];

const nothing = (partitionIndex: number, errorCode: number): OffsetFetchResponsePartition => ({
  partitionIndex,
  committedOffset: -1,
  committedLeaderEpoch: -1,
  metadata: '',
  errorCode,
});

/** OffsetFetch (key 9), whatever the group's state. Version 8 asks for many groups; version 0 read ZooKeeper. */
export const offsetFetch = defineHandler({
  api: Api.OffsetFetch,
  minVersion: 1,
  handle({ groupId, topics, groups, requireStable }, broker, { version }) {
    if (version >= 8) {
      return {
        topics: [],
        errorCode: ErrorCode.NONE,
        groups: groups.map((asked) => fetchGroup(broker, asked.groupId, asked.topics, requireStable)),
      };
    }
    const { errorCode, topics: found } = fetchGroup(broker, groupId, topics, requireStable);
    if (errorCode === ErrorCode.NONE || version >= 2) return { topics: found, errorCode, groups: [] };
    // Version 1 has no error code of its own, so each partition carries it.
    const refused = (topics ?? []).map(({ name, partitionIndexes }) => ({
      name,
      partitions: partitionIndexes.map((index) => nothing(index, errorCode)),
    }));
    return { topics: refused, errorCode, groups: [] };
  },
});

function allCommitted(offsets: Offsets | undefined): Asked {
  return [...groupBy(offsets?.committed.all() ?? [], ({ topic }) => topic)].map(([name, commits]) => ({
    name,
    partitionIndexes: commits.map(({ partition }) => partition),
  }));
}

function fetchGroup(
  { groups }: Broker,
  groupId: string,
  asked: Asked | null,
  requireStable: boolean,
): OffsetFetchResponseGroup {
  const shard = groups.shardFor(groupId, true);
  if (typeof shard === 'number') return { groupId, topics: [], errorCode: shard };
  const offsets = shard.groups.get(groupId)?.offsets;
  const topics = (asked ?? allCommitted(offsets)).map(({ name, partitionIndexes }) => ({
    name,
    partitions: partitionIndexes.map((partitionIndex): OffsetFetchResponsePartition => {
      if (requireStable && offsets?.isUnstable(name, partitionIndex))
        return nothing(partitionIndex, ErrorCode.UNSTABLE_OFFSET_COMMIT);
      const value = offsets?.committed.get(name, partitionIndex)?.value;
      if (!value) return nothing(partitionIndex, ErrorCode.NONE);
      return {
        partitionIndex,
        committedOffset: value.offset,
        committedLeaderEpoch: value.leaderEpoch,
        metadata: value.metadata,
        errorCode: ErrorCode.NONE,
      };
    }),
  }));
  return { groupId, topics: topics.filter(({ partitions }) => partitions.length > 0), errorCode: ErrorCode.NONE };
}
