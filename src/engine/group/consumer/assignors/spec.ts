import { partitionKey, type PartitionKey } from '../partitions';

export interface MemberSpec {
  readonly id: string;
  readonly instanceId: string | null;
  readonly topicIds: ReadonlySet<string>;
  /** Its last target, which need not be what it owns. */
  readonly target: ReadonlySet<PartitionKey>;
}

export interface TopicSpec {
  readonly id: string;
  readonly size: number;
}

/** Ties go by the order of both lists. In Kafka that is the hash order of random ids. */
export interface GroupSpec {
  readonly members: readonly MemberSpec[];
  /** Those that exist and have a subscriber. */
  readonly topics: readonly TopicSpec[];
  readonly isHomogeneous: boolean;
}

/** Gives each member's partitions, in the order of `members`. */
export type ServerAssignor = (spec: GroupSpec) => PartitionKey[][];

export const partitionsOf = ({ id, size }: TopicSpec): PartitionKey[] =>
  Array.from({ length: size }, (_, partition) => partitionKey(id, partition));

/** For each partition of the last target, the index of its member. */
export const lastOwners = (members: readonly MemberSpec[]): Map<PartitionKey, number> =>
  new Map(members.flatMap(({ target }, index) => [...target].map((key) => [key, index] as const)));
