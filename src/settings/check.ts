import { durationMs, isDuration } from '../model/duration';
import type { Config } from '../model/steps';
import { didYouMean, quoted } from '../model/suggest';
import { assignorOf, ASSIGNORS } from './assignors';
import { findSetting, isClientScope, knownSettings, type Scope, SCOPES, type Setting, type Target } from './catalogue';
import { CLIENTS, nativeSettings, SIMULATED_CLIENTS } from './clients';
import { findConflicts } from './conflicts';
import { LEGACY_CONSUMER, MODES, VERSIONS } from './definitions';
import { parseValue } from './value';

export interface SettingProblem {
  /** A key of the given config. */
  name: string;
  message: string;
  /** Kafka accepts a `not-modelled` setting, but the simulation would not act on it. */
  kind: 'unknown' | 'not-modelled' | 'invalid' | 'conflict';
  /** What a broker answers, for an invalid value and for an unknown topic setting. */
  kafkaMessage?: string;
}

const TWINS = new Map([
  ['max.poll.interval.ms', 'rebalance.timeout.ms'],
  ['rebalance.timeout.ms', 'max.poll.interval.ms'],
]);

/** Why the target has no such setting, if another version or client has. */
function absence(scope: Scope, name: string, target: Target): string | undefined {
  const { mode = 'zookeeper', client = 'java' } = target;
  if (isClientScope(scope)) {
    const native = nativeSettings(client, scope).get(name)?.name;
    if (native && findSetting(scope, native, target))
      return `Here settings go by Kafka's names: write ${native} for ${name}.`;
    const others = SIMULATED_CLIENTS.filter((other) => findSetting(scope, name, { mode, client: other })?.modelled);
    if (others.length > 0) {
      const twin = TWINS.get(name);
      const hint = twin && findSetting(scope, twin, target) ? ` The time that it gets to rejoin is ${twin}.` : '';
      return `A ${client} ${scope} has no ${name}: that is a setting of ${others.join(', ')}.${hint}`;
    }
    if (CLIENTS[client].library !== 'java') return undefined;
  }
  if (!MODES.some((other) => findSetting(scope, name, { mode: other }))) return undefined;
  return mode === 'kraft'
    ? `${name} was removed in Kafka 4, which mode: kraft runs. It needs mode: zookeeper.`
    : `${name} is new in Kafka 4, and mode: zookeeper runs Kafka ${VERSIONS.zookeeper}. It needs mode: kraft.`;
}

function unknownSetting(scope: Scope, name: string, target: Target): SettingProblem {
  const { mode, client = 'java' } = target;
  const homes: Scope[] = SCOPES.filter((other) => other !== scope && findSetting(other, name, { mode }));
  if (findSetting(LEGACY_CONSUMER, name) && (homes.length === 0 || scope === 'consumer')) homes.push(LEGACY_CONSUMER);
  const counterpart =
    scope === 'topic'
      ? knownSettings('topic', target).find(({ synonyms }) => synonyms?.some((synonym) => synonym.name === name))
      : scope === 'broker' && findSetting('topic', name, target)?.synonyms?.[0];
  const names = knownSettings(scope, target).map((setting) => setting.name);
  const owner = CLIENTS[client].library === 'java' ? 'Kafka' : client;
  const message =
    absence(scope, name, target) ??
    (homes.length > 0
      ? `${name} is a ${homes.join(' or ')} setting, not a ${scope} setting.` +
        (counterpart ? ` Did you mean ${quoted(counterpart.name)}?` : '')
      : `${owner} has no ${scope} setting ${quoted(name)}.${didYouMean(name, names)}`);
  return {
    name,
    kind: 'unknown',
    message,
    ...(scope === 'topic' && { kafkaMessage: `Unknown topic config name: ${name}` }),
  };
}

function assignorProblem({ name, assignors }: Setting, items: readonly string[]): SettingProblem | undefined {
  if (items.length === 0) return { name, kind: 'invalid', message: `${name} needs at least one assignor.` };
  const other = items.find((item) => !(assignors ?? ASSIGNORS).some((each) => each === assignorOf(item)));
  if (other === undefined) return undefined;
  return {
    name,
    kind: other.includes('.') ? 'not-modelled' : 'invalid',
    message: assignors
      ? `This client has no assignor ${quoted(other)}. Use ${assignors.join(', ')}.`
      : `Kafka Lab has no assignor ${quoted(other)}. Use ${ASSIGNORS.join(', ')}, or the full name of the Java class of one.`,
  };
}

function valueProblem(setting: Setting, given: string | number | boolean): SettingProblem | undefined {
  const { name } = setting;
  const parsed = parseValue(setting, given);
  if (!parsed.ok) {
    const text = String(given);
    const hint =
      name.endsWith('.ms') && isDuration(text) ? ` Kafka takes milliseconds: write ${durationMs(text)}.` : '';
    const message = `${name} must be ${parsed.expected}, not ${quoted(text)}.${hint}`;
    return { name, kind: 'invalid', message, kafkaMessage: parsed.kafkaMessage };
  }
  if (!setting.modelled) {
    return { name, kind: 'not-modelled', message: `${name} is a Kafka setting that Kafka Lab does not model.` };
  }
  if (name === 'auto.offset.reset' && String(parsed.value).startsWith('by_duration:'))
    return { name, kind: 'not-modelled', message: `Kafka Lab does not model ${name} by_duration.` };
  return name === 'partition.assignment.strategy' ? assignorProblem(setting, parsed.value as string[]) : undefined;
}

/** What Kafka would refuse in this config, and what the simulation would not act on. */
export function checkSettings(scope: Scope, given: Config = {}, target: Target = {}): SettingProblem[] {
  const problems = Object.entries(given).flatMap(([name, value]) => {
    const setting = findSetting(scope, name, target);
    return (setting ? valueProblem(setting, value) : unknownSetting(scope, name, target)) ?? [];
  });
  // An invalid value resolves to its default, and a conflict with that would only mislead.
  const invalid = new Set(problems.filter(({ kind }) => kind === 'invalid').map(({ name }) => name));
  for (const { names, message, outcome } of findConflicts(scope, given, target)) {
    // What starts and then goes wrong is worth watching.
    if (outcome !== 'refused') continue;
    const name = names.find((each) => each in given);
    if (name !== undefined && !names.some((each) => invalid.has(each)))
      problems.push({ name, kind: 'conflict', message });
  }
  return problems;
}

/** The part of a config that the target has settings for, such as when a run is played again with another client. */
export function settingsKeptBy(scope: Scope, given: Config, target: Target): Config {
  const refused = new Set(
    checkSettings(scope, given, target).flatMap(({ name, kind }) => (kind === 'conflict' ? [] : name)),
  );
  return Object.fromEntries(Object.entries(given).filter(([name]) => !refused.has(name)));
}
