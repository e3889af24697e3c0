import { offsetsPartitionFor } from '../../model/group-hash';
import { OFFSETS_TOPIC } from '../../model/names';
import { stateMap, type GroupState, type MemberState } from '../../model/state';
import { resolveSettings } from '../../settings';
import { groupBy } from '../collections';
import { readAssignment, subscribedTopics } from '../group/consumer-protocol';
import type { Member } from '../group/member';
import type { Commit } from '../group/offsets';
import type { WatchedGroup } from '../group/watch';
import type { Nodes } from '../nodes';

/** Where the brokers look for a group, whether it exists or not. */
export function offsetsPartitionOf({ brokers, config }: Nodes, groupId: string): number {
  const counts = [...brokers.values()].map(({ program }) => program?.groups.shards.partitionCount ?? 0);
  return offsetsPartitionFor(
    groupId,
    counts.find((count) => count > 0) ?? resolveSettings('broker', config)['offsets.topic.num.partitions'],
  );
}

export function groupState(nodes: Nodes, { group, rebalances }: WatchedGroup): GroupState {
  const { groupWatch } = nodes;
  const offsetsPartition = group.shard.partition.index;
  const leader = nodes.leadership(OFFSETS_TOPIC, offsetsPartition)?.leader ?? -1;
  const commits = [...groupBy(group.offsets.committed.all(), ({ topic }) => topic)];
  const perPartition = (figure: (commit: Commit) => number): GroupState['committed'] =>
    stateMap(
      commits.map(([topic, each]) => [topic, stateMap(each.map((commit) => [commit.partition, figure(commit)]))]),
    );
  return {
    offsetsPartition,
    coordinator: leader < 0 ? null : leader,
    state: group.state,
    generation: group.generation,
    leader: groupWatch.leaderKey(group),
    assignor: group.protocolName,
    members: stateMap(
      group.all.map((member) => [groupWatch.label(member).key, memberState(member, groupWatch.label(member).node)]),
    ),
    committed: perPartition(({ value }) => value.offset),
    lag: perPartition(({ topic, partition, value }) =>
      Math.max(0, (nodes.leadingLog(topic, partition)?.highWatermark ?? 0) - value.offset),
    ),
    rebalances: rebalances.map((rebalance) => ({ ...rebalance })),
  };
}

function memberState(member: Member, node: string): MemberState {
  const [protocol] = member.protocols;
  return {
    memberId: member.id,
    node,
    instanceId: member.instanceId,
    subscription: (protocol && subscribedTopics(protocol.metadata)) ?? [],
    assignment: readAssignment(member.assignment),
    held: member.heldJoin ? 'JoinGroup' : member.heldSync ? 'SyncGroup' : null,
    sessionTimeoutMs: member.sessionTimeoutMs,
    rebalanceTimeoutMs: member.rebalanceTimeoutMs,
  };
}
