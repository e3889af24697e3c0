// What a real cluster keeps outside its brokers' memory: the segments' files, and the znodes.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Exception, createClient, type Client } from 'node-zookeeper-client';
import type { Json } from '../../../src/model/state';
import type { SegmentFiles, Znode } from './target';

/**
 * An active segment's index is created on first use, at its full size. It ends where the entries stop rising: what
 * follows is zeros, or was left by a truncation.
 */
function readIndex(file: string, keyBytes: 4 | 8): [number, number][] {
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  const entries: [number, number][] = [];
  for (let at = 0; at < bytes.length; at += keyBytes + 4) {
    const key = keyBytes === 4 ? bytes.readInt32BE(at) : Number(bytes.readBigInt64BE(at));
    const value = bytes.readInt32BE(at + keyBytes);
    const [lastKey, lastValue] = entries.at(-1) ?? [0, -1];
    if (key <= lastKey || value <= lastValue) break;
    entries.push([key, value]);
  }
  return entries;
}

export function readSegments(folder: string): SegmentFiles[] {
  try {
    const names = existsSync(folder) ? readdirSync(folder).flatMap((file) => /^\d+(?=\.log$)/.exec(file) ?? []) : [];
    return names.sort().map((name) => ({
      name,
      log: [readFileSync(join(folder, `${name}.log`))],
      index: readIndex(join(folder, `${name}.index`), 4),
      timeIndex: readIndex(join(folder, `${name}.timeindex`), 8),
    }));
  } catch (error) {
    // The broker is renaming the files at this moment.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  }
}

/** Makes one call in a session of its own. The error with the `expected` code gives undefined. */
function call<T>(
  port: number,
  expected: number,
  start: (client: Client, done: (error: Error | Exception | undefined, result: () => T) => void) => void,
): Promise<T | undefined> {
  const client = createClient(`127.0.0.1:${port}`);
  client.connect();
  return new Promise((resolve, reject) =>
    start(client, (error, result) => {
      client.close();
      if (!error) resolve(result());
      else if (error instanceof Exception && error.getCode() === expected) resolve(undefined);
      else reject(error);
    }),
  );
}

export const readZnode = (port: number, path: string): Promise<Znode | undefined> =>
  call<Znode>(port, Exception.NO_NODE, (client, done) =>
    client.getData(path, (error, data, stat) =>
      done(error, () => ({ version: stat.version, data: data?.length ? (JSON.parse(String(data)) as Json) : '' })),
    ),
  );

export async function createZnode(port: number, path: string, data?: Json): Promise<boolean> {
  const created = await call<true>(port, Exception.NODE_EXISTS, (client, done) =>
    client.create(path, Buffer.from(JSON.stringify(data) ?? ''), (error) => done(error, () => true)),
  );
  return created ?? false;
}
