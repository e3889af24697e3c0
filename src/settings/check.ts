import { durationMs, isDuration } from '../model/duration';
import type { Config } from '../model/steps';
import { didYouMean, quoted } from '../model/suggest';
import { assignorOf, ASSIGNORS } from './assignors';
import { findSetting, knownSettings, type Scope, SCOPES, type Setting } from './catalogue';
import { findConflicts } from './conflicts';
import { LEGACY_CONSUMER } from './definitions';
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

function unknownSetting(scope: Scope, name: string): SettingProblem {
  const homes: Scope[] = SCOPES.filter((other) => findSetting(other, name));
  if (findSetting(LEGACY_CONSUMER, name) && (homes.length === 0 || scope === 'consumer')) homes.push(LEGACY_CONSUMER);
  const counterpart =
    scope === 'topic'
      ? knownSettings('topic').find(({ synonyms }) => synonyms?.some((synonym) => synonym.name === name))
      : scope === 'broker' && findSetting('topic', name)?.synonyms?.[0];
  const names = knownSettings(scope).map((setting) => setting.name);
  const message =
    homes.length > 0
      ? `${name} is a ${homes.join(' or ')} setting, not a ${scope} setting.` +
        (counterpart ? ` Did you mean ${quoted(counterpart.name)}?` : '')
      : `Kafka has no ${scope} setting ${quoted(name)}.${didYouMean(name, names)}`;
  return {
    name,
    kind: 'unknown',
    message,
    ...(scope === 'topic' && { kafkaMessage: `Unknown topic config name: ${name}` }),
  };
}

function assignorProblem(name: string, items: readonly string[]): SettingProblem | undefined {
  if (items.length === 0) return { name, kind: 'invalid', message: `${name} needs at least one assignor.` };
  const other = items.find((item) => !assignorOf(item));
  if (other === undefined) return undefined;
  return {
    name,
    kind: other.includes('.') ? 'not-modelled' : 'invalid',
    message: `Kafka Lab has no assignor ${quoted(other)}. Use ${ASSIGNORS.join(', ')}, or the full name of the Java class of one.`,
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
  return name === 'partition.assignment.strategy' ? assignorProblem(name, parsed.value as string[]) : undefined;
}

/** What Kafka would refuse in this config, and what the simulation would not act on. */
export function checkSettings(scope: Scope, given: Config = {}): SettingProblem[] {
  const problems = Object.entries(given).flatMap(([name, value]) => {
    const setting = findSetting(scope, name);
    return (setting ? valueProblem(setting, value) : unknownSetting(scope, name)) ?? [];
  });
  // An invalid value resolves to its default, and a conflict with that would only mislead.
  const invalid = new Set(problems.filter(({ kind }) => kind === 'invalid').map(({ name }) => name));
  for (const { names, message } of findConflicts(scope, given)) {
    const name = names.find((each) => each in given);
    if (name !== undefined && !names.some((each) => invalid.has(each)))
      problems.push({ name, kind: 'conflict', message });
  }
  return problems;
}
