// What a setting means, for hovers. No text here repeats what the user wrote, other than numbers and allowed values.
import { formatDuration } from '../model/duration';
import type { Config } from '../model/steps';
import { findSetting, type Scope, type Setting } from './catalogue';
import { findConflicts } from './conflicts';
import { LEGACY_CONSUMER } from './definitions';
import { resolveSettings } from './resolve';
import { BROKER_TIMERS } from './timers/broker';
import { CONSUMER_TIMERS } from './timers/consumer';
import { LEGACY_CONSUMER_TIMERS } from './timers/legacy-consumer';
import { TOPIC_TIMERS } from './timers/log';
import { PRODUCER_TIMERS } from './timers/producer';
import type { Reading, Timer, TimerFacts } from './timers/timer';
import { defaultValue, parseValue, type SettingValue } from './value';

/** Texts are Markdown. */
export interface Explanation {
  setting: Setting;
  /** For a timeout, an interval or a back-off that the simulation models. */
  timer?: TimerFacts;
  default: string;
  /** The given value in human units, when it is a time. */
  value?: string;
  /** What the given value, or else the default, means among its neighbours. */
  meaning?: string;
  /** Why Kafka would refuse the config over this setting. */
  refusal?: string;
}

const TIMERS = {
  broker: BROKER_TIMERS,
  topic: TOPIC_TIMERS,
  consumer: CONSUMER_TIMERS,
  producer: PRODUCER_TIMERS,
  [LEGACY_CONSUMER]: LEGACY_CONSUMER_TIMERS,
};
const UNIT_MS = new Map([
  ['ms', 1],
  ['seconds', 1000],
  ['minutes', 60_000],
  ['hours', 3_600_000],
]);

function findTimer(scope: Scope, name: string): Timer<Scope> | undefined {
  const timers = TIMERS[scope] as Record<string, Timer<Scope>>;
  return Object.hasOwn(timers, name) ? timers[name] : undefined;
}

export const isTimer = (scope: Scope, name: string): boolean => findTimer(scope, name) !== undefined;

function inMs(name: string, value: SettingValue | undefined): number | undefined {
  const unit = UNIT_MS.get(name.slice(name.lastIndexOf('.') + 1));
  return typeof value === 'number' && unit !== undefined ? value * unit : undefined;
}

/** Long.MAX_VALUE is how Kafka says "never". */
const timeText = (ms: number): string => (ms > Number.MAX_SAFE_INTEGER ? 'an unlimited time' : formatDuration(ms));

function defaultText(setting: Setting, timer?: Timer<Scope>): string {
  if (setting.default === null) return timer?.fallback ? `not set, so ${timer.fallback} applies` : 'not set';
  if (setting.default === '') return 'empty';
  const value = defaultValue(setting);
  const ms = inMs(setting.name, value);
  const written = `\`${Array.isArray(value) ? value.join(',') : setting.default}\``;
  return ms !== undefined && ms >= 1000 ? `${written} (${timeText(ms)})` : written;
}

/** Undefined when it would rest on a neighbour whose value cannot be read, such as a placeholder. */
function meaningOf(setting: Setting, timer: Timer<Scope>, given: Config, brokerGiven?: Config): string | undefined {
  const { scope, name } = setting;
  const values = resolveSettings(scope, given) as Record<string, SettingValue>;
  const ms = inMs(name, values[name]);
  if (ms === undefined || (ms < 0 && !timer.unlimited)) return undefined;

  const used: string[] = [];
  const get = (other: string): SettingValue | undefined => {
    used.push(other);
    return values[other];
  };
  const cite = (other: string): string => {
    const value = get(other);
    const otherMs = inMs(other, value);
    const text = otherMs === undefined || otherMs < 0 ? String(value) || 'empty' : timeText(otherMs);
    return `\`${other}\` (${text}${other in given ? '' : ' by default'})`;
  };
  const written = (other: string): string | undefined => given[other]?.toString().trim();
  const broker = brokerGiven && resolveSettings('broker', brokerGiven);
  const meaning = timer.meaning({
    ms,
    time: timeText(ms),
    get,
    cite,
    written,
    broker,
    number: (other: string) => Number(get(other)),
  } as Reading<Scope>);
  return used.every((other) => isReadable(scope, other, given)) ? meaning : undefined;
}

function isReadable(scope: Scope, name: string, given: Config): boolean {
  const [setting, value] = [findSetting(scope, name), given[name]];
  return !setting || value === undefined || parseValue(setting, value).ok;
}

function likelySlip(name: string, written: string): string {
  if (/^\s*["']/.test(written)) return ' In a properties file, quotes are part of the value.';
  if (written.includes('#')) return ' In a properties file, a comment needs a line of its own.';
  return name.endsWith('.ms') && /\d\s*[a-z]/i.test(written) ? ' It counts milliseconds, and takes no unit.' : '';
}

/** Explains `setting` as it stands in the config `given`. `brokerGiven` is the config of a client's brokers, if known. */
export function explainSetting(setting: Setting, given: Config, brokerGiven?: Config): Explanation {
  const { scope, name } = setting;
  const timer = findTimer(scope, name);
  const facts = { setting, timer, default: defaultText(setting, timer) };
  const written = given[name];
  const parsed = written === undefined ? undefined : parseValue(setting, written);
  if (parsed?.ok === false) {
    const isPlaceholder = /\$\{|\{\{|^\s*[$@%]\w/.test(String(written));
    if (isPlaceholder) return { ...facts, meaning: 'The value is a placeholder, so it is not known here.' };
    return { ...facts, refusal: `The value must be ${parsed.expected}.${likelySlip(name, String(written))}` };
  }

  const ms = inMs(name, parsed?.value);
  const value = ms === undefined || ms < 0 ? undefined : timeText(ms);
  const conflict = findConflicts(scope, given).find(
    ({ names, outcome, rule }) =>
      outcome === 'refused' &&
      rule !== 'classic-only' &&
      names.includes(name) &&
      names.every((each) => isReadable(scope, each, given)),
  );
  if (conflict) return { ...facts, value, refusal: conflict.message };
  return { ...facts, value, meaning: timer && meaningOf(setting, timer, given, brokerGiven) };
}
