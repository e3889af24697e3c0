import { DEFINITIONS } from './definitions';
import { MODELLED } from './modelled';

/** Those of today's Kafka. */
export const SCOPES = ['broker', 'topic', 'consumer', 'producer'] as const;
export type Scope = keyof typeof DEFINITIONS;

export type SettingType = 'boolean' | 'string' | 'int' | 'short' | 'long' | 'double' | 'list' | 'class' | 'password';

/** What Kafka's config definitions say of a setting. */
interface Definition {
  type: SettingType;
  /** As Kafka prints it: `9223372036854775807` does not fit a number. */
  default: string | null;
  min?: number;
  max?: number;
  /** The allowed values; for a list, the allowed items. */
  oneOf?: readonly string[];
  anyCase?: boolean;
  nonEmpty?: boolean;
  /** Kafka leaves it out of its documentation and of DescribeConfigs. */
  internal?: boolean;
  /** A broker setting that can change without a restart. */
  dynamic?: boolean;
  /** The broker settings behind a topic setting, strongest first. `factor` converts to the topic setting's unit. */
  synonyms?: readonly { name: string; factor: number }[];
}

export interface Setting extends Definition {
  name: string;
  scope: Scope;
  /** Whether the simulation acts on it. */
  modelled: boolean;
}

const definitions: Record<Scope, Record<string, Definition>> = DEFINITIONS;
const catalogues = new Map<Scope, Map<string, Setting>>();

function catalogue(scope: Scope): Map<string, Setting> {
  let settings = catalogues.get(scope);
  if (!settings) {
    const modelled = new Set<string>(MODELLED[scope]);
    const entries = Object.entries(definitions[scope]);
    settings = new Map(entries.map(([name, facts]) => [name, { name, scope, modelled: modelled.has(name), ...facts }]));
    catalogues.set(scope, settings);
  }
  return settings;
}

/** Every setting that Kafka has in this scope, modelled or not, by name. */
export function knownSettings(scope: Scope): Setting[] {
  return [...catalogue(scope).values()];
}

export function findSetting(scope: Scope, name: string): Setting | undefined {
  return catalogue(scope).get(name);
}
