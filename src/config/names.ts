// From a name in a file to a setting of the catalogue.
import { findSetting, knownSettings } from '../settings/catalogue';
import { type ClientName, CLIENTS, type NativeSetting, nativeSettings } from '../settings/clients';
import { MODES } from '../settings/definitions';
import type { Role } from './block';

export const CLIENT_ROLES = ['consumer', 'producer'] as const;
export const ROLES = [...CLIENT_ROLES, 'broker', 'topic'] as const;

/** A topic's number of replicas is no setting in Kafka, but a rule compares one with it. */
export const REPLICATION_FACTOR = 'replication.factor';

/** An unknown client is taken to have Java's names and librdkafka's. */
export function lookUp(client: ClientName | undefined, role: Role, name: string): NativeSetting | undefined {
  const kafkas = (findSetting(role, name) ?? findSetting(role, name, { mode: 'kraft' })) && { name };
  if (role === 'broker' || role === 'topic') return kafkas;
  if (client === undefined) return kafkas ?? nativeSettings('librdkafka', role).get(name);
  return CLIENTS[client].library === 'java' ? kafkas : nativeSettings(client, role).get(name);
}

export const rolesWith = (name: string, client?: ClientName, among: readonly Role[] = ROLES): Role[] =>
  among.filter((role) => lookUp(client, role, name));

let known: ReadonlySet<string> | undefined;

/** Whether Kafka, in either version, or librdkafka has a setting of this name. */
export function isKnown(name: string): boolean {
  known ??= new Set([
    ...ROLES.flatMap((role) => MODES.flatMap((mode) => knownSettings(role, { mode }).map((setting) => setting.name))),
    ...CLIENT_ROLES.flatMap((role) => [...nativeSettings('librdkafka', role).keys()]),
  ]);
  return known.has(name);
}

export const isTime = (name: string): boolean => /\.(ms|seconds|minutes|hours)$/.test(name);

/** `sessionTimeoutMs`, `session-timeout-ms` and `SESSION_TIMEOUT_MS` all give `session.timeout.ms`. */
export const dotted = (name: string): string =>
  name
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, '.')
    .replace(/[^A-Za-z\d]+/g, '.')
    .replace(/^\.|\.$/g, '')
    .toLowerCase()
    .replace(/\bin\.sync\b/, 'insync')
    .replace(/\bheart\.beat\b/, 'heartbeat');

/** The longest end of a dotted name that Kafka knows, and what comes before it. */
export function splitName(
  path: string,
  accepts: (name: string) => boolean = isKnown,
): { prefix: string; name: string } | undefined {
  let at = 0;
  do {
    const name = path.slice(at);
    if (accepts(name)) return { prefix: path.slice(0, Math.max(0, at - 1)), name };
    at = path.indexOf('.', at) + 1;
  } while (at > 0);
  return undefined;
}

/** Names that nobody else uses. `session.timeout.ms` and `retries` could be anyone's. */
export const isTelling = (name: string): boolean =>
  /^(bootstrap\.servers|metadata\.broker\.list|zookeeper\.connect|process\.roles|log\.dirs|(key|value)\.(de)?serializer|auto\.offset\.reset|max\.poll\.(interval\.ms|records)|linger\.ms|enable\.(idempotence|auto\.commit)|min\.insync\.replicas|max\.in\.flight\.requests\.per\.connection)$/.test(
    name,
  );

/** Settings that only a broker's own config has. */
export const isBrokers = (name: string): boolean =>
  /^(broker\.id|process\.roles|log\.dirs|advertised\.(listeners|host\.name)|listener\.security\.protocol\.map|controller\.quorum\.voters|offsets\.topic\.replication\.factor)$/.test(
    name,
  );

/**
 * A Connect worker and a connector have timeouts under a consumer's names that mean something else, such as
 * Debezium's `heartbeat.interval.ms`. Only what they pass on under `consumer.` and `producer.` is a client's.
 */
export const isConnects = (name: string): boolean =>
  /^(connector\.class|(config|offset|status)\.storage\.(topic|file\.filename|replication\.factor)|(key|value)\.converter|tasks\.max)$/.test(
    name,
  );

/** Whether a value under this name could be a credential or an address. */
export const isPrivate = (name: string): boolean =>
  !isTime(name) &&
  /sasl|ssl|passw|secret|token|credential|jaas|server|listener|\bbroker\.list|connect$|voters|url|host/.test(name);
