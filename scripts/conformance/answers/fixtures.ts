import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../../lib/cache';
import { KAFKA_VERSION } from '../../lib/maven';
import type { Entry } from './transcript';

const FOLDER = join(projectRoot, 'test', 'conformance', 'fixtures', 'answers');

/** What Kafka answered, by the title of the case. */
export type Recordings = Map<string, readonly Entry[]>;

/** What another release of Kafka answered does not count. */
export function readFixture(area: string): Recordings {
  const file = join(FOLDER, `${area}.json`);
  if (!existsSync(file)) return new Map();
  const { kafka, cases } = JSON.parse(readFileSync(file, 'utf8')) as { kafka: string; cases: Record<string, Entry[]> };
  return new Map(kafka === KAFKA_VERSION ? Object.entries(cases) : []);
}

/** One response to a line, so that a change reads well in a diff. */
export function writeFixture(area: string, recordings: Recordings): void {
  const cases = [...recordings].map(
    ([title, entries]) => `${JSON.stringify(title)}: [\n${entries.map((e) => `  ${JSON.stringify(e)}`).join(',\n')}\n]`,
  );
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, `${area}.json`), `{"kafka": "${KAFKA_VERSION}", "cases": {\n${cases.join(',\n')}\n}}\n`);
}
