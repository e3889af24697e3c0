import { compareText } from '../topic-partition';
import { emptyShares, type Assignor } from './assignor';

/** Deals the partitions of the leader's topics to all members, whatever they subscribe to. */
export const kafkajsRoundRobin: Assignor = {
  name: 'RoundRobinAssigner',
  cooperative: false,
  ignoresSubscriptions: true,
  userData: () => new Uint8Array(),
  assign(counts, members) {
    const shares = emptyShares(members);
    const seats = [...shares.keys()].sort(compareText);
    let turn = 0;
    for (const [topic, count] of counts) {
      for (let partition = 0; partition < count; partition++) {
        shares.get(seats[turn++ % seats.length] ?? '')?.push({ topic, partition });
      }
    }
    return shares;
  },
};
