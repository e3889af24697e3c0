import type { Partition } from '../../../src/engine/broker/partition';
import type { Cluster } from '../../../src/engine/cluster';
import type { Call } from '../../../src/engine/sim/call';

/** Watches a run from outside, with a history of its own, and throws when Kafka's promises are broken. */
export interface Checker {
  /** After each millisecond in which something happened, for each replica of a running broker. */
  onReplica?(partition: Partition, brokerId: number): void;
  /** Each request, as it is answered. */
  onAnswer?(call: Call): void;
  /** Once the faults are over and the cluster has had time to recover. */
  atEnd?(): void;
}

export interface Terms {
  cluster: Cluster;
  /** No unclean election and no broker's power loss: what is committed stays committed. */
  durable: boolean;
}
