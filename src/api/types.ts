import type { LabEvent } from '../model/events';
import type { ClusterState } from '../model/state';
import type { ClusterHeader, Expectation, Step } from '../model/steps';
import type { Answer, Question } from '../model/why';

/** A scenario's header, and where to listen. Without `config`, settings have Kafka's defaults. */
export interface StartOptions extends ClusterHeader {
  /** Broker n listens on `port + n − 1`. Default: whichever ports are free. */
  port?: number;
  /** The host that brokers tell clients to connect to. They listen on 127.0.0.1, the default, whatever it says. */
  advertisedHost?: string;
  /** Once the logs hold this much, produce requests are refused. Default: 1 GiB. */
  memoryLimitBytes?: number;
  /** Told why a broker closed a connection, or cannot have its port back after a restart. */
  onWarning?: (message: string) => void;
}

export interface WaitOptions {
  /** Default: 60 seconds, which outlasts Kafka's default session timeouts. */
  timeoutMs?: number;
}

/** A cluster that runs in this process, in real time. */
export interface LabCluster {
  /** Each broker's `host:port`, by rising id. */
  readonly addresses: string[];
  /** The addresses joined by commas: a value for `bootstrap.servers`. */
  readonly bootstrap: string;

  /** Takes the steps in order, as a scenario does. Rejects with `StepError` at the first that fails. */
  apply(...steps: Step[]): Promise<void>;

  /** A snapshot, in the shape that `kafka-lab run --json` prints. */
  state(): ClusterState;

  /** What has happened, oldest first. With `afterId`, only the events after that one. */
  events(afterId?: number): LabEvent[];

  /** The chain of causes behind an event, or behind how a group, a partition or a client stands. */
  why(question: Question): Answer;

  /**
   * Resolves with the first state it sees that matches, as in an `expect` step, or that the function accepts.
   * It looks every few milliseconds: for something brief, look in `events()` from the function.
   * Rejects with `WaitError` when the time is up.
   */
  waitFor(condition: Expectation | ((state: ClusterState) => unknown), options?: WaitOptions): Promise<ClusterState>;

  /** Closes every port, connection and timer. The state and the events can still be read. */
  close(): Promise<void>;
}
