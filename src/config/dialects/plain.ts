// Kafka's own names, alone or below keys of the application's choice, and those names as applications respell them.
import type { ClientName } from '../../settings/clients';
import { type Draft, rolesNamed, type Site } from '../assemble';
import type { Role } from '../block';
import { siteOf } from '../data/leaf';
import { grouped } from '../grouped';
import {
  CLIENT_ROLES,
  dotted,
  isBrokers,
  isConnects,
  isKnown,
  isTelling,
  isTime,
  lookUp,
  ROLES,
  rolesWith,
  splitName,
} from '../names';
import { durationOf, isWhole } from '../values';
import type { Dialect, Item } from './dialect';

/** Words that may stand between Kafka, or a client's role, and the name of a setting. */
const FILLER =
  /(\.(properties|props|configs?|configurations?|settings|options|overrides?|client|common|defaults?|global|cfg|group|extra|additional|value|\d+))+$/;
const OWNER = /(^|\.)(kafka|rdkafka|librdkafka|kafkajs|consumers?|producers?|brokers?|topics?)$/;
/** Their timeouts have Kafka's names, and are not a consumer's, a producer's or a broker's. */
const FOREIGN =
  /(^|\.)(admin|zookeeper|zk|schema|registry|http|rest|redis|rabbit(mq)?|amqp|pulsar|rocketmq|nats|mqtt|sqs|kinesis|jms)(\.|$)/;

interface Found {
  item: Item;
  /** Dotted, as `name` is. */
  prefix: string;
  name: string;
  /** As the path ends. */
  tail: string;
}

/** A time is also found under its name less the unit. */
function find(item: Item): Found | undefined {
  const path = dotted(item.path);
  const exact = splitName(path);
  const timed = splitName(`${path}.ms`, (name) => name.split('.').length > 2 && isKnown(name));
  const split = timed && (!exact || timed.prefix.length < exact.prefix.length) ? timed : exact;
  return split && { item, ...split, tail: split === exact ? split.name : split.name.slice(0, -3) };
}

/** How many characters at the end of `path` spell the dotted `tail`. */
function writtenTail(path: string, tail: string): string {
  let letters = tail.replaceAll('.', '').length;
  let at = path.length;
  while (letters > 0 && at > 0) if (/[A-Za-z\d]/.test(path.charAt(--at))) letters--;
  return path.slice(at);
}

function siteFor({ item, name, tail }: Found): Site {
  const site = siteOf(item.leaf, name, writtenTail(item.path, tail));
  if (tail === name) return site;
  const ms = (text = ''): string | undefined => durationOf(text)?.toString();
  const unitless = site.text !== undefined && isWhole(site.text) ? site.text : undefined;
  return {
    ...site,
    naming: 'fixed',
    text: ms(site.text),
    fallback: ms(site.fallback),
    unitless,
    spelling: 'spring-duration',
  };
}

const isVerbatim = ({ item, name }: Found): boolean => !item.sheet.isEnv && item.path.endsWith(name);

function clientOf(found: readonly Found[], fileName: string, paths: ReadonlySet<string>): ClientName | undefined {
  if (/^appsettings\b/i.test(fileName)) return 'librdkafka';
  const names = found.filter(isVerbatim).map(({ name }) => name);
  if (paths.has('application.id') && names.length > 0) return 'streams';
  const only = (one: ClientName, other: ClientName): boolean =>
    names.some((name) => rolesWith(name, one, CLIENT_ROLES).length > 0 && rolesWith(name, other).length === 0);
  const isJavas =
    only('java', 'librdkafka') || names.some((name) => /^(sasl\.jaas\.config|max\.poll\.records)$/.test(name));
  if (isJavas !== only('librdkafka', 'java')) return isJavas ? 'java' : 'librdkafka';
  // Kafka ships these two, for its own tools.
  return /^(consumer|producer)\.properties$/i.test(fileName) ? 'java' : undefined;
}

