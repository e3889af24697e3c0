import assert from 'node:assert/strict';
import type { Partition } from '../../../src/engine/broker/partition';
import type { Checker } from './checker';

/** One leader per partition and leader epoch. */
export function oneLeaderPerEpoch(): Checker {
  const leaders = new Map<string, number>();
  const seenAt = new WeakMap<Partition, number>();
  return {
    onReplica(partition, brokerId) {
      if (!partition.isLeader || seenAt.get(partition) === partition.leaderEpoch) return;
      seenAt.set(partition, partition.leaderEpoch);
      const key = `${partition.name} of ${partition.log.topicId} in epoch ${partition.leaderEpoch}`;
      assert.equal(leaders.get(key) ?? brokerId, brokerId, `two leaders of ${key}`);
      leaders.set(key, brokerId);
    },
  };
}
