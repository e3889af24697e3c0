import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { projectRoot } from '../lib/cache';
import { readConfigDefs } from '../lib/config-defs';
import { KAFKA_VERSION } from '../lib/maven';

export const DEFAULTS_FIXTURE = join(projectRoot, 'test', 'conformance', 'fixtures', 'defaults.json');

export interface DefaultsFixture {
  kafka: string;
  /** By scope and name: the type, and the default as Kafka prints it. */
  scopes: Record<string, Record<string, [type: string, printed: string | null]>>;
}

/** Writes down the type and default of every setting in Kafka's config definitions. Needs Java and Maven. */
export async function recordDefaults(): Promise<void> {
  const scopes = Object.entries(readConfigDefs()).map(([scope, keys]) => {
    const lines = Object.entries(keys).map(([name, key]) => `"${name}":${JSON.stringify([key.type, key.default])}`);
    return `"${scope}":{\n${lines.join(',\n')}}`;
  });
  await mkdir(dirname(DEFAULTS_FIXTURE), { recursive: true });
  await writeFile(DEFAULTS_FIXTURE, `{"kafka":"${KAFKA_VERSION}","scopes":{\n${scopes.join(',\n')}}}\n`);
}
