import { compareText, type TopicPartition } from '../topic-partition';

/** A member, as the group's leader reads it from the JoinGroup response. */
export interface Subscriber {
  readonly memberId: string;
  readonly instanceId: string | null;
  readonly topics: readonly string[];
  readonly userData: Uint8Array | null;
  readonly owned: readonly TopicPartition[];
  /** −1 if it has none. */
  readonly generation: number;
}

/** Each subscribed topic that exists, with its number of partitions. */
export type PartitionCounts = ReadonlyMap<string, number>;

/** Each member's partitions, by member id. */
export type Shares = Map<string, TopicPartition[]>;

/** What a member was last given by this assignor. */
export interface LastShare {
  readonly partitions: readonly TopicPartition[];
  readonly generation: number;
}

export interface Assignor {
  /** The protocol name in JoinGroup. */
  readonly name: string;
  /** Whether members may keep their partitions while the group rebalances. */
  readonly cooperative: boolean;
  /** Whether the leader deals out its own topics, and members drop what they do not subscribe to. */
  readonly ignoresSubscriptions?: true;
  userData(last: LastShare | undefined): Uint8Array | null;
  assign(counts: PartitionCounts, members: readonly Subscriber[]): Shares;
}

export const emptyShares = (members: readonly Subscriber[]): Shares =>
  new Map(members.map(({ memberId }) => [memberId, []]));

/** Static members come first, by instance id, which outlasts their restarts; then the others, by member id. */
export function inMemberOrder(members: readonly Subscriber[]): Subscriber[] {
  return members.toSorted(
    (a, b) =>
      Number(a.instanceId === null) - Number(b.instanceId === null) ||
      compareText(a.instanceId ?? a.memberId, b.instanceId ?? b.memberId),
  );
}

/** For a library that pays no heed to instance ids when it puts the members in order. */
export const byMemberIdOnly = (assignor: Assignor): Assignor => ({
  ...assignor,
  assign: (counts, members) =>
    assignor.assign(
      counts,
      members.map((member) => ({ ...member, instanceId: null })),
    ),
});

/** Each topic's partitions, with the topics in name order. */
export function partitionsByTopic(counts: PartitionCounts): Map<string, TopicPartition[]> {
  return new Map(
    [...counts]
      .sort(([a], [b]) => compareText(a, b))
      .map(([topic, length]) => [topic, Array.from({ length }, (_, partition) => ({ topic, partition }))]),
  );
}

/** Each topic's subscribers, in the order given. */
export function subscribersByTopic<Member extends { topics: readonly string[] }>(
  topics: Iterable<string>,
  members: readonly Member[],
): Map<string, Member[]> {
  const subscribers = new Map<string, Member[]>(Array.from(topics, (topic) => [topic, []]));
  for (const member of members) for (const topic of new Set(member.topics)) subscribers.get(topic)?.push(member);
  return subscribers;
}
