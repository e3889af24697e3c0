import { serverName } from '../../model/quorum';
import type { Rpc } from '../sim/call';
import type { Connection } from '../sim/connection';
import { until, type Flow } from '../sim/flow';
import type { Timer } from '../sim/timer';
import { Backoff } from './backoff';
import { NOT_ACTIVE } from './messages';
import type { RaftReplica } from './raft/replica';

const RECONNECT_BACKOFF_MS = 50;

interface Queued {
  rpc: Rpc;
  request: unknown;
  version: number | undefined;
  cause: number | null;
  expiresMs: number;
  done(response: unknown): void;
}

/** A node's line to the active controller, which it knows from the log that it fetches. One request goes at a time. */
export class ControllerChannel {
  private readonly queue: Queued[] = [];
  private connection: Connection | undefined;
  private readonly retry: Timer;
  private readonly backoff: Backoff;

  /** A request is tried again and again, until it is `patienceMs` old. */
  constructor(
    private readonly replica: RaftReplica,
    private readonly patienceMs: number,
  ) {
    this.backoff = new Backoff(replica.process.sim, RECONNECT_BACKOFF_MS);
    this.retry = replica.process.timer(() => this.sendNext());
  }

  /** Gives undefined if no active controller has answered in time. */
  ask<Request, Response>(rpc: Rpc<Request, Response>, request: Request, version?: number): Flow<Response | undefined> {
    const { cause, nowMs } = this.replica.process.sim;
    return until((done) => {
      if (this.queue.push({ rpc, request, version, cause, expiresMs: nowMs + this.patienceMs, done }) === 1)
        this.sendNext();
    });
  }

  /** A request that waits for a leader to be known need wait no longer. */
  onLeaderChange(): void {
    this.backoff.reset();
    if (this.retry.running) this.retry.set(0);
  }

  /** The next request opens a new connection. */
  close(): void {
    this.connection?.close();
    this.connection = undefined;
  }

  private sendNext(): void {
    const { process, disk, setup } = this.replica;
    const [next] = this.queue;
    if (!next) return;
    if (process.sim.nowMs >= next.expiresMs) return this.finish(undefined);
    if (disk.leader === null) return this.backOff();
    const { rpc, request, version, cause } = next;
    this.connection ??= process.sim.network.connect(process, serverName(disk.leader), {
      clientId: process.name,
      onClosed: () => this.backOff(),
    });
    process.sim.cause = cause;
    const timeoutMs = Math.max(1, Math.min(this.patienceMs, setup.settings['controller.socket.timeout.ms']));
    this.connection.send(rpc, request, { version, timeoutMs }, (response) =>
      response === NOT_ACTIVE ? this.backOff() : this.finish(response),
    );
  }

  private backOff(): void {
    this.close();
    if (this.queue.length === 0) return;
    this.retry.set(this.backoff.nextMs());
  }

  private finish(response: unknown): void {
    if (response !== undefined) this.backoff.reset();
    const finished = this.queue.shift();
    if (this.queue.length > 0) this.retry.set(0);
    finished?.done(response);
  }
}
