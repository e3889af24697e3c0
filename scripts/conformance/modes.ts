import { join } from 'node:path';
import { projectRoot } from '../lib/cache';
import { KAFKA_VERSION, KRAFT_VERSION } from '../lib/maven';

/** The release of Apache Kafka that each of the lab's modes is compared with. */
export const RELEASES = { zookeeper: KAFKA_VERSION, kraft: KRAFT_VERSION } as const;
export type Mode = keyof typeof RELEASES;
export const MODES = Object.keys(RELEASES) as Mode[];

export const fixturePath = (mode: Mode, ...parts: string[]): string =>
  join(projectRoot, 'test', 'conformance', 'fixtures', ...(mode === 'kraft' ? [mode] : []), ...parts);
