import { emptyShares, inMemberOrder, partitionsByTopic, subscribersByTopic, type Assignor } from './assignor';

/** Cuts each topic into consecutive blocks. The first members get the longer ones, in every topic. */
export const range: Assignor = {
  name: 'range',
  cooperative: false,
  userData: () => null,
  assign(counts, members) {
    const shares = emptyShares(members);
    const subscribers = subscribersByTopic(counts.keys(), inMemberOrder(members));
    for (const [topic, partitions] of partitionsByTopic(counts)) {
      subscribers.get(topic)?.forEach(({ memberId }, index, { length }) => {
        const startOf = (block: number): number =>
          block * Math.floor(partitions.length / length) + Math.min(block, partitions.length % length);
        shares.get(memberId)?.push(...partitions.slice(startOf(index), startOf(index + 1)));
      });
    }
    return shares;
  },
};
