import { javaHashCode } from '../../../model/group-hash';
import { getOrCreate } from '../../collections';
import { compareText, type TopicPartition } from '../topic-partition';
import { subscribersByTopic } from './assignor';
import type { Claims, Holder } from './claims';
import { inHashOrder } from './hash-order';

/** Undoing an earlier move need not improve the balance, so the passes are counted. */
const MAX_PASSES = 1000;

const isLighter = (a: Holder, b: Holder): boolean =>
  (a.held.size - b.held.size || compareText(a.member.memberId, b.member.memberId)) < 0;

const hashOf = ({ topic, partition }: TopicPartition): number => (31 * (31 + partition) + javaHashCode(topic)) | 0;

/** The sum of the differences in load over all pairs of members. */
const imbalance = (holders: readonly Holder[]): number =>
  holders
    .map(({ held }) => held.size)
    .sort((a, b) => a - b)
    .reduce((sum, load, index) => sum + load * (2 * index - holders.length + 1), 0);

/**
 * Sticky assignment when subscriptions differ. Free partitions go to the least loaded subscriber, those with the
 * fewest subscribers first; then partitions move for as long as that evens the load.
 */
export function balanceUnequal({ partitions, holders }: Claims): void {
  const subscribers = subscribersByTopic(partitions.keys(), holders);
  const choices = (topic: string): number => subscribers.get(topic)?.length ?? 0;
  const ordered = [...partitions].sort(([a], [b]) => choices(a) - choices(b)).flatMap(([, ofTopic]) => ofTopic);
  const balancer = new Balancer(subscribers, holders);

  const free = ordered.filter((partition) => !balancer.owners.has(partition));
  const fromScratch = free.length === ordered.length;
  for (const partition of free) balancer.give(partition, balancer.lightest(partition.topic));

  const isMovable = ({ topic }: TopicPartition): boolean => choices(topic) > 1;
  const flexible = holders.filter(({ topics }) => topics.some((topic) => choices(topic) > 1));
  const before = { owners: new Map(balancer.owners), imbalance: imbalance(flexible) };
  const formerOwners = formerOwnersAmong(holders, new Set(flexible));
  // Moving a partition that had no owner costs nobody anything, so those are tried first.
  if (!balancer.droppedAny) balancer.even(free.filter(isMovable), formerOwners);
  const movedAny = balancer.even(ordered.filter(isMovable), formerOwners);
  if (movedAny && !fromScratch && imbalance(flexible) >= before.imbalance) {
    for (const [partition, owner] of before.owners) balancer.give(partition, owner);
  }
}

/** For each partition, the latest claimant among the members that missed the last generation. */
function formerOwnersAmong(holders: readonly Holder[], flexible: Set<Holder>): Map<TopicPartition, Holder> {
  const latest = Math.max(...holders.map(({ claim }) => claim.generation));
  const former = new Map<TopicPartition, Holder>();
  for (const holder of holders.filter(({ claim }) => claim.generation < latest)) {
    for (const partition of holder.claim.partitions) {
      if (holder.claim.generation > (former.get(partition)?.claim.generation ?? -Infinity))
        former.set(partition, holder);
    }
  }
  return new Map([...former].filter(([, holder]) => flexible.has(holder)));
}

/** The partitions of one topic that went from one member to another. */
interface Route {
  readonly from: Holder;
  readonly partitions: Set<TopicPartition>;
  peakSize: number;
}

class Balancer {
  readonly owners = new Map<TopicPartition, Holder>();
  /** Whether a member held a partition of a topic that it no longer subscribes to. */
  droppedAny = false;
  private readonly routes = new Map<string, Route>();
  private readonly routeOf = new Map<TopicPartition, Route>();

  constructor(
    private readonly subscribers: Map<string, Holder[]>,
    holders: readonly Holder[],
  ) {
    for (const holder of holders) {
      const topics = new Set(holder.topics);
      for (const partition of holder.held) {
        if (topics.has(partition.topic)) this.owners.set(partition, holder);
        else this.droppedAny = holder.held.delete(partition);
      }
    }
  }

  lightest(topic: string): Holder | undefined {
    let lightest: Holder | undefined;
    for (const holder of this.subscribers.get(topic) ?? [])
      if (!lightest || isLighter(holder, lightest)) lightest = holder;
    return lightest;
  }

  give(partition: TopicPartition, to: Holder | undefined): void {
    if (!to) return;
    this.owners.get(partition)?.held.delete(partition);
    this.owners.set(partition, to);
    to.held.add(partition);
  }

  /** Moves each of these partitions that a member with at least two fewer could take. Says whether any moved. */
  even(partitions: readonly TopicPartition[], formerOwners: Map<TopicPartition, Holder>): boolean {
    const lightestOf = new Map<string, Holder | undefined>();
    const isHeavier = (owner: Holder, other: Holder | undefined): other is Holder =>
      other !== undefined && owner.held.size > other.held.size + 1;
    const lighterSubscriber = ({ topic }: TopicPartition, owner: Holder): Holder | undefined => {
      const lightest = getOrCreate(lightestOf, topic, () => this.lightest(topic));
      return isHeavier(owner, lightest) ? lightest : undefined;
    };
    const isUneven = (): boolean => [...this.owners].some(([partition, owner]) => lighterSubscriber(partition, owner));

    let moves = 0;
    for (let pass = 0, movesBefore = -1; moves > movesBefore && pass < MAX_PASSES; pass++) {
      movesBefore = moves;
      for (const partition of partitions) {
        const owner = this.ownerOf(partition);
        const former = formerOwners.get(partition);
        const subscriber = lighterSubscriber(partition, owner);
        const to = isHeavier(owner, former) && (subscriber || isUneven()) ? former : subscriber;
        if (!to) continue;
        this.move(this.undoable(partition, owner, to) ?? partition, to);
        lightestOf.clear();
        moves++;
      }
    }
    return moves > 0;
  }

  private ownerOf(partition: TopicPartition): Holder {
    return this.owners.get(partition) as Holder;
  }

  /** Two members gain nothing by swapping partitions of a topic: one that came the other way goes back instead. */
  private undoable(partition: TopicPartition, owner: Holder, to: Holder): TopicPartition | undefined {
    const back = this.route(partition.topic, to, this.routeOf.get(partition)?.from ?? owner);
    return inHashOrder([...back.partitions], hashOf, back.peakSize)[0];
  }

  private move(partition: TopicPartition, to: Holder): void {
    const earlier = this.routeOf.get(partition);
    const from = earlier?.from ?? this.ownerOf(partition);
    earlier?.partitions.delete(partition);
    this.routeOf.delete(partition);
    this.give(partition, to);
    if (from === to) return;
    const route = this.route(partition.topic, from, to);
    route.peakSize = route.partitions.size === 0 ? 1 : Math.max(route.peakSize, route.partitions.size + 1);
    route.partitions.add(partition);
    this.routeOf.set(partition, route);
  }

  private route(topic: string, from: Holder, to: Holder): Route {
    const key = JSON.stringify([topic, from.member.memberId, to.member.memberId]);
    return getOrCreate(this.routes, key, () => ({ from, partitions: new Set(), peakSize: 0 }));
  }
}
