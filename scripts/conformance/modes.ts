import { join } from 'node:path';
import type { Mode } from '../../src/model/quorum';
import { projectRoot } from '../lib/cache';
import { KAFKA_VERSION, KRAFT_VERSION } from '../lib/maven';

export { MODES, type Mode } from '../../src/model/quorum';

/** The release of Apache Kafka that each of the lab's modes is compared with. */
export const RELEASES: Record<Mode, string> = { zookeeper: KAFKA_VERSION, kraft: KRAFT_VERSION };

export const fixturePath = (mode: Mode, ...parts: string[]): string =>
  join(projectRoot, 'test', 'conformance', 'fixtures', ...(mode === 'kraft' ? [mode] : []), ...parts);
