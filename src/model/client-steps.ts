// The parts of steps that say which client an application uses, and how.
import type { Duration } from './duration';
import type { Config } from './steps';

/** The client libraries that can be simulated. */
export const SIMULATED_CLIENTS = [
  'java',
  'spring-kafka',
  'librdkafka',
  'kafkajs',
  'sarama',
  'franz-go',
  'kafka-python',
] as const;

export type SimulatedClient = (typeof SIMULATED_CLIENTS)[number];

/** `auto` leaves it to the client. With the others, the application commits before or after it processes a poll. */
export const COMMIT_MODES = ['auto', 'before', 'after'] as const;

export type CommitMode = (typeof COMMIT_MODES)[number];

/** How an application uses its consumer. */
export interface Consuming {
  topics?: string[];
  /** In place of `topics`: a regular expression that the whole name of a topic has to match. */
  pattern?: string;
  /** The application's time per record. */
  processing?: Duration;
  /** By value: the time for the records that take longer, or less long. */
  slowRecords?: Readonly<Record<string, Duration>>;
  /** Default: `auto`, or `after` where `enable.auto.commit` is false. */
  commit?: CommitMode;
  /** Makes its name its `group.instance.id`. */
  static?: boolean;
  /** For `spring-kafka`: that many members in one process. */
  concurrency?: number;
}

/** What differs in a client's next start. `config` is laid over the settings that it has. */
export interface ClientChange extends Consuming {
  client?: SimulatedClient;
  config?: Config;
}

export interface RestartWith extends ClientChange {
  node: string;
  /** Moves a consumer to this group. */
  group?: string;
}

/** Takes either `group` or `brokers`. */
export interface RollingRestart extends ClientChange {
  group?: string;
  brokers?: 'all';
  /** How long each stays down. Default: no time. */
  down?: Duration;
  /** From each start, or a broker's return to its ISRs, until the next stop. Default: 10s. */
  pause?: Duration;
}

export interface RestartActions {
  /** A client that still runs is stopped cleanly first. */
  restartWith: RestartWith;
  rollingRestart: RollingRestart;
}
