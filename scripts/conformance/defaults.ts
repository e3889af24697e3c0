import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { readConfigDefs } from '../lib/config-defs';
import { fixturePath, MODES, RELEASES, type Mode } from './modes';

export const defaultsFixture = (mode: Mode): string => fixturePath(mode, 'defaults.json');

export interface DefaultsFixture {
  kafka: string;
  /** By scope and name: the type, and the default as Kafka prints it. */
  scopes: Record<string, Record<string, [type: string, printed: string | null]>>;
}

/** Writes down the type and default of every setting in Kafka's config definitions. Needs Java and Maven. */
export async function recordDefaults(): Promise<void> {
  for (const mode of MODES) {
    const scopes = Object.entries(readConfigDefs(RELEASES[mode])).map(([scope, keys]) => {
      const lines = Object.entries(keys).map(([name, key]) => `"${name}":${JSON.stringify([key.type, key.default])}`);
      return `"${scope}":{\n${lines.join(',\n')}}`;
    });
    await mkdir(dirname(defaultsFixture(mode)), { recursive: true });
    await writeFile(defaultsFixture(mode), `{"kafka":"${RELEASES[mode]}","scopes":{\n${scopes.join(',\n')}}}\n`);
  }
}
