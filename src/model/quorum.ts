// KRaft mode: the controller quorum and its metadata log, as a view can know them.
import { brokerName } from './names';
import type { Json } from './state';

export const MODES = ['zookeeper', 'kraft'] as const;
export type Mode = (typeof MODES)[number];

export const DEFAULT_CONTROLLERS = 3;
export const MAX_CONTROLLERS = 9;
export const METADATA_TOPIC = '__cluster_metadata';

/** Brokers and controllers share one space of node ids, so `controller-1` is node 1001. */
const CONTROLLER_ID_BASE = 1000;

/** The node ids of `controller-1` and those after it. */
export const controllerIds = (count: number): number[] =>
  Array.from({ length: count }, (_, index) => CONTROLLER_ID_BASE + index + 1);

/** The name of the broker or controller with this node id. */
export const serverName = (id: number): string =>
  id > CONTROLLER_ID_BASE ? `controller-${id - CONTROLLER_ID_BASE}` : brokerName(id);

export function controllerIdOf(node: string): number | undefined {
  const number = /^controller-([1-9]\d*)$/.exec(node)?.[1];
  return number === undefined ? undefined : CONTROLLER_ID_BASE + Number(number);
}

export interface QuorumState {
  /** The node id of the leader of `epoch`, even if it has crashed since. Null once it has resigned. */
  leader: number | null;
  /** The epoch of the latest leader. A voter that is standing for election is further on. */
  epoch: number;
  /** The records below it are committed: a majority of the voters have them. */
  highWatermark: number;
  /** Of the latest leader's log. */
  logStartOffset: number;
  logEndOffset: number;
  /** By node id. */
  voters: Record<number, VoterState>;
  /** The brokers that are up, by id. They fetch the log, and have no vote. */
  observers: Record<number, ObserverState>;
  /** The last `SHOWN_RECORDS` of the latest leader's log, oldest first. */
  log: LoggedRecord[];
}

export const SHOWN_RECORDS = 500;

/** Kafka's names. A Prospective voter asks for pre-votes, which raise no epoch; a Candidate asks for real ones. */
export type VoterRole = 'Unattached' | 'Prospective' | 'Candidate' | 'Leader' | 'Follower' | 'Resigned';

/** What one controller believes. Two may each believe that they lead, but never in the same epoch. */
export interface VoterState {
  /** Null while its process is down. The other fields are then those on its disk. */
  role: VoterRole | null;
  /** Whether it acts as the controller: it leads, and has committed a record of its own epoch. */
  active: boolean;
  epoch: number;
  leader: number | null;
  votedFor: number | null;
  logEndOffset: number;
  highWatermark: number;
}

export interface ObserverState {
  /** The controller that it fetches from; null while it looks for one. */
  leader: number | null;
  epoch: number;
  logEndOffset: number;
  /** It has applied the records below this offset. */
  highWatermark: number;
}

export type MetadataRecordType =
  | 'LeaderChangeMessage'
  | 'NoOpRecord'
  | 'FeatureLevelRecord'
  | 'RegisterControllerRecord'
  | 'RegisterBrokerRecord'
  | 'BrokerRegistrationChangeRecord'
  | 'TopicRecord'
  | 'RemoveTopicRecord'
  | 'PartitionRecord'
  | 'PartitionChangeRecord'
  | 'ClearElrRecord'
  | 'ConfigRecord'
  | 'ProducerIdsRecord';

export interface LoggedRecord {
  offset: number;
  /** The epoch of the leader that wrote it. */
  epoch: number;
  timeMs: number;
  type: MetadataRecordType;
  /** Under Kafka's names, as in `metadata-records.ts`. A change record has only the fields that change. */
  fields: Json;
  /** The name of the topic that it is about. The record itself may have only the id. */
  topic: string | null;
  /** The id of the event that its commit made or, if there is none, of the event that led to it. */
  event: number | null;
}
