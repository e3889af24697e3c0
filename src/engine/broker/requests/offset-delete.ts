import { Api, ErrorCode } from '../../../protocol';
import { CONSUMER_PROTOCOL } from '../../group/consumer-protocol';
import type { Commit } from '../../group/offsets';
import { LATER, defineHandler } from '../handler';

/** OffsetDelete (key 47): deletes a group's offsets for topics that none of its members subscribes to. */
export const offsetDelete = defineHandler({
  api: Api.OffsetDelete,
  handle(request, { groups, metadata }, call) {
    const shard = groups.shardFor(request.groupId);
    if (typeof shard === 'number') return { errorCode: shard, topics: [] };
    const group = shard.groups.get(request.groupId);
    if (!group) return { errorCode: ErrorCode.GROUP_ID_NOT_FOUND, topics: [] };
    const isEmpty = group.state === 'Empty';
    if (!isEmpty && group.protocolType !== CONSUMER_PROTOCOL)
      return { errorCode: ErrorCode.NON_EMPTY_GROUP, topics: [] };

    const subscribed = group.subscriptions();
    const doomed: (Commit | undefined)[] = [];
    const deleteOne = (topic: string, index: number): number => {
      if (!metadata.partition(topic, index)) return ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
      if (!isEmpty && subscribed?.has(topic) !== false) return ErrorCode.GROUP_SUBSCRIBED_TO_TOPIC;
      doomed.push(group.offsets.committed.get(topic, index));
      return ErrorCode.NONE;
    };
    const topics = request.topics.map(({ name, partitions }) => ({
      name,
      partitions: partitions.map(({ partitionIndex }) => ({
        partitionIndex,
        errorCode: deleteOne(name, partitionIndex),
      })),
    }));
    const commits = doomed.filter((commit) => commit !== undefined);
    if (doomed.length > 0) shard.deleteOffsets(group, commits, !shard.isKafka4);
    shard.whenStored((errorCode) => call.reply({ errorCode, topics: errorCode === ErrorCode.NONE ? topics : [] }));
    return LATER;
  },
});
