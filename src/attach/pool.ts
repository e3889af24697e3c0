import { type Address, formatAddress } from './address';
import { Connection } from './connection';
import { expected } from './errors';
import { unreachable } from './failures';
import type { Security } from './security/config';

/** The open connections to one cluster. */
export class Pool {
  private readonly connections = new Map<string, Connection>();
  private readonly used = new Set<string>();
  private closed = false;
  private proven = false;

  constructor(
    private readonly security: Security,
    private readonly timeoutMs: number,
  ) {}

  /**
   * Each `purpose` has a connection of its own, so that a request that a broker holds delays no other.
   * A broker may close a connection that has served, as when its login expires: that gets one more try.
   */
  async use<T>(address: Address, work: (connection: Connection) => Promise<T>, purpose = ''): Promise<T> {
    const key = `${formatAddress(address)} ${purpose}`;
    this.used.add(key);
    const known = this.connections.get(key);
    if (known && !known.failure) {
      const startMs = performance.now();
      try {
        await known.ready;
        return await work(known);
      } catch (error) {
        if (expected(error).kind !== 'address' || performance.now() - startMs > this.timeoutMs / 2) throw error;
      }
    }
    if (this.closed) throw unreachable(formatAddress(address), 'the cluster was detached');
    const connection = new Connection(address, this.security, this.timeoutMs, this.proven);
    this.connections.set(key, connection);
    await connection.ready;
    const result = await work(connection);
    this.proven = true;
    return result;
  }

  /** Closes the connections that were not used since the last call. */
  prune(): void {
    for (const [key, connection] of this.connections) {
      if (this.used.has(key)) continue;
      connection.close();
      this.connections.delete(key);
    }
    this.used.clear();
  }

  close(): void {
    this.closed = true;
    this.used.clear();
    this.prune();
  }
}
