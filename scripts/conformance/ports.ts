import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

const portsTaken = new Set<number>();

/** Below the range that systems use for outgoing connections, so that nothing takes a port while its broker is down. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(20_000, 32_000);
    if (portsTaken.has(port)) continue;
    portsTaken.add(port);
    const probe = createServer().listen(port, '127.0.0.1');
    try {
      await once(probe, 'listening');
      await once(probe.close(), 'close');
      return port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
}

export const freePorts = (length: number): Promise<number[]> => Promise.all(Array.from({ length }, freePort));
