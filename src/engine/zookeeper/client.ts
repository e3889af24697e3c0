import { ZOOKEEPER } from '../../model/names';
import type { Connection } from '../sim/connection';
import { until, type Flow } from '../sim/flow';
import type { Process } from '../sim/process';
import type { Timer } from '../sim/timer';
import type { Operation, Operations, Result, Watch, ZkRequest, ZkResponse } from './protocol';

interface Pending {
  request: ZkRequest;
  name: string;
  cause: number | null;
  resume(response: ZkResponse): void;
}

/** A ZooKeeper client. Like Kafka's, it waits out a lost connection and repeats what was unanswered. */
export class ZooKeeperClient {
  sessionId: number | null = null;
  /** The session is gone. The client opens a new one, without the old one's watches. */
  onExpired: () => void = () => undefined;
  private connection: Connection | undefined;
  private connected = false;
  private lastZxid = 0;
  private readonly pending = new Set<Pending>();
  private readonly watches = new Map<string, Watch & { onFire(): void }>();
  private readonly pingTimer: Timer;
  /** Runs from the last that it heard of the server. */
  private readonly silenceTimer: Timer;

  constructor(
    private readonly process: Process,
    private timeoutMs: number,
  ) {
    this.pingTimer = process.timer(() => {
      process.sim.cause = null;
      this.transmit('ping', { type: 'ping' }, () => undefined);
    });
    this.silenceTimer = process.timer(() => {
      process.sim.cause = process.sim.network.silencedBy(ZOOKEEPER, process.name);
      this.reconnect();
    });
    this.connect();
  }

  *run(operations: readonly Operation[], options: Omit<Operations, 'operations'> = {}): Flow<Result[]> {
    const name = options.atomic ? 'multi' : operations[0]?.op;
    if (!name) return [];
    const { results = [] } = yield* this.request(name, { type: 'operations', operations, ...options });
    return results;
  }

  *one(operation: Operation, guard?: Operations['guard']): Flow<Result> {
    return (yield* this.run([operation], { guard }))[0] as Result;
  }

  /** Reads the znodes, and calls `onFire` once for each at its next change. */
  *watch(of: Watch['of'], paths: readonly string[], onFire: (path: string) => void): Flow<Result[]> {
    const op = of === 'data' ? 'getData' : 'getChildren';
    const results = yield* this.run(paths.map((path) => ({ op, path, watch: true })));
    for (const path of paths) this.watches.set(`${of} ${path}`, { path, of, onFire: () => onFire(path) });
    return results;
  }

  /** Ends the session, so that its ephemeral znodes go now and not at its timeout. */
  *close(): Flow {
    if (this.connected) {
      yield* until((resume) => {
        const done = this.process.after(this.readTimeoutMs, resume);
        this.transmit('closeSession', { type: 'closeSession' }, () => done.set(0));
      });
    }
    this.disconnect();
    this.connection = undefined;
  }

  /** It gives a connection up after this much silence, and pings after half of it. */
  private get readTimeoutMs(): number {
    return Math.floor((2 * this.timeoutMs) / 3);
  }

  private request(name: string, request: ZkRequest): Flow<ZkResponse> {
    return until((resume) => {
      const pending = { name, request, resume, cause: this.process.sim.cause };
      this.pending.add(pending);
      if (this.connected) this.submit(pending);
    });
  }

  private submit(pending: Pending): void {
    this.transmit(pending.name, pending.request, (response) => {
      this.pending.delete(pending);
      pending.resume(response);
    });
  }

  private transmit(name: string, request: ZkRequest, onResponse: (response: ZkResponse) => void): void {
    if (this.connected) this.pingTimer.set(Math.min(Math.floor(this.readTimeoutMs / 2), 10_000));
    this.connection?.call(name, 0, request, {}, (response: ZkResponse) => {
      this.lastZxid = response.zxid;
      this.silenceTimer.set(this.readTimeoutMs);
      onResponse(response);
    });
  }

  private connect(): void {
    const { process, sessionId, timeoutMs, lastZxid } = this;
    this.connection = process.sim.network.connect(process, ZOOKEEPER, {
      clientId: process.name,
      onNotice: (notice) => {
        this.silenceTimer.set(this.readTimeoutMs);
        this.onWatchEvent(notice as Watch);
      },
      onClosed: () => this.reconnect(),
    });
    this.silenceTimer.set(timeoutMs);
    const watches = [...this.watches.values()].map(({ path, of }) => ({ path, of }));
    this.transmit('connect', { type: 'connect', sessionId, timeoutMs, lastZxid, watches }, ({ session }) => {
      if (session) this.onConnected(session);
      else this.startOver();
    });
  }

  private disconnect(): void {
    this.connected = false;
    this.pingTimer.cancel();
    this.silenceTimer.cancel();
    this.connection?.close();
  }

  private reconnect(): void {
    this.disconnect();
    // The real client waits a second after trying every server, and up to one more at random.
    this.process.after(1000 + this.process.random.int(0, 999), () => this.connection && this.connect());
  }

  private onConnected({ id, timeoutMs }: { id: number; timeoutMs: number }): void {
    const { sim } = this.process;
    this.sessionId = id;
    this.timeoutMs = timeoutMs;
    this.connected = true;
    this.silenceTimer.set(this.readTimeoutMs);
    this.transmit('ping', { type: 'ping' }, () => undefined);
    for (const pending of this.pending) {
      sim.cause = pending.cause;
      this.submit(pending);
    }
  }

  private startOver(): void {
    this.connection?.close();
    this.sessionId = null;
    this.watches.clear();
    this.connect();
    this.onExpired();
  }

  private onWatchEvent({ path, of }: Watch): void {
    const watch = this.watches.get(`${of} ${path}`);
    this.watches.delete(`${of} ${path}`);
    watch?.onFire();
  }
}
