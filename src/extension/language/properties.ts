import { Pair, parseLines } from 'dot-properties';
import { findSetting, type Scope, SCOPES, type Setting } from '../../settings';
import { isTimer } from '../../settings/explain';
import type { Finder } from './mention';

/** Keys that only a Kafka config has. Without one, a key such as `retries` or `listeners` could be anyone's. */
const KAFKA_KEYS = [
  'bootstrap.servers',
  'zookeeper.connect',
  'process.roles',
  'log.dirs',
  'key.serializer',
  'key.deserializer',
];

/** A Connect worker has timeouts of the same names, with other defaults and another meaning. */
const WORKER_KEYS = ['config.storage.topic', 'offset.storage.topic'];

const FILE_NAMES: Partial<Record<Scope, RegExp>> = {
  broker: /server|broker|controller/i,
  topic: /topic/i,
  consumer: /consumer/i,
  producer: /producer/i,
};

const settingsNamed = (name: string): Setting[] => SCOPES.flatMap((scope) => findSetting(scope, name) ?? []);

/** Keeps the candidates that the first telling clue points to; with no such clue, all of them. */
function narrow(candidates: Setting[], keys: readonly string[], fileName: string): Setting[] {
  const scopesOfKeys = keys.map((key) => settingsNamed(key).map(({ scope }) => scope));
  const clues: ((scope: Scope) => boolean)[] = [
    (scope) => scopesOfKeys.some((scopes) => scopes.length === 1 && scopes[0] === scope),
    (scope) => FILE_NAMES[scope]?.test(fileName) ?? false,
    (scope) => scopesOfKeys.every((scopes) => scopes.length === 0 || scopes.includes(scope)),
  ];
  for (const clue of clues) {
    const kept = candidates.filter(({ scope }) => clue(scope));
    if (kept.length > 0) return kept;
  }
  return candidates;
}

export function propertiesFinder(text: string, fileName: string): Finder {
  const pairs = parseLines(text, true).filter((node): node is Required<Pair> => node instanceof Pair);
  const last = new Map(pairs.map((pair) => [pair.key, pair]));
  if (WORKER_KEYS.some((key) => last.has(key))) return () => undefined;
  const known = [...last.values()].filter(({ key }) => settingsNamed(key).length > 0);
  const keys = known.map(({ key }) => key);
  const given = Object.fromEntries(known.map(({ key, value }) => [key, value]));
  const isKafka = KAFKA_KEYS.some((key) => last.has(key));

  return ({ offset }) => {
    const pair = pairs.find(({ range }) => range[0] <= offset && offset <= range[3]);
    if (!pair) return undefined;
    const candidates = settingsNamed(pair.key).filter(({ scope, name }) => isKafka || isTimer(scope, name));
    if (candidates.length === 0) return undefined;
    return {
      settings: narrow(candidates, keys, fileName),
      given: { ...given, [pair.key]: pair.value },
      overridden: last.get(pair.key) !== pair,
    };
  };
}
