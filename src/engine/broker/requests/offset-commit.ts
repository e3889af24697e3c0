import { Api, ErrorCode, type OffsetCommitRequest } from '../../../protocol';
import type { Group } from '../../group/group';
import type { Commit } from '../../group/offsets';
import type { Broker } from '../broker';
import { LATER, defineHandler } from '../handler';

/**
 * OffsetCommit (key 8). Whether the member owns the partition is never checked. Version 0 wrote to ZooKeeper, and is
 * left out.
 */
export const offsetCommit = defineHandler({
  api: Api.OffsetCommit,
  minVersion: 1,
  handle(request, broker, call) {
    const { metadata, config, sim } = broker;
    const accepted = new Map<{ errorCode: number }, Commit>();
    const known: { errorCode: number }[] = [];
    const topics = request.topics.map(({ name: topic, partitions }) => ({
      name: topic,
      partitions: partitions.map(({ partitionIndex: partition, ...given }) => {
        const answer = { partitionIndex: partition, errorCode: ErrorCode.UNKNOWN_TOPIC_OR_PARTITION as number };
        if (!metadata.partition(topic, partition)) return answer;
        known.push(answer);
        answer.errorCode = ErrorCode.OFFSET_METADATA_TOO_LARGE;
        const value = {
          offset: given.committedOffset,
          leaderEpoch: given.committedLeaderEpoch,
          metadata: given.committedMetadata ?? '',
          commitTimestamp: given.commitTimestamp === -1 ? sim.timestampMs : given.commitTimestamp,
          expireTimestamp: request.retentionTimeMs === -1 ? -1 : sim.timestampMs + request.retentionTimeMs,
        };
        if (value.metadata.length <= config.settings['offset.metadata.max.bytes'])
          accepted.set(answer, { topic, partition, value });
        return answer;
      }),
    }));
    if (known.length === 0) return { topics };

    const group = committingGroup(broker, request);
    if (typeof group === 'number') for (const answer of known) answer.errorCode = group;
    if (typeof group === 'number' || accepted.size === 0) return { topics };
    if (call.connection.options.real) broker.world.ledger.sawRealMember(group.id);
    group.shard.storeOffsets(group, [...accepted.values()], (errorCode) => {
      for (const answer of accepted.keys()) answer.errorCode = errorCode;
      call.reply({ topics });
    });
    return LATER;
  },
});

/** The group, if the sender may commit for it; otherwise the error code. */
function committingGroup({ groups, world }: Broker, request: OffsetCommitRequest): Group | number {
  const { groupId, memberId, groupInstanceId, generationIdOrMemberEpoch: generation } = request;
  const shard = groups.shardFor(groupId, true);
  if (typeof shard === 'number') return shard;
  // Without a generation it is an admin, or a consumer that assigns itself: either needs the group to be empty.
  const group = shard.groups.get(groupId) ?? (generation < 0 ? shard.create(groupId) : undefined);
  if (!group) return ErrorCode.ILLEGAL_GENERATION;
  if (generation < 0 && group.state === 'Empty') return group;

  const member = group.find(memberId, groupInstanceId, generation);
  if (typeof member === 'number') return member;
  // While a rebalance is prepared, members commit before they rejoin. After that they have no assignment yet.
  if (group.state === 'CompletingRebalance') return ErrorCode.REBALANCE_IN_PROGRESS;
  group.rebalancer.renewSession(member);
  world.groupWatch.count(group, member, 'commit');
  return group;
}
