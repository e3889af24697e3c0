// What goes on between events: timers that run, and routine traffic.

export type TimerKind = 'session' | 'poll' | 'rebalance' | 'initialDelay' | 'zookeeperSession' | 'transaction';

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
