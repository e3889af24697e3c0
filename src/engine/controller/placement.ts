export interface Placement {
  brokerIds: readonly number[];
  partitions: number;
  replicationFactor: number;
  /** Both are drawn from 0 up to the number of brokers, for a new topic. */
  startIndex: number;
  shift: number;
  /** Not 0 when partitions are added. */
  firstPartition?: number;
}

/** Each partition's replicas: leaders go round the brokers, and followers keep a distance that grows with each lap. */
export function placeReplicas(placement: Placement): number[][] {
  const { brokerIds, partitions, replicationFactor, startIndex, firstPartition = 0 } = placement;
  const count = brokerIds.length;
  let { shift } = placement;
  return Array.from({ length: partitions }, (_, index) => {
    const partition = firstPartition + index;
    if (partition > 0 && partition % count === 0) shift++;
    const first = (partition + startIndex) % count;
    return Array.from({ length: replicationFactor }, (_, replica) => {
      const distance = replica === 0 ? 0 : 1 + ((shift + replica - 1) % (count - 1));
      return brokerIds[(first + distance) % count] as number;
    });
  });
}
