import type { Config } from '../model/steps';
import { type AssignorName, assignorOf } from './assignors';
import { knownSettings, type Scope, type Setting } from './catalogue';
import type { DEFINITIONS } from './definitions';
import type { MODELLED } from './modelled';
import { defaultValue, parseValue, type SettingValue } from './value';

type Choice<D> = D extends { oneOf: readonly (infer Item)[] } ? Item : string;

type Value<D> =
  | (D extends { type: 'boolean' }
      ? boolean
      : D extends { type: 'list' }
        ? readonly Choice<D>[]
        : D extends { type: 'string' }
          ? Choice<D>
          : number)
  | (D extends { default: null } ? null : never);

type Typed<S extends Scope> = {
  readonly [Name in (typeof MODELLED)[S][number]]: Name extends 'partition.assignment.strategy'
    ? readonly AssignorName[]
    : Value<(typeof DEFINITIONS)[S][Name & keyof (typeof DEFINITIONS)[S]]>;
};

/** The modelled settings of a scope, typed, under Kafka's names. */
export type Settings<S extends Scope> = { [Each in Scope]: Typed<Each> }[S];

type Values = Record<string, SettingValue>;

const defaults = new Map<Scope, { settings: Setting[]; values: Values }>();

function parseAll(scope: Scope, given: Config): Values {
  let base = defaults.get(scope);
  if (!base) {
    const settings = knownSettings(scope).filter(({ modelled }) => modelled);
    base = { settings, values: Object.fromEntries(settings.map((setting) => [setting.name, defaultValue(setting)])) };
    defaults.set(scope, base);
  }
  const values = { ...base.values };
  for (const setting of base.settings) {
    const value = given[setting.name];
    const parsed = value === undefined ? undefined : parseValue(setting, value);
    if (parsed?.ok) values[setting.name] = parsed.value;
  }
  return values;
}

/** The settings whose values an idempotent producer cannot work with, and what it needs of each. */
export function idempotenceObstacles(settings: Settings<'producer'>): { name: string; needs: string }[] {
  return [
    { name: 'retries', needs: 'above 0', met: settings.retries > 0 },
    { name: 'acks', needs: 'all', met: settings.acks === 'all' || settings.acks === '-1' },
    {
      name: 'max.in.flight.requests.per.connection',
      needs: 'at most 5',
      met: settings['max.in.flight.requests.per.connection'] <= 5,
    },
  ].filter(({ met }) => !met);
}

export function leastDeliveryTimeoutMs(settings: Settings<'producer'>): number {
  return Math.min(settings['linger.ms'] + settings['request.timeout.ms'], 2 ** 31 - 1);
}

/** Defaults plus the given values, adjusted to each other as the Java clients do. A value that is invalid is left out. */
export function resolveSettings<S extends Scope>(scope: S, given: Config = {}): Settings<S> {
  const values = parseAll(scope, given);
  const unlessGiven = (name: string, value: SettingValue): void => {
    if (!(name in given)) values[name] = value;
  };

  if ((scope === 'consumer' || scope === 'producer') && 'reconnect.backoff.ms' in given) {
    unlessGiven('reconnect.backoff.max.ms', values['reconnect.backoff.ms'] ?? null);
  }
  if (scope === 'consumer') {
    const items = values['partition.assignment.strategy'] as readonly string[];
    values['partition.assignment.strategy'] = items.flatMap((item) => assignorOf(item) ?? []);
  }
  if (scope === 'producer') {
    const producer = values as unknown as Settings<'producer'>;
    if (idempotenceObstacles(producer).length > 0) unlessGiven('enable.idempotence', false);
    unlessGiven('delivery.timeout.ms', Math.max(producer['delivery.timeout.ms'], leastDeliveryTimeoutMs(producer)));
  }
  return values as unknown as Settings<S>;
}

/** For each setting: the topic's own value, else that of the broker's synonym, else the default. */
export function topicSettings(brokerGiven: Config = {}, topicGiven: Config = {}): Settings<'topic'> {
  const inherited: Record<string, string | number | boolean> = {};
  for (const { name, synonyms = [] } of knownSettings('topic')) {
    const synonym = synonyms.find((each) => each.name in brokerGiven);
    const value = synonym && brokerGiven[synonym.name];
    if (!synonym || value === undefined) continue;
    // A broker takes any negative retention to mean for ever, in whichever unit.
    if (name === 'retention.ms' && Number(value) < 0) inherited[name] = -1;
    else inherited[name] = synonym.factor === 1 ? value : Number(value) * synonym.factor;
  }
  return resolveSettings('topic', { ...inherited, ...topicGiven });
}
