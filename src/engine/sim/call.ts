import type { Connection } from './connection';

/** A request and its response: one of Kafka's `Api`, or one that never reaches a socket and so needs no layout. */
export interface Rpc<Request = unknown, Response = unknown> {
  name: string;
  request: { maxVersion: number; type?: Request };
  response: { type?: Response };
}

export interface CallOptions {
  /** The connection closes if no response has come by then. Default: it waits for ever. */
  timeoutMs?: number;
  /** For Kafka requests. Default: the newest. */
  version?: number;
  /** False for a produce with acks=0, which nobody answers. */
  expectsResponse?: boolean;
  /**
   * For a long poll: the client promises that an empty response would make it send the same request at once, and
   * do nothing else. It must call `Connection.stopRenewing` as soon as that is no longer so.
   */
  renews?: boolean;
  /** An idle long poll is real again. `sentMs` is when its last empty response came, and so when it was last sent. */
  onRenewed?: (sentMs: number) => void;
}

/** A request on its way, at the server, or being answered. */
export class Call<Request = unknown, Response = unknown> {
  readonly cause: number | null;
  sentMs: number;
  renews: boolean;
  readonly onRenewed: CallOptions['onRenewed'];
  readonly timeoutMs: number;
  readonly expectsResponse: boolean;
  response: Response | undefined;

  constructor(
    readonly connection: Connection,
    readonly name: string,
    readonly version: number,
    readonly request: Request,
    options: CallOptions,
    readonly onResponse: (response: never) => void,
  ) {
    this.cause = connection.sim.cause;
    this.sentMs = connection.sim.nowMs;
    this.renews = options.renews ?? false;
    this.onRenewed = options.onRenewed;
    this.timeoutMs = options.timeoutMs ?? Infinity;
    this.expectsResponse = options.expectsResponse ?? true;
  }

  /** Answers, and lets the server read the connection's next request. */
  reply(response: Response): void {
    this.response = response;
    this.connection.finish(this);
  }
}
