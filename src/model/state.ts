// Everything that a view, an `expect` or a user's test can know about a cluster at one moment.
import type { Mode, QuorumState } from './quorum';
import type { GroupProtocol, Reconciliation } from './consumer-protocol';
import type { GroupAccount, RebalanceAccount } from './cost';
import type { SimulatedClient } from './client-steps';
import type { Config } from './steps';

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

export interface ClusterState {
  timeMs: number;
  mode: Mode;
  /** The node id of the broker that holds `/controller`, or of the quorum's leader, even if it has crashed. */
  controller: number | null;
  /** Null in `zookeeper` mode. */
  quorum: QuorumState | null;
  /** Broker settings that differ from Kafka's defaults, whether given or lowered to fit the broker count. */
  config: Config;
  /** ZooKeeper or the controllers, the brokers and the clients, by name. */
  nodes: Record<string, NodeState>;
  brokers: Record<number, BrokerState>;
  topics: Record<string, TopicState>;
  groups: Record<string, GroupState>;
  /** By transactional id. */
  transactions: Record<string, TransactionState>;
  consumers: Record<string, ConsumerState>;
  producers: Record<string, ProducerState>;
  /** Path to data, with JSON parsed. A znode without data has the empty string. */
  znodes: Record<string, Json>;
  znodeStats: Record<string, ZnodeStat>;
  ledger: LedgerState;
}

export type NodeKind = 'zookeeper' | 'controller' | 'broker' | 'consumer' | 'producer' | 'realClient';

/** `failed`: the program ended itself over an error. A real client is `running` while it has a connection. */
export type NodeStatus = 'running' | 'frozen' | 'stopping' | 'stopped' | 'crashed' | 'poweredOff' | 'failed';

export const isUp = (status: NodeStatus): boolean =>
  status === 'running' || status === 'frozen' || status === 'stopping';

export interface NodeState {
  kind: NodeKind;
  status: NodeStatus;
  /** The nodes that it cannot reach. */
  cutFrom: string[];
  /** The nodes that its messages take longer to reach. */
  slowTo: string[];
  /** A real client's software, as it named itself in ApiVersions. */
  software: string | null;
}

export interface BrokerState {
  up: boolean;
  /** Whether `/brokers/ids` lists it, until its session expires; or the metadata log, where it is then fenced. */
  registered: boolean;
  /** In `kraft` mode, as the metadata log has them. Otherwise false. */
  fenced: boolean;
  inControlledShutdown: boolean;
  /** While the session of its last process lives, ZooKeeper aborts its start, and a quorum has it try again. */
  error: 'NODE_EXISTS' | 'DUPLICATE_BROKER_REGISTRATION' | null;
  /** Whether it will start once its old session has expired. */
  awaitingExpiry: boolean;
  pageCache: PageCacheState;
}

/** A model, in pages of 4 KiB. Hits and misses count the pages that fetches asked for. */
export interface PageCacheState {
  capacityPages: number;
  residentPages: number;
  dirtyPages: number;
  hits: number;
  misses: number;
  /** By the node that fetched. */
  readers: Record<string, { hits: number; misses: number }>;
}

export type TransactionStateName =
  'Empty' | 'Ongoing' | 'PrepareCommit' | 'PrepareAbort' | 'CompleteCommit' | 'CompleteAbort';

export interface TransactionState {
  /** Its partition of `__transaction_state`, whose leader is its coordinator. */
  statePartition: number;
  coordinator: number | null;
  state: TransactionStateName;
  producerId: number;
  producerEpoch: number;
  timeoutMs: number;
  /** Those that the transaction under way has added. */
  partitions: Assignment;
}

export interface TopicState {
  partitions: PartitionState[];
  /** The topic's own settings. */
  config: Config;
  markedForDeletion: boolean;
}

/** `leader` (−1 for none), `isr` and `leaderEpoch` are as last stored in the metadata; the offsets are the leader's. */
export interface PartitionState {
  leader: number;
  replicas: readonly number[];
  /** During a reassignment, those of `replicas` that are coming and going. */
  addingReplicas: readonly number[];
  removingReplicas: readonly number[];
  isr: readonly number[];
  /** In `kraft` mode, the eligible leader replicas: outside the ISR, but with every committed record. */
  elr: readonly number[];
  /** In `kraft` mode, the last leader of a partition that has none. */
  lastKnownElr: readonly number[];
  leaderEpoch: number;
  logStartOffset: number;
  lastStableOffset: number;
  highWatermark: number;
  logEndOffset: number;
  /** The base offset of each of the leader's segments. */
  segments: number[];
  /** How many records and markers those segments hold. */
  storedRecords: number;
  /** Each replica's log end offset, by broker id. */
  replicaEndOffsets: Record<number, number>;
}

export type GroupStateName =
  'Empty' | 'PreparingRebalance' | 'CompletingRebalance' | 'Assigning' | 'Reconciling' | 'Stable' | 'Dead';

/** Topic to partitions. */
export type Assignment = Record<string, number[]>;

