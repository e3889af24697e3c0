// All that lasts of a consumer group: a table for each kind of its records, with the last value of each key.
import type { MemberStateName } from '../../../model/consumer-protocol';
import type {
  ConsumerGroupMemberMetadataValue,
  ConsumerGroupMetadataValue,
  ConsumerGroupRegularExpressionValue,
  ConsumerGroupTargetAssignmentMetadataValue,
} from '../../../protocol';
import type { PartitionKey } from './partitions';

/** What a member says about itself. */
export type Subscription = ConsumerGroupMemberMetadataValue;

/** Partitions, each with the epoch in which its member was given it. */
export type Held = ReadonlyMap<PartitionKey, number>;

/** How far a member has come. */
export interface Progress {
  readonly epoch: number;
  readonly previousEpoch: number;
  readonly state: MemberStateName;
  readonly assigned: Held;
  readonly revoking: Held;
}

export interface Values {
  group: ConsumerGroupMetadataValue;
  assignment: ConsumerGroupTargetAssignmentMetadataValue;
  subscription: Subscription;
  target: ReadonlySet<PartitionKey>;
  progress: Progress;
  pattern: ConsumerGroupRegularExpressionValue;
}

export type Kind = keyof Values;

/** `name` is a member id or a pattern, and `WHOLE_GROUP` in the two tables with one row. No value is a tombstone. */
export interface Row<K extends Kind = Kind> {
  kind: K;
  name: string;
  value: Values[K] | undefined;
}

export const WHOLE_GROUP = '';

export const NO_PARTITIONS: Held = new Map();

export const ownedIn = ({ assigned, revoking }: Progress): PartitionKey[] => [...assigned.keys(), ...revoking.keys()];

export class Tables {
  /** In the order in which Kafka deletes them. */
  readonly rows: { readonly [K in Kind]: Map<string, Values[K]> } = {
    progress: new Map(),
    target: new Map(),
    assignment: new Map(),
    subscription: new Map(),
    pattern: new Map(),
    group: new Map(),
  };
  /** For each partition, how many members hold it. Only halfway through a compacted log can that be more than one. */
  private readonly holders = new Map<PartitionKey, number>();
  private topics: ReadonlySet<string> | undefined;
  private patterns: ReadonlySet<string> | undefined;

  get isEmpty(): boolean {
    return Object.values(this.rows).every(({ size }) => size === 0);
  }

  /** The names of all topics that a member subscribes to, or that a pattern matched. */
  get subscribedTopics(): ReadonlySet<string> {
    const { subscription, pattern } = this.rows;
    return (this.topics ??= new Set(
      [
        ...[...subscription.values()].flatMap(({ subscribedTopicNames }) => subscribedTopicNames),
        ...[...pattern.values()].flatMap(({ topics }) => topics),
      ].sort(),
    ));
  }

  /** The patterns that members have, resolved or not. */
  get subscribedPatterns(): ReadonlySet<string> {
    return (this.patterns ??= new Set(
      [...this.rows.subscription.values()].flatMap(({ subscribedTopicRegex: pattern }) => (pattern ? [pattern] : [])),
    ));
  }

  /** Whether a member has the partition, or has yet to give it up. */
  isHeld(key: PartitionKey): boolean {
    return this.holders.has(key);
  }

  /** Gives the row that would undo it. */
  apply<K extends Kind>({ kind, name, value }: Row<K>): Row<K> {
    const table: Map<string, Values[K]> = this.rows[kind];
    const previous = table.get(name);
    if (kind === 'progress') this.count(name, -1);
    if (value) table.set(name, value);
    else table.delete(name);
    if (kind === 'progress') this.count(name, 1);
    if (kind === 'subscription' || kind === 'pattern') this.topics = this.patterns = undefined;
    return { kind, name, value: previous };
  }

  /** The rows that delete the group. */
  tombstones(): Row[] {
    return Object.entries(this.rows).flatMap(([kind, table]) =>
      [...table.keys()].map((name) => ({ kind: kind as Kind, name, value: undefined })),
    );
  }

  private count(memberId: string, by: number): void {
    const progress = this.rows.progress.get(memberId);
    for (const key of progress ? ownedIn(progress) : []) {
      const holders = (this.holders.get(key) ?? 0) + by;
      if (holders > 0) this.holders.set(key, holders);
      else this.holders.delete(key);
    }
  }
}
