// What goes on between events: timers that run, and routine traffic.

export type TimerKind =
  | 'session'
  | 'poll'
  | 'rebalance'
  | 'initialDelay'
  | 'zookeeperSession'
  | 'transaction'
  | 'brokerSession'
  | 'quorumFetch'
  | 'checkQuorum';

export interface RunningTimer {
  kind: TimerKind;
  /** The setting that gives its length. */
  setting: string;
  /** The node that runs it. */
  owner: string;
  /** The node that it watches; null for a timer of a whole group. */
  node: string | null;
  group: string | null;
  /** For a session timer, the key in the group's `members`. */
  member: string | null;
  /** For the timer of a transaction. */
  transactionalId?: string;
  /** When it was last reset. */
  startMs: number;
  dueMs: number;
  /** Whether nothing will reset it as things stand: what it watches is down, frozen, cut off or busy. */
  neglected: boolean;
}

/** Evenly spaced requests of one member, as its coordinator accepted them. The newest run of a member keeps growing. */
export interface TrafficRun {
  id: number;
  kind: 'heartbeat' | 'commit';
  group: string;
  member: string;
  firstMs: number;
  lastMs: number;
  count: number;
}

/** One message between two nodes, as it is sent. */
export interface SentMessage {
  from: string;
  to: string;
  /** A Kafka request's name, such as `JoinGroup`, or a ZooKeeper operation's, such as `ping`. */
  name: string;
  direction: 'request' | 'response';
  /** False when a cut or a dead machine keeps it from arriving. */
  arrives: boolean;
  timeMs: number;
}

/** A record as a view shows it. Keys, values and headers are text, or hexadecimal where they are not UTF-8. */
export interface RecordView {
  offset: number;
  timestamp: number;
  leaderEpoch: number;
  key: string | null;
  value: string | null;
  headers: [string, string | null][];
  compression: string;
  producerId: number;
}

/** One batch in one produce request, from its sending to its answer. */
export interface ProduceExchange {
  /** Rises with each attempt in the cluster. */
  id: number;
  producer: string;
  broker: number;
  topic: string;
  partition: number;
  /** These three are −1 without idempotence. */
  producerId: number;
  producerEpoch: number;
  baseSequence: number;
  count: number;
  /** The start of the first record's value. Null for a tombstone, and for a real client's batch that was not stored. */
  firstValue: string | null;
  /** −1 for `all`. With 0 no answer comes. */
  acks: number;
  /** 1, and one more with each retry. Null for a real client, whose retries look like new batches. */
  attempt: number | null;
  sentMs: number;
  /** What the leader did; null while the request has not reached it. */
  handling:
    | { timeMs: number; outcome: 'appended' | 'duplicate'; offset: number }
    | { timeMs: number; outcome: 'refused'; error: string }
    | null;
  /** Null while the producer waits. `lost`: the connection ended first. An appended batch may still get an `error`. */
  answer: { timeMs: number; outcome: 'arrived' | 'lost'; error: string | null } | null;
}
