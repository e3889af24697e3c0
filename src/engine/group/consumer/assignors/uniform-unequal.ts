import { groupBy } from '../../../collections';
import type { PartitionKey } from '../partitions';
import { lastOwners, partitionsOf, type ServerAssignor } from './spec';

/** Kafka stops after this many passes over the topics, balanced or not. */
const MAX_PASSES = 16;

/** A member, and how many partitions it has. */
interface Load {
  count: number;
}

interface Topic {
  readonly partitions: readonly PartitionKey[];
  readonly subscribers: readonly Load[];
}

type Owners = Map<PartitionKey, Load>;

/**
 * The uniform assignor for unequal subscriptions. Members keep what they have, and free partitions go to the least
 * loaded subscriber. Then, topic by topic, partitions move from the most loaded to the least loaded.
 */
export const uniformUnequal: ServerAssignor = ({ members, topics: specs }) => {
  const loads = members.map((): Load => ({ count: 0 }));
  const before = lastOwners(members);
  const owners: Owners = new Map();
  const topics = specs.map((spec): Topic => {
    const partitions = partitionsOf(spec);
    for (const key of partitions) {
      const index = before.get(key) ?? -1;
      if (members[index]?.topicIds.has(spec.id)) give(owners, key, loads[index] as Load);
    }
    return { partitions, subscribers: loads.filter((_, index) => members[index]?.topicIds.has(spec.id)) };
  });
  const perSubscriber = ({ partitions, subscribers }: Topic): number => partitions.length / subscribers.length;
  topics.sort((a, b) => perSubscriber(b) - perSubscriber(a) || a.subscribers.length - b.subscribers.length);

  for (const { partitions, subscribers } of topics) {
    const takers = leastLoaded(byLoad(subscribers));
    for (const key of partitions) if (!owners.has(key)) give(owners, key, takers.next().value);
  }
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    if (topics.filter((topic) => balance(topic, owners)).length === 0) break;
  }
  const shares = groupBy(owners.keys(), (key) => owners.get(key));
  return loads.map((load) => shares.get(load) ?? []);
};

const byLoad = (subscribers: readonly Load[]): Load[] => subscribers.toSorted((a, b) => a.count - b.count);

function give(owners: Owners, key: PartitionKey, taker: Load): void {
  const giver = owners.get(key);
  if (giver) giver.count--;
  taker.count++;
  owners.set(key, taker);
}

/** Gives whether anything moved. A member gives away its highest partitions first. */
function balance({ partitions, subscribers }: Topic, owners: Owners): boolean {
  const spare = groupBy(partitions, (key) => owners.get(key));
  const sorted = byLoad(subscribers);
  const takers = leastLoaded(sorted);
  let moved = false;
  for (const giver of mostLoaded(sorted, (load) => Boolean(spare.get(load)?.length))) {
    const taker = takers.next().value;
    if (giver.count - taker.count <= 1) break;
    give(owners, spare.get(giver)?.pop() as PartitionKey, taker);
    moved = true;
  }
  return moved;
}

/** In rounds, as water fills a basin. Each that it yields must be given one partition. */
function* leastLoaded(sorted: readonly Load[]): Generator<Load, never> {
  for (let size = 0, level = sorted[0]?.count ?? 0; ; level++) {
    while (sorted[size]?.count === level) size++;
    yield* sorted.slice(0, Math.max(1, size));
  }
}

/** The same from above. One with nothing left to give drops out, and the first of the round takes its place. */
function* mostLoaded(sorted: readonly Load[], canGive: (load: Load) => boolean): Generator<Load> {
  const waiting = [...sorted];
  const round: Load[] = [];
  for (let level = 0; round.length + waiting.length > 0; level--) {
    if (round.length === 0) level = (waiting.at(-1) as Load).count;
    while (waiting.at(-1)?.count === level) round.push(waiting.pop() as Load);
    for (let at = 0; at < round.length;) {
      const giver = round[at] as Load;
      if (canGive(giver)) {
        yield giver;
        at++;
      } else {
        round[at] = round[0] as Load;
        round.shift();
      }
    }
  }
}
