import { firstIndexWhere } from '../../collections';
import { emptyShares, inMemberOrder, partitionsByTopic, subscribersByTopic, type Assignor } from './assignor';

/** Deals all partitions like cards, passing over the members that do not subscribe to a partition's topic. */
export const roundRobin: Assignor = {
  name: 'roundrobin',
  cooperative: false,
  userData: () => null,
  assign(counts, members) {
    const shares = emptyShares(members);
    const seated = inMemberOrder(members).map(({ memberId, topics }, seat) => ({ memberId, topics, seat }));
    const subscribers = subscribersByTopic(counts.keys(), seated);
    let lastSeat = -1;
    for (const [topic, partitions] of partitionsByTopic(counts)) {
      const takers = subscribers.get(topic) ?? [];
      const first = firstIndexWhere(takers.length, (index) => (takers[index]?.seat ?? 0) > lastSeat);
      for (const partition of partitions) {
        const taker = takers[(first + partition.partition) % takers.length];
        if (!taker) break;
        shares.get(taker.memberId)?.push(partition);
        lastSeat = taker.seat;
      }
    }
    return shares;
  },
};
