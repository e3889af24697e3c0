import { compareText, type TopicPartition } from '../topic-partition';
import type { Claims, Holder } from './claims';

const byMemberId = (a: Holder, b: Holder): number => compareText(a.member.memberId, b.member.memberId);

/**
 * Sticky assignment when all members subscribe to the same topics: each keeps what fits its quota, and the rest is
 * dealt out. Returns the partitions that were taken from one member and given to another.
 */
export function balanceEqual({ partitions, holders, disputed }: Claims): Set<TopicPartition> {
  const all = [...partitions.values()].flat();
  const quota = Math.floor(all.length / holders.length);
  let extras = all.length % holders.length;
  const takenFrom = new Map<TopicPartition, Holder>();
  let below: Holder[] = [];
  const atQuota: Holder[] = [];

  for (const holder of holders) {
    const owned = [...holder.held]
      .filter((partition) => !disputed.has(partition))
      .sort((a, b) => a.partition - b.partition || compareText(a.topic, b.topic));
    const keepsExtra = owned.length > quota && extras > 0;
    if (keepsExtra) extras--;
    else (owned.length < quota ? below : atQuota).push(holder);
    for (const partition of owned.splice(keepsExtra ? quota + 1 : quota)) takenFrom.set(partition, holder);
    holder.held.clear();
    for (const partition of owned) holder.held.add(partition);
  }

  const kept = new Set(holders.flatMap(({ held }) => [...held]));
  const free = all.filter((partition) => !kept.has(partition)).reverse();
  const moved = new Set<TopicPartition>();
  const deal = (holder: Holder): void => {
    const partition = free.pop();
    if (!partition) return;
    holder.held.add(partition);
    if (disputed.has(partition) || (takenFrom.get(partition) ?? holder) !== holder) moved.add(partition);
  };
  atQuota.sort(byMemberId);
  below.sort(byMemberId);
  while (below.length > 0 && free.length > 0) {
    below.forEach(deal);
    atQuota.push(...below.filter(({ held }) => held.size === quota));
    below = below.filter(({ held }) => held.size < quota);
  }
  atQuota.forEach(deal);
  return moved;
}
