// The test-only certificates, and client settings that use them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'dot-properties';
import { projectRoot } from '../lib/cache';
import { tempFolder } from '../lib/temp';

export type Settings = Record<string, string>;

export const STORE_PASSWORD = 'test-only';

export const storeFile = (name: string): string => join(projectRoot, 'test', 'unit', 'attach', 'test-only', name);

export const store = (kind: 'truststore' | 'keystore', name: string): Settings => ({
  [`ssl.${kind}.location`]: storeFile(name),
  [`ssl.${kind}.password`]: STORE_PASSWORD,
});

export const TLS: Settings = { 'security.protocol': 'SSL', ...store('truststore', 'trust.p12') };

export function saslOverTls(mechanism: string, user: string, password: string): Settings {
  const module = mechanism === 'PLAIN' ? 'plain.PlainLoginModule' : 'scram.ScramLoginModule';
  const options = `username=${JSON.stringify(user)} password=${JSON.stringify(password)}`;
  return {
    ...TLS,
    'security.protocol': 'SASL_SSL',
    'sasl.mechanism': mechanism,
    'sasl.jaas.config': `org.apache.kafka.common.security.${module} required ${options};`,
  };
}

export function propertiesFile(settings: Settings): string {
  const file = join(tempFolder('client'), 'client.properties');
  writeFileSync(file, stringify(settings));
  return file;
}