function isKafkas(prefix: string, found: readonly Found[], context: { isKafka: boolean; fileName: string }): boolean {
  if (FOREIGN.test(prefix.slice(prefix.lastIndexOf('kafka') + 1))) return false;
  if (found.some(({ name, tail }) => name === tail && isTelling(name))) return true;
  if (prefix === '') {
    const isExact = found.some((each) => isVerbatim(each) && (isTime(each.name) || isBrokers(each.name)));
    return (
      /kafka/i.test(context.fileName) || (isExact && (context.isKafka || !/\.(ya?ml|json)$/i.test(context.fileName)))
    );
  }
  const owner = prefix.replace(FILLER, '');
  if (!prefix.includes('kafka'))
    return (
      context.isKafka &&
      /(^|\.)(consumers?|producers?)$/.test(owner) &&
      found.some(({ name, tail }) => name === tail && isTime(name))
    );
  return (
    OWNER.test(owner) ||
    /kafka[^.]*$|kafka\.(consumers?|producers?|topics?|clusters?)\.[^]/.test(owner) ||
    found.some(({ name, tail }) => name === tail && isTime(name))
  );
}

export const plain: Dialect = ({ items, fileName }) => {
  const isKafka = items.some(
    ({ path, leaf }) => /kafka|bootstrap.?servers/i.test(path) || /kafka/i.test(leaf.text ?? ''),
  );
  return [...grouped(items, ({ sheet }) => sheet)].flatMap(([sheet, onSheet]) => {
    const connects = new Set(onSheet.flatMap(({ path }) => splitName(path, isConnects)?.prefix ?? []).map(dotted));
    const paths = new Set(onSheet.map(({ path }) => path));
    const siblings = grouped(onSheet, ({ leaf }) => leaf.parent);
    const all = onSheet.flatMap((item) => find(item) ?? []);
    const groups = grouped(all, ({ prefix }) => prefix);
    const top = groups.get('') ?? [];
    return [...groups].flatMap(([prefix, found]): Draft[] => {
      const [, worker = '', passedTo] = /^(?:(.*)\.)?(consumer|producer)(?:\.override)?$/.exec(prefix) ?? [];
      const isPassedOn = passedTo !== undefined && (connects.has(worker) || prefix.endsWith('.override'));
      if (connects.has(prefix) || !(isPassedOn || isKafkas(prefix, found, { isKafka, fileName }))) return [];
      const client = isPassedOn
        ? 'connect'
        : clientOf(passedTo && worker === '' ? [...found, ...top] : found, fileName, paths);

      // A map of nothing but Kafka's own names is handed to a client, so a misspelt one belongs to it too.
      const { parent = '' } = found[0]?.item.leaf ?? {};
      const isOwnMap =
        dotted(parent) === prefix &&
        found.some((each) => isVerbatim(each) && each.name.includes('.') && (parent === '' || isTelling(each.name)));
      const direct = isPassedOn || (isOwnMap && found.every((each) => isVerbatim(each) || each.tail !== each.name));
      const kept = direct ? found.filter(isVerbatim) : found;
      const known = new Set(kept.map(({ item }) => item));
      const strays = direct && isOwnMap ? (siblings.get(parent) ?? []).filter((item) => !known.has(item)) : [];
      const sites = [
        ...kept.map(siteFor),
        ...strays.filter((item) => !splitName(item.path)).map(({ leaf }) => siteOf(leaf, leaf.name)),
      ];

      const names = kept.map(({ name }) => name);
      const named = rolesNamed(prefix.slice(prefix.lastIndexOf('kafka') + 1), CLIENT_ROLES);
      const isBroker = names.some(isBrokers) && !names.includes('bootstrap.servers');
      const isClient = client !== undefined || names.includes('bootstrap.servers');
      const roles: readonly Role[] = isBroker
        ? ['broker']
        : named.length === 1
          ? named
          : isClient && names.every((name) => isClients(name))
            ? CLIENT_ROLES
            : ROLES;
      const label =
        prefix === ''
          ? undefined
          : found[0]?.item.path.slice(0, -writtenTail(found[0].item.path, found[0].tail).length).replace(/\W$/, '');
      const complete =
        direct &&
        prefix === '' &&
        !sheet.open &&
        client !== 'streams' &&
        groups.size - Number(groups.has('')) === others(groups);
      return [
        {
          roles,
          client,
          label,
          sites: sites.sort((a, b) => a.key.start - b.key.start),
          hints: [prefix, fileName],
          complete,
          direct,
        },
      ];
    });
  });
};

const isClients = (name: string): boolean => CLIENT_ROLES.some((role) => lookUp(undefined, role, name));

/** How many groups have a prefix that names no role. One that does may add to the keys at the top. */
const others = (groups: ReadonlyMap<string, unknown>): number =>
  [...groups.keys()].filter((prefix) => prefix !== '' && rolesNamed(prefix, CLIENT_ROLES).length === 0).length;
