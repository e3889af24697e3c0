import { getOrCreate } from '../collections';
import type { Call } from '../sim/call';
import type { Connection, Server } from '../sim/connection';
import type { Program } from '../sim/host';
import type { Process } from '../sim/process';
import type { Timer } from '../sim/timer';
import { BROKER_IDS, CONTROLLER } from './paths';
import type { Operations, Result, Watch, ZkRequest, ZkResponse } from './protocol';
import type { ZnodeTree } from './tree';

/** ZooKeeper's default `tickTime`. Sessions last from 2 to 20 ticks, and expire only on a tick. */
const TICK_MS = 3000;

export interface Session {
  readonly id: number;
  readonly node: string;
  readonly timeoutMs: number;
  readonly timer: Timer;
  connection?: Connection;
}

/** A standalone ZooKeeper server: sessions, and one-shot watches on the tree. */
export class ZooKeeperServer implements Program, Server {
  readonly sessions = new Map<number, Session>();
  private readonly sessionOf = new Map<Connection, Session>();
  /** Watches belong to a connection: a client that reconnects sets them again. */
  private readonly watches = { data: new Map<string, Set<Connection>>(), children: new Map<string, Set<Connection>>() };

  constructor(
    private readonly process: Process,
    private readonly tree: ZnodeTree,
  ) {
    process.server = this;
    tree.onChange = (changed) => this.fire(changed);
    // After a restart, every session gets a whole timeout to come back.
    for (const [id, { node, timeoutMs }] of tree.sessions) this.track(id, node, timeoutMs);
  }

  stop(): void {
    this.process.exit('stopped');
  }

  handle(call: Call): void {
    const request = call.request as ZkRequest;
    if (request.type === 'connect') return this.connect(call, request);
    const session = this.sessionOf.get(call.connection);
    if (!session) return call.connection.reset();
    this.touch(session);
    const results = request.type === 'operations' ? this.execute(request, session, call.connection) : undefined;
    if (request.type === 'closeSession') this.end(session);
    call.reply({ zxid: this.tree.zxid, results } satisfies ZkResponse);
  }

  onClosed(connection: Connection): void {
    this.sessionOf.delete(connection);
    for (const watchers of [...this.watches.data.values(), ...this.watches.children.values()])
      watchers.delete(connection);
  }

  /** `timeoutMs` is null when an action, not the timer, ends the session. */
  expire(session: Session, timeoutMs: number | null): void {
    const { sim, name } = this.process;
    const cause = timeoutMs === null ? sim.cause : sim.network.silencedBy(session.node, name, session.timer.startMs);
    sim.record({ type: 'zkSessionExpired', node: session.node, timeoutMs }, cause);
    session.connection?.reset();
    this.end(session);
  }

  private connect(call: Call, request: Extract<ZkRequest, { type: 'connect' }>): void {
    const { tree } = this;
    const { connection } = call;
    const session =
      request.sessionId === null ? this.open(connection, request.timeoutMs) : this.sessions.get(request.sessionId);
    if (!session) return call.reply({ zxid: tree.zxid, session: null } satisfies ZkResponse);

    session.connection?.reset();
    session.connection = connection;
    this.sessionOf.set(connection, session);
    this.touch(session);
    for (const watch of request.watches) {
      const znode = tree.znodes.get(watch.path);
      const changed = !znode || (watch.of === 'data' ? znode.mzxid : znode.pzxid) > request.lastZxid;
      if (changed) connection.notify(watch, 'watch event');
      else this.watch(watch, connection);
    }
    call.reply({ zxid: tree.zxid, session: { id: session.id, timeoutMs: session.timeoutMs } } satisfies ZkResponse);
  }

  private open({ client }: Connection, wantedMs: number): Session {
    const timeoutMs = Math.min(Math.max(wantedMs, 2 * TICK_MS), 20 * TICK_MS);
    const id = ++this.tree.zxid;
    this.tree.sessions.set(id, { node: client.name, timeoutMs });
    return this.track(id, client.name, timeoutMs);
  }

  private track(id: number, node: string, timeoutMs: number): Session {
    const session: Session = { id, node, timeoutMs, timer: this.process.timer(() => this.expire(session, timeoutMs)) };
    this.sessions.set(id, session);
    this.touch(session);
    return session;
  }

  private touch({ timer, timeoutMs }: Session): void {
    timer.setAt((Math.floor((this.process.sim.nowMs + timeoutMs) / TICK_MS) + 1) * TICK_MS);
  }

  private end({ id, node, timer, connection }: Session): void {
    const { sim } = this.process;
    const { cause } = sim;
    timer.cancel();
    this.sessions.delete(id);
    this.tree.sessions.delete(id);
    if (connection) this.onClosed(connection);
    for (const znode of [...this.tree.znodes.values()].filter(({ sessionId }) => sessionId === id)) {
      sim.record({ type: 'ephemeralDeleted', path: znode.path, node }, cause);
      this.tree.delete(znode);
    }
    sim.cause = cause;
  }

  private execute({ operations, atomic, guard }: Operations, session: Session, connection: Connection): Result[] {
    const { tree } = this;
    if (guard && tree.znodes.get(guard.path)?.version !== guard.version)
      return operations.map(() => ({ code: 'FENCED' }));
    const refusal = atomic && operations.map((operation) => tree.check(operation)).find((code) => code !== 'OK');
    if (refusal) return operations.map(() => ({ code: refusal }));
    return operations.map((operation) => {
      if ('watch' in operation && operation.watch) {
        this.watch({ path: operation.path, of: operation.op === 'getData' ? 'data' : 'children' }, connection);
      }
      return tree.execute(operation, session.id);
    });
  }

  private watch({ path, of }: Watch, connection: Connection): void {
    getOrCreate(this.watches[of], path, () => new Set()).add(connection);
  }

  private fire(watch: Watch): void {
    const { sim } = this.process;
    const { cause } = sim;
    const { path, of } = watch;
    const watchers = this.watches[of].get(path) ?? [];
    this.watches[of].delete(path);
    for (const connection of watchers) {
      if (path === CONTROLLER || path === BROKER_IDS)
        sim.record({ type: 'watchFired', path, node: connection.client.name }, cause);
      connection.notify(watch, 'watch event');
    }
    sim.cause = cause;
  }
}