export interface GroupState extends GroupAccount {
  offsetsPartition: number;
  /** The leader of that partition, even if it has crashed; null when it has none. */
  coordinator: number | null;
  protocol: GroupProtocol;
  state: GroupStateName;
  /** With the consumer protocol, the group epoch. */
  generation: number;
  /** The group epoch that the target assignment was computed for; null in a classic group. */
  assignmentEpoch: number | null;
  leader: string | null;
  assignor: string | null;
  /** By client id; a second member with the same client id is `c1#2`. */
  members: Record<string, MemberState>;
  /** Topic to partition to offset. */
  committed: Record<string, Record<number, number>>;
  /** High watermark minus committed offset, for the partitions in `committed`. */
  lag: Record<string, Record<number, number>>;
  rebalances: Rebalance[];
}

export interface MemberState extends Reconciliation {
  memberId: string;
  /** What it speaks. A group with the consumer protocol can have classic members. */
  protocol: GroupProtocol;
  /** The node that runs it. */
  node: string;
  instanceId: string | null;
  subscription: readonly string[];
  /** As the coordinator last stored it. */
  assignment: Assignment;
  /** The request of this member that the coordinator is holding. */
  held: 'JoinGroup' | 'SyncGroup' | null;
  sessionTimeoutMs: number;
  rebalanceTimeoutMs: number;
}

export type RemovalCause =
  | 'member-left'
  | 'session-timeout'
  | 'poll-timeout'
  /** It did not rejoin within the rebalance timeout. */
  | 'rebalance-timeout'
  /** It did not give up partitions within the rebalance timeout. */
  | 'revocation-timeout'
  /** It joined, but sent no SyncGroup within the rebalance timeout. */
  | 'sync-timeout'
  /** A newer process took its `group.instance.id`. */
  | 'member-replaced'
  | 'group-full';

export type RebalanceCause =
  | RemovalCause
  | 'member-joined'
  /** A member came back with another subscription, or other assignors. */
  | 'subscription-changed'
  /** The leader rejoined over a change in the topics' partitions. */
  | 'metadata-changed'
  /** A member rejoined for any other reason, such as the second round of a cooperative rebalance. */
  | 'member-rejoined'
  | 'assignment-not-stored';

export interface Rebalance extends RebalanceAccount {
  startMs: number;
  /** When the group became Stable or Empty, or the next rebalance cut this one short; null while it runs. */
  endMs: number | null;
  cause: RebalanceCause;
  member: string | null;
}

export interface ConsumerState {
  /** The group of a `kafka-0.8` consumer is in the znodes under `/consumers`, and not in `groups`. */
  client: SimulatedClient | 'kafka-0.8';
  /** The settings that it was last started with, beside its client's defaults. */
  config: Readonly<Record<string, string>>;
  group: string;
  topics: readonly string[];
  /** What its application thread is doing; null while the process is down. */
  activity: 'polling' | 'processing' | 'stalled' | null;
  /** The partitions that the consumer itself believes it owns. */
  assignment: Assignment;
  /** The last values that its application processed, over all its starts. */
  received: (string | null)[];
  receivedCount: number;
  /** Where it sends its records on to. `acked` includes those of transactions that were then aborted. */
  forward: { topic: string; transactionalId: string | null; acked: number; failed: number } | null;
  /** The name of the last Kafka error that reached its application. */
  error: string | null;
}

export interface ProducerState {
  client: SimulatedClient;
  config: Readonly<Record<string, string>>;
  /** The topics that it has sent to. */
  topics: readonly string[];
  acked: number;
  failed: number;
  error: string | null;
  transactionalId: string | null;
  /** Whether its application has begun a transaction, and has not been told to end it. */
  inTransaction: boolean;
}

export interface ZnodeStat {
  version: number;
  /** For an ephemeral znode, the node whose session it lives in. */
  ephemeralOwner: string | null;
}

/** What became of the records. Null stands for what cannot be known of a real client. */
export interface LedgerState {
  acked: number;
  /** Acknowledged, then gone from the leader's log other than by retention or deletion. */
  lost: number;
  /** Extra stored copies of one send. */
  duplicated: number | null;
  groups: Record<string, { reprocessed: number | null; skipped: number | null }>;
  /** Oldest first. An entry goes when it stops being true, as when a skipped record is processed after all. */
  entries: LedgerEntry[];
}

/** Records of one partition that had the same fate for the same reason. It grows while more follow. */
export interface LedgerEntry {
  id: number;
  /** When it began. */
  timeMs: number;
  /** For `duplicated`, the offsets are those of the extra copies. */
  kind: 'acked' | 'lost' | 'duplicated' | 'reprocessed' | 'skipped';
  topic: string;
  partition: number;
  firstOffset: number;
  lastOffset: number;
  /** Lower than the span where markers, gaps or another producer's records lie in between. */
  count: number;
  /** Null for a group's entry, and for a loss that several producers may share. */
  producer: string | null;
  group: string | null;
  /** The id of the event that did it; null for `acked`. */
  cause: number | null;
  /** The id of its own `ledgerEntry` event; null for `acked`. */
  event: number | null;
}

/** A map for the state, without inherited keys: a topic may be called `constructor` or `__proto__`. */
export function stateMap<T>(entries: Iterable<readonly [string | number, T]> = []): Record<string, T> {
  const map = Object.create(null) as Record<string, T>;
  for (const [key, value] of entries) map[key] = value;
  return map;
}
