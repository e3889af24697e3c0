// Groups for the assignors to work on.
import type { Assignor, Subscriber } from '../../../src/engine/clients/assignors';
import type { TopicPartition } from '../../../src/engine/clients/topic-partition';
import type { Random } from '../../../src/engine/sim/random';

/** Draws a question, and gives the lab's answer to it. */
export type Rule = (random: Random, index: number) => { words: (string | number)[]; labAnswer: string };

export interface Group {
  /** Only the topics that exist and that somebody subscribes to. */
  counts: Map<string, number>;
  members: Subscriber[];
}

/** `Aa` and `BB` have the same Java hash. */
const TOPICS = ['orders', 'payments', 'Aa', 'BB', 't10', 't2', 'audit.log', 'Z_z'];

export const chance = (random: Random, percent: number): boolean => random.int(1, 100) <= percent;

export function shuffled<T>(random: Random, items: readonly T[]): T[] {
  const left = [...items];
  return items.flatMap(() => left.splice(random.int(0, left.length - 1), 1));
}

export const someTopics = (random: Random, from: readonly string[] = TOPICS): string[] =>
  shuffled(random, from).slice(0, random.int(1, Math.min(5, from.length)));

export const partitionsOf = (counts: Iterable<[string, number]>): TopicPartition[] =>
  [...counts].flatMap(([topic, length]) => Array.from({ length }, (_, partition) => ({ topic, partition })));

/**
 * Half the groups have unequal subscriptions. Most have a past, in which some members held far more than others;
 * a few members are new, missed a generation, claim what another claims, or hold a topic that they have dropped.
 */
export function randomGroup(random: Random, assignor: Assignor): Group {
  const topics = someTopics(random);
  const unequal = chance(random, 50);
  const staticPercent = chance(random, 30) ? 50 : 0;
  const members = Array.from({ length: random.int(1, chance(random, 15) ? 30 : 7) }, (_, index) => ({
    memberId: `c${random.int(1, 12)}-${random.javaUuid()}`,
    instanceId: chance(random, staticPercent) ? `pod-${random.int(1, 20)}-${index}` : null,
    topics: unequal ? someTopics(random, topics) : topics,
    had: [] as TopicPartition[],
    generation: chance(random, 15) ? random.int(3, 4) : 5,
  }));
  const exists = (topic: string): boolean => members.some((one) => one.topics.includes(topic)) && chance(random, 95);
  const counts = new Map(topics.filter(exists).map((topic) => [topic, random.int(1, chance(random, 20) ? 24 : 8)]));

  const veterans = chance(random, 80) ? members.slice(0, random.int(1, members.length)) : [];
  const disputePercent = chance(random, 30) ? 15 : 0;
  for (const partition of partitionsOf(counts)) {
    const subscribers = veterans.filter((one) => one.topics.includes(partition.topic));
    const owner = chance(random, 90) ? random.pick(chance(random, 3) ? veterans : subscribers) : undefined;
    const rival = chance(random, disputePercent) ? random.pick(subscribers) : undefined;
    for (const claimant of new Set([owner, rival])) claimant?.had.push(partition);
  }
  return {
    counts,
    members: shuffled(random, members).map((member) => {
      const { had, generation, ...identity } = member;
      const last = veterans.includes(member) ? { partitions: had, generation } : undefined;
      const owned = assignor.cooperative ? had : [];
      return { ...identity, userData: assignor.userData(last), owned, generation: last?.generation ?? -1 };
    }),
  };
}
