// Kafka's znodes: where they are, and what they hold.

export const BROKER_IDS = '/brokers/ids';
export const TOPICS = '/brokers/topics';
export const CONTROLLER = '/controller';
export const CONTROLLER_EPOCH = '/controller_epoch';
export const DELETE_TOPICS = '/admin/delete_topics';
export const REASSIGN_PARTITIONS = '/admin/reassign_partitions';
export const PREFERRED_REPLICA_ELECTION = '/admin/preferred_replica_election';
export const CONFIG_CHANGES = '/config/changes';
export const CLUSTER_ID = '/cluster/id';
export const FEATURE = '/feature';
export const PRODUCER_ID_BLOCK = '/latest_producer_id_block';

/** Every broker makes sure of these when it starts. */
export const PERSISTENT_PATHS = [
  '/consumers',
  BROKER_IDS,
  TOPICS,
  CONFIG_CHANGES,
  DELETE_TOPICS,
  '/brokers/seqid',
  '/isr_change_notification',
  PRODUCER_ID_BLOCK,
  '/log_dir_event_notification',
  ...['topics', 'clients', 'users', 'brokers', 'ips'].map((type) => `/config/${type}`),
];

export const brokerPath = (id: number): string => `${BROKER_IDS}/${id}`;
export const topicPath = (topic: string): string => `${TOPICS}/${topic}`;
export const statePath = (topic: string, partition: number): string =>
  `${TOPICS}/${topic}/partitions/${partition}/state`;
export const deleteMarkerPath = (topic: string): string => `${DELETE_TOPICS}/${topic}`;
/** `entity` is such as `topics/orders` or `brokers/1`. */
export const configPath = (entity: string): string => `/config/${entity}`;

// Type aliases, not interfaces: only those count as JSON to the compiler.

export type BrokerZnode = {
  listener_security_protocol_map: Record<string, string>;
  endpoints: string[];
  jmx_port: number;
  features: Record<string, never>;
  host: string;
  timestamp: string;
  port: number;
  version: 5;
};

export type ControllerZnode = { version: 2; brokerid: number; timestamp: string; kraftControllerEpoch: -1 };

export type TopicZnode = {
  partitions: Readonly<Record<number, readonly number[]>>;
  topic_id: string;
  adding_replicas: Readonly<Record<number, readonly number[]>>;
  removing_replicas: Readonly<Record<number, readonly number[]>>;
  version: 3;
};

export type StateZnode = {
  controller_epoch: number;
  leader: number;
  version: 1;
  leader_epoch: number;
  isr: readonly number[];
  leader_recovery_state?: 1;
};

export type ReassignZnode = {
  version: 1;
  partitions: { topic: string; partition: number; replicas: readonly number[] }[];
};
export type ElectionZnode = { version: 1; partitions: { topic: string; partition: number }[] };
export type ConfigZnode = { version: 1; config: Readonly<Record<string, string>> };
export type ConfigChangeZnode = { version: 2; entity_path: string };
export type ClusterIdZnode = { version: '1'; id: string };
export type ProducerIdBlockZnode = { version: 1; broker: number; block_start: string; block_end: string };

export function topicZnode(topicId: string, assignment: readonly (readonly number[])[]): TopicZnode {
  const partitions = Object.fromEntries(assignment.entries());
  return { partitions, topic_id: topicId, adding_replicas: {}, removing_replicas: {}, version: 3 };
}

/** Each partition's replicas, in partition order. */
export const assignmentOf = (topic: TopicZnode): (readonly number[])[] => Object.values(topic.partitions);
