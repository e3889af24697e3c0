import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fixturePath, RELEASES, type Mode } from '../modes';
import type { Entry } from './transcript';

const fileOf = (mode: Mode, area: string): string => fixturePath(mode, 'answers', `${area}.json`);

/** What Kafka answered, by the title of the case. */
export type Recordings = Map<string, readonly Entry[]>;

/** What another release of Kafka answered does not count. */
export function readFixture(mode: Mode, area: string): Recordings {
  const file = fileOf(mode, area);
  if (!existsSync(file)) return new Map();
  const { kafka, cases } = JSON.parse(readFileSync(file, 'utf8')) as { kafka: string; cases: Record<string, Entry[]> };
  return new Map(kafka === RELEASES[mode] ? Object.entries(cases) : []);
}

/** One response to a line, so that a change reads well in a diff. */
export function writeFixture(mode: Mode, area: string, recordings: Recordings): void {
  const cases = [...recordings].map(
    ([title, entries]) => `${JSON.stringify(title)}: [\n${entries.map((e) => `  ${JSON.stringify(e)}`).join(',\n')}\n]`,
  );
  mkdirSync(fixturePath(mode, 'answers'), { recursive: true });
  writeFileSync(fileOf(mode, area), `{"kafka": "${RELEASES[mode]}", "cases": {\n${cases.join(',\n')}\n}}\n`);
}
