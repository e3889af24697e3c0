import type { Connection } from './connection';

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
}

/** A request on its way, at the server, or being answered. */
export class Call<Request = unknown, Response = unknown> {
  readonly cause: number | null;
  sentMs: number;
  renews: boolean;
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
    this.timeoutMs = options.timeoutMs ?? Infinity;
    this.expectsResponse = options.expectsResponse ?? true;
  }

  /** Answers, and lets the server read the connection's next request. */
  reply(response: Response): void {
    this.response = response;
    this.connection.finish(this);
  }
}
