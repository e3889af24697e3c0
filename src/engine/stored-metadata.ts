import type { BrokerState, PartitionState } from '../model/state';
import type { StoredConfig } from './broker/config';

export type StoredPartition = Pick<
  PartitionState,
  'leader' | 'isr' | 'leaderEpoch' | 'elr' | 'lastKnownElr' | 'addingReplicas' | 'removingReplicas'
>;

/** The cluster's metadata as ZooKeeper holds it, or as the quorum has committed it. Only the outside reads this. */
export interface StoredMetadata {
  /** Changes whenever any of the rest may have. */
  readonly version: number;
  /** The node id of the broker that holds `/controller`, or of the quorum's leader. */
  readonly controllerId: number | undefined;
  readonly topics: string[];
  /** Each partition's replicas; empty for an unknown topic. */
  replicasOf(topic: string): (readonly number[])[];
  /** Cheap enough to ask for each record. */
  leadership(topic: string, partition: number): { leader: number; isr: readonly number[] } | undefined;
  /** While the partition has no leader, the replica that it waits for. */
  awaitedReplica(topic: string, partition: number): number | undefined;
  partition(topic: string, partition: number): StoredPartition;
  topic(topic: string): { config: StoredConfig; markedForDeletion: boolean };
  registration(brokerId: number): Pick<BrokerState, 'registered' | 'fenced' | 'inControlledShutdown'>;
}
