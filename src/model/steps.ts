// The one vocabulary of tree clicks, labs, scenarios and the API. A step has the shape that it has in a file.
import type { Consuming, RestartActions, SimulatedClient } from './client-steps';
import type { Duration } from './duration';
import type { Mode } from './quorum';
import type { Size } from './storage';

/** Settings under Kafka's names. */
export type Config = Readonly<Record<string, string | number | boolean>>;

/** A client's name, `broker-N`, `controller-N`, `zookeeper`, or the node that has a role, such as `controller`. */
export type NodeRef = string | { coordinatorOf: string } | { transactionCoordinatorOf: string } | { leaderOf: string };

export interface CreateTopic {
  name: string;
  /** Default: the broker's `num.partitions`. */
  partitions?: number;
  /** Default: the broker's `default.replication.factor`. */
  replicas?: number;
  /** Each partition's broker ids, in place of `partitions` and `replicas`. */
  assignment?: number[][];
  config?: Config;
  /** The offset of each partition's first record. */
  startOffset?: number;
}

export interface StartConsumer extends Consuming {
  name: string;
  group: string;
  config?: Config;
  /** `kafka-0.8` is the consumer that ran its group through ZooKeeper. It has settings of its own. */
  client?: SimulatedClient | 'kafka-0.8';
  forward?: Forward;
}

/** The application sends each record on, with its key and value. */
export interface Forward {
  topic: string;
  /** Makes each poll one transaction, which also commits the offsets. */
  transactionalId?: string;
  /** The settings of its producer. */
  config?: Config;
}

export interface StartProducer {
  name: string;
  config?: Config;
  client?: SimulatedClient;
  /** With `every`, the producer keeps sending the numbers 1, 2, 3, … to this topic. */
  topic?: string;
  every?: Duration;
  /** Pads each of those numbers with dots to this many bytes. */
  size?: number;
  /** Gives them the keys `k1` to `kN` in turn. */
  keys?: number;
  /** With a `transactional.id`, it commits after this many of them. Default 1. */
  perTransaction?: number;
}

export interface Produce {
  topic: string;
  /** Null is a tombstone. */
  values: (string | null)[];
  /** Default: a producer named `producer`, started on first use. */
  producer?: string;
  key?: string;
  partition?: number;
  spread?: 'round-robin';
  /** Pads each value with dots to this many bytes. */
  size?: number;
}

/** `zookeeper` writes the znode under `/admin`, as the old tools did. Without it, an admin request is sent. */
export type Via = 'zookeeper';

export type TopicOrder = string | { topic: string; via?: Via };

export const topicOf = (order: TopicOrder): string => (typeof order === 'string' ? order : order.topic);

export interface Reassign {
  topic: string;
  partition: number;
  replicas: number[];
  via?: Via;
}

export interface LookUp {
  topic: string;
  /** Default 0. */
  partition?: number;
  offset?: number;
  /** In place of `offset`: a time on the cluster's clock. */
  time?: Duration;
  /** Keeps the read open for this long, as a slow client would. */
  hold?: Duration;
}

/** What each action takes. */
export interface Actions extends RestartActions {
  createTopic: CreateTopic;
  addPartitions: { topic: string; total: number };
  deleteTopic: TopicOrder;
  alterTopic: { topic: string; config: Config };
  startConsumer: StartConsumer;
  startProducer: StartProducer;
  produce: Produce;
  // Each takes a producer with a `transactional.id`.
  beginTransaction: string;
  commitTransaction: string;
  abortTransaction: string;
  stop: NodeRef;
  crash: NodeRef;
  powerOff: NodeRef;
  /** A node that still runs is stopped cleanly first. */
  restart: NodeRef;
  /** Starts a broker that is down once ZooKeeper has expired its old session. */
  restartAfterExpiry: NodeRef;
  /** ZooKeeper ends the session of this broker or `kafka-0.8` consumer now. */
  expireSession: NodeRef;
  stall: { consumer: string; for: Duration };
  freeze: { node: NodeRef; for: Duration };
  /** Without `from`, the node is cut off from every other. */
  cut: { node: NodeRef; from?: NodeRef[] };
  /** Every message between them takes `by` longer, each way, until it is healed. */
  slow: { node: NodeRef; from?: NodeRef[]; by: Duration };
  /** Ends the cuts and delays of a node, or `all`. */
  heal: NodeRef;
  loseAck: string;
  /** The leader turns down this producer's next request with a retriable error, and takes those behind it. */
  refuseProduce: string;
  electPreferred: TopicOrder;
  /** Elects any live replica where the topic's partitions have no leader. */
  electUnclean: string;
  reassign: Reassign;
  lookUp: LookUp;
  /** The broker's machine writes its dirty pages to disk. */
  sync: NodeRef;
}

/** Part of the state. Maps match on the keys given, lists match whole, null means null or absent. */
export type Expectation = Readonly<Record<string, unknown>>;

export interface Steps extends Actions {
  wait: Duration;
  /** Starts the action and goes on at once, even if it takes time or is refused. */
  attempt: Action;
  expect: Expectation;
}

type OneOf<T> = { [Name in keyof T]: Pick<T, Name> }[keyof T];
type Named<T> = { [Name in keyof T]: { name: Name; args: T[Name] } }[keyof T];

/** Such as `{ crash: 'broker-2' }`. */
export type Action = OneOf<Actions>;
export type Step = OneOf<Steps>;

/** The step as a union to `switch` on. */
export function named(step: Action): Named<Actions>;
export function named(step: Step): Named<Steps>;
export function named(step: Step): unknown {
  const [name, args] = Object.entries(step)[0] as [string, unknown];
  return { name, args };
}

/** Why a step was not carried out. `path` leads from the step to the value at fault, such as `['stall', 'consumer']`. */
export interface StepProblem {
  message: string;
  path: readonly (string | number)[];
}

/** What a scenario says before its steps. */
export interface ClusterHeader {
  /** Default 1. */
  seed?: number;
  /** Default `zookeeper`, which is Kafka 3.9. `kraft` is Kafka 4. */
  mode?: Mode;
  /** The voters of the quorum, in `kraft` mode. Default 3. */
  controllers?: number;
  /** Default 3. */
  brokers?: number;
  /** Broker settings. */
  config?: Config;
  /** The size of each broker's page cache. Default: 4GiB. */
  pageCache?: Size;
  /** The date and time at which the clock shows 0, for records' timestamps. Default: 2025-01-01T00:00:00Z. */
  startTime?: string;
  /** The version of Kafka Lab that saved the run. Another may play it differently. */
  engine?: string;
}

/** Free play and a bare `serve`: topics that a client creates by using them are worth breaking. */
export function freePlayHeader(brokers = 3, mode?: Mode): ClusterHeader {
  return {
    ...(mode && { mode }),
    brokers,
    config: { 'num.partitions': 3, 'default.replication.factor': Math.min(3, brokers) },
  };
}
