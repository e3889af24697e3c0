// What rebalances cost, as the state shows it.
import { stateMap, type GroupState } from '../state';

/** Topic to partition to a figure. */
export type PerPartition = Record<string, Record<number, number>>;

/** Null stands for what cannot be known once the group has had a real member. */
export interface Cost {
  durationMs: number;
  /** How long each partition went unread, from when its reader stopped until the next one had it. */
  unread: PerPartition | null;
  /** The longest of those times. */
  unreadMs: number | null;
  /** Their sum. */
  totalUnreadMs: number | null;
  /** How many partitions went to another member. */
  moved: number;
  /** How many records were processed again. */
  reprocessed: number | null;
}

/** Of the whole run so far, including what happened outside any rebalance, such as a static member's restart. */
export interface GroupCost extends Cost {
  rebalances: number;
}

/** Where a chain of causes begins. */
export interface Root {
  /** The name of the step, such as `crash`; null where a timer or a real client began it. */
  step: string | null;
  /** The first node that the chain names. */
  node: string | null;
}

export interface RebalanceAccount {
  /** The id of its `rebalanceStarted` event. */
  event: number;
  root: Root;
  /** The member that it waited for last, once that wait is over. */
  waitedFor: string | null;
  /** Null while it runs. It may still grow, until the members have taken up their partitions and caught up. */
  cost: Cost | null;
}

export interface GroupAccount {
  cost: GroupCost;
  /** The partitions that nobody reads now, each with the time since which. Null after a real member. */
  unreadSince: PerPartition | null;
}

export type Figure = readonly [topic: string, partition: number, figure: number];

export function perPartition(figures: Iterable<Figure>): PerPartition {
  const topics: PerPartition = stateMap();
  for (const [topic, partition, figure] of figures) (topics[topic] ??= stateMap())[partition] = figure;
  return topics;
}

export const figuresOf = (topics: PerPartition): Figure[] =>
  Object.entries(topics).flatMap(([topic, partitions]) =>
    Object.entries(partitions).map(([partition, figure]): Figure => [topic, Number(partition), figure]),
  );

export function unreadCost(times: readonly Figure[] | null): Pick<Cost, 'unread' | 'unreadMs' | 'totalUnreadMs'> {
  return {
    unread: times && perPartition(times),
    unreadMs: times && times.reduce((longest, [, , ms]) => Math.max(longest, ms), 0),
    totalUnreadMs: times && times.reduce((sum, [, , ms]) => sum + ms, 0),
  };
}

/** The group's cost that much later, if nothing happens in between. No other part of its account moves with the clock. */
export function costAfter({ cost, unreadSince, rebalances }: GroupState, elapsedMs: number): GroupCost {
  const later = ([topic, partition, ms]: Figure): Figure => [
    topic,
    partition,
    unreadSince?.[topic]?.[partition] === undefined ? ms : ms + elapsedMs,
  ];
  return {
    ...cost,
    durationMs: cost.durationMs + (rebalances.at(-1)?.endMs === null ? elapsedMs : 0),
    ...unreadCost(cost.unread && figuresOf(cost.unread).map(later)),
  };
}
