import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { projectRoot } from './cache';
import { kafkaJars } from './maven';

/** One setting, as scripts/java/ConfigDefs.java prints it. */
export interface ConfigKey {
  type: string;
  default: string | null;
  required: boolean;
  internal: boolean;
  /** The class of its validator, and what that says of itself. */
  validator?: string;
  valid?: string;
  dynamic?: boolean;
  synonyms?: { name: string; factor: number }[];
}

/** Asks Apache Kafka's own classes for every setting, by scope and name. Needs Java and Maven. */
export function readConfigDefs(version: string): Record<string, Record<string, ConfigKey>> {
  const program = join(projectRoot, 'scripts', 'java', 'ConfigDefs.java');
  return JSON.parse(execFileSync('java', ['-cp', join(kafkaJars(version), '*'), program], { encoding: 'utf8' }));
}
