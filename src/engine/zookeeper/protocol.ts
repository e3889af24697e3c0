import type { Json } from '../../model/state';

/** A `version` of −1 matches any. `parents` and `recursive` stand for the loops that Kafka's client runs. */
export type Operation =
  /** `thenSet` stands for a transaction that creates the znode empty and sets its data, which leaves it at version 1. */
  | { op: 'create'; path: string; data?: Json; mode?: 'ephemeral' | 'sequential'; parents?: true; thenSet?: true }
  | { op: 'setData'; path: string; data: Json; version?: number }
  | { op: 'delete'; path: string; recursive?: true }
  /** Its watch also fires when a missing znode is created. */
  | { op: 'getData'; path: string; watch?: boolean }
  | { op: 'getChildren'; path: string; watch?: boolean };

export interface Stat {
  version: number;
  /** The transaction that created the znode. */
  czxid: number;
  /** The owner's session, for an ephemeral znode. */
  sessionId: number | null;
}

export interface Result {
  /** `FENCED`: the request's guard did not hold. */
  code: 'OK' | 'NO_NODE' | 'NODE_EXISTS' | 'BAD_VERSION' | 'NOT_EMPTY' | 'FENCED';
  data?: Json;
  stat?: Stat;
  children?: string[];
}

/** Several operations, pipelined. With `atomic` they are a `multi`: all happen, or none does. */
export interface Operations {
  operations: readonly Operation[];
  atomic?: boolean;
  /** Nothing happens unless this znode has this version. */
  guard?: { path: string; version: number };
}

export interface Watch {
  path: string;
  of: 'data' | 'children';
}

export type ZkRequest =
  /** A client that comes back names its watches, and those whose znodes changed after `lastZxid` fire at once. */
  | { type: 'connect'; sessionId: number | null; timeoutMs: number; lastZxid: number; watches: readonly Watch[] }
  | { type: 'ping' }
  | { type: 'closeSession' }
  | ({ type: 'operations' } & Operations);

export interface ZkResponse {
  zxid: number;
  /** For `connect`: the session with the timeout that the server granted, or null if it has expired. */
  session?: { id: number; timeoutMs: number } | null;
  results?: Result[];
}
