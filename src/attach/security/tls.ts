// The CAs to trust and the client's certificate, from whichever stores the settings name.
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { createSecureContext, type SecureContext, type SecureContextOptions } from 'node:tls';
import { LIMITS } from '../../model/limits';
import { AttachError } from '../errors';
import type { Properties } from './config';
import { isJks, readJks } from './jks';
import { readPkcs12 } from './pkcs12';
import { type Passwords, type Store, WrongPassword } from './store';

export function readBounded(file: string, what: string): Buffer {
  let why: string;
  try {
    const stats = statSync(file);
    if (stats.size <= LIMITS.fileBytes && (stats.isFile() || stats.isFIFO())) return readFileSync(file);
    why = stats.isFile() ? `it is larger than ${LIMITS.fileBytes >> 20} MiB` : 'it is not a file';
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    why = code === 'ENOENT' ? 'there is no such file' : code;
  }
  throw new AttachError('config', `Cannot read ${what} from ${file}: ${why}.`);
}

/** In a properties file the lines of a PEM block are joined, so the blocks are decoded here. */
function readPem(text: string, { key: passphrase }: Passwords): Store {
  const store: Store = { certificates: [] };
  for (const [, label = '', body = ''] of text.matchAll(/-----BEGIN ([A-Z ]+)-----([^-]*)-----END/g)) {
    const der = Buffer.from(body, 'base64');
    if (label === 'CERTIFICATE') store.certificates.push(new X509Certificate(der));
    if (!label.endsWith('PRIVATE KEY')) continue;
    const type = label.startsWith('RSA') ? 'pkcs1' : label.startsWith('EC ') ? 'sec1' : 'pkcs8';
    try {
      store.key = createPrivateKey({ key: der, format: 'der', type, passphrase: passphrase ?? '' });
    } catch (error) {
      throw label.startsWith('ENCRYPTED') ? new WrongPassword('key') : error;
    }
  }
  return store;
}

/** The content tells the format: `keytool` has written PKCS12 into files called `.jks` since Java 9. */
function readStore(setting: string, bytes: Buffer, passwords: Passwords, wantsKey: boolean): Store {
  try {
    if (isJks(bytes)) return readJks(bytes, passwords, wantsKey);
    if (bytes.includes('-----BEGIN ')) return readPem(bytes.toString(), passwords);
    return readPkcs12(bytes, passwords, wantsKey);
  } catch (error) {
    const password =
      error instanceof WrongPassword && (error.of === 'key' ? 'ssl.key.password' : setting.replace(/\w+$/, 'password'));
    throw new AttachError(
      'config',
      password
        ? `Cannot open ${setting}: ${password} is wrong or missing.`
        : `Cannot read ${setting}: it is not PEM, JKS, or PKCS12 with AES. Convert an older store with Java 17: keytool -importkeystore -srckeystore OLD -destkeystore new.p12 -deststoretype PKCS12`,
    );
  }
}

/** The key's own certificate, and then each one's issuer. */
function identityOf({ certificates, key }: Store): SecureContextOptions {
  if (!key) throw new AttachError('config', 'The client certificate’s settings give no private key.');
  const chain = new Set<X509Certificate>();
  let next = certificates.find((certificate) => certificate.checkPrivateKey(key));
  if (!next)
    throw new AttachError('config', 'The client certificate’s settings give no certificate for the private key.');
  while (next) {
    const last: X509Certificate = next;
    chain.add(last);
    next = certificates.find((issuer) => !chain.has(issuer) && last.checkIssued(issuer));
  }
  return { key: key.export({ format: 'pem', type: 'pkcs8' }), cert: [...chain].join('') };
}

const TRUST = ['ssl.truststore.location', 'ssl.truststore.certificates', 'ssl.ca.location', 'ssl.ca.pem'];
const IDENTITY = [
  'ssl.keystore.location',
  'ssl.keystore.key',
  'ssl.keystore.certificate.chain',
  'ssl.key.location',
  'ssl.key.pem',
  'ssl.certificate.location',
  'ssl.certificate.pem',
];

export function tlsContext(properties: Properties, folder: string): SecureContext {
  const gather = (settings: string[], store: string | undefined, wantsKey: boolean): Store | undefined => {
    const passwords = { store, key: properties['ssl.key.password'] ?? store };
    const stores = settings.flatMap((setting) => {
      const value = properties[setting];
      if (value === undefined) return [];
      if (!setting.endsWith('.location')) return readStore(setting, Buffer.from(value), passwords, wantsKey);
      if (value.includes('-----BEGIN'))
        throw new AttachError('config', `${setting} takes the path of a file, not its content.`);
      const beside = resolve(folder, value);
      return readStore(setting, readBounded(existsSync(beside) ? beside : value, setting), passwords, wantsKey);
    });
    if (stores.length === 0) return undefined;
    return { certificates: stores.flatMap((each) => each.certificates), key: stores.find((each) => each.key)?.key };
  };
  const trust = gather(TRUST, properties['ssl.truststore.password'], false);
  if (trust?.certificates.length === 0) throw new AttachError('config', 'The truststore holds no certificate.');
  const keys = gather(IDENTITY, properties['ssl.keystore.password'], true);
  const options = { ca: trust?.certificates.map(String), ...(keys && identityOf(keys)) };
  try {
    return createSecureContext(options);
  } catch (error) {
    throw new AttachError('config', `The client certificate cannot be used: ${(error as Error).message}.`);
  }
}
