// Reads how to connect from a client's settings, under Java's names or librdkafka's.
import type { SecureContext } from 'node:tls';
import { parse } from 'dot-properties';
import { AttachError } from '../errors';
import { readBounded, tlsContext } from './tls';
import { type Login, MECHANISMS } from './sasl';

export type Properties = Readonly<Partial<Record<string, string>>>;

export interface Security {
  tls?: SecureContext;
  sasl?: Login;
}

const PROTOCOLS = ['PLAINTEXT', 'SSL', 'SASL_PLAINTEXT', 'SASL_SSL'];

const invalid = (message: string): AttachError => new AttachError('config', message);

/** A setting without a value counts as not given. */
export function readProperties(file: string): Properties {
  const bytes = readBounded(file, 'the client settings');
  if (bytes.includes(0)) throw invalid(`${file} is not a text file in UTF-8.`);
  const entries = Object.entries(parse(new TextDecoder().decode(bytes)) as Record<string, string>);
  return Object.fromEntries(entries.map(([name, value]) => [name, value.trim()] as const).filter(([, value]) => value));
}

const ESCAPES: Partial<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };

/** The options of a JAAS entry such as `…PlainLoginModule required username="a" password="b";`. */
function jaasOptions(text: string): Map<string, string> {
  const options = text.matchAll(/\b([\w.-]{1,100})\s*=\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([^\s;"']+))/g);
  return new Map(
    [...options].map(([, name = '', double, single, bare = '']) => [
      name,
      (double ?? single)?.replace(/\\(.)/g, (_, character: string) => ESCAPES[character] ?? character) ?? bare,
    ]),
  );
}

function loginOf(properties: Properties): Login {
  const given = (properties['sasl.mechanism'] ?? properties['sasl.mechanisms'])?.toUpperCase();
  const mechanism = MECHANISMS.find((each) => each === given);
  if (!mechanism) {
    const name = given === undefined ? 'not set, which means GSSAPI' : (/^[\w-]*/.exec(given)?.[0] ?? '');
    throw invalid(`sasl.mechanism is ${name}. Kafka Lab logs in with ${MECHANISMS.join(', ')}.`);
  }
  const jaas = jaasOptions(properties['sasl.jaas.config'] ?? '');
  if (jaas.get('tokenauth') === 'true') throw invalid('Kafka Lab does not log in with delegation tokens.');
  const username = jaas.get('username') ?? properties['sasl.username'];
  const password = jaas.get('password') ?? properties['sasl.password'];
  if (username === undefined || password === undefined)
    throw invalid('A SASL login needs username and password in sasl.jaas.config, or sasl.username and sasl.password.');
  if (/^\$\{\w+:.*\}$/.test(password))
    throw invalid('The SASL password refers to a config provider, and Kafka Lab runs none.');
  return { mechanism, username, password };
}

/** Credentials go without TLS only where `security.protocol` says SASL_PLAINTEXT. Stores are looked for in `folder` too. */
export function securityOf(properties: Properties, folder = '.'): Security {
  const given = properties['security.protocol']?.toUpperCase();
  if (given === undefined && Object.keys(properties).some((name) => /^(sasl|ssl)\./.test(name)))
    throw invalid(
      `There are ssl or sasl settings, but no security.protocol. Set it to one of ${PROTOCOLS.join(', ')}.`,
    );
  const protocol = given ?? 'PLAINTEXT';
  if (!PROTOCOLS.includes(protocol)) throw invalid(`security.protocol must be one of ${PROTOCOLS.join(', ')}.`);
  return {
    ...(protocol.startsWith('SASL') && { sasl: loginOf(properties) }),
    ...(protocol.endsWith('SSL') && { tls: tlsContext(properties, folder) }),
  };
}
