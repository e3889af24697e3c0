import type { Address } from '../sim/connection';
import type { Leadership } from './leadership';

export interface StoredLeadership extends Leadership {
  leaderEpoch: number;
  /** The version of the state znode. */
  partitionEpoch: number;
  controllerEpoch: number;
}

export interface TopicInfo {
  readonly name: string;
  readonly id: string;
  readonly partitions: PartitionInfo[];
  /** While the topic is being deleted, the brokers that have not yet deleted their replicas. */
  undeleted?: Set<number>;
}

export interface PartitionInfo {
  readonly topic: TopicInfo;
  readonly index: number;
  /** During a reassignment: the targets, then those that are leaving. */
  replicas: readonly number[];
  adding: readonly number[];
  removing: readonly number[];
  /** Absent until one of its replicas has been alive. */
  state?: StoredLeadership;
  /** Whether it needs an election. */
  offline: boolean;
}

/** What the active controller knows of the cluster. */
export class ControllerContext {
  /** The registered brokers. */
  readonly brokers = new Map<number, Address & { epoch: number }>();
  readonly stopping = new Set<number>();
  readonly topics = new Map<string, TopicInfo>();

  readonly isLive = (brokerId: number): boolean => this.brokers.has(brokerId) && !this.stopping.has(brokerId);
  readonly isStopping = (brokerId: number): boolean => this.stopping.has(brokerId);

  /** Leaving out those of topics that are being deleted. */
  partitions(): PartitionInfo[] {
    return [...this.topics.values()].flatMap((topic) => (topic.undeleted ? [] : topic.partitions));
  }

  partitionsOn(brokerId: number): PartitionInfo[] {
    return this.partitions().filter(({ replicas }) => replicas.includes(brokerId));
  }
}
