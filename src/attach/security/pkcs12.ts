// PKCS #12 (RFC 7292), as Java 17 and OpenSSL 3 write it. Node's own `pfx` option takes no store without a key, which a
// truststore is, and it would trust whatever CA a keystore holds.
import { createDecipheriv, createPrivateKey, pbkdf2Sync, X509Certificate } from 'node:crypto';
import { derAt, derValues, type Passwords, type Store, WrongPassword } from './store';

// Object identifiers, in hexadecimal.
const ENCRYPTED_DATA = '2a864886f70d010706';
const PBES2 = '2a864886f70d01050d';
const SHROUDED_KEY_BAG = '2a864886f70d010c0a0102';
const CERTIFICATE_BAG = '2a864886f70d010c0a0103';
const DIGESTS: Partial<Record<string, string>> = { '2a864886f70d0209': 'sha256', '2a864886f70d020b': 'sha512' };
const AES_BITS: Partial<Record<string, number>> = { '608648016503040102': 128, '60864801650304012a': 256 };
const MAX_ITERATIONS = 1_000_000;

const oidAt = (bytes: Buffer, ...path: number[]): string => derAt(bytes, ...path).content.toString('hex');

/** `info` holds the content's type, the algorithm with its parameters, and the encrypted bytes. */
function decrypt(info: Buffer, password: string): Buffer {
  if (oidAt(info, 1, 0) !== PBES2) throw new Error('an older cipher');
  const scheme = derAt(info, 1, 1).content;
  const parameters = derAt(scheme, 0, 1).content;
  const count = derAt(parameters, 1).content;
  const iterations = count.readUintBE(0, count.length);
  const digest = DIGESTS[oidAt(parameters, derValues(parameters).length - 1, 0)];
  const bits = AES_BITS[oidAt(scheme, 1, 0)];
  if (!digest || !bits || iterations > MAX_ITERATIONS) throw new Error('another cipher');
  const key = pbkdf2Sync(password, derAt(parameters, 0).content, iterations, bits / 8, digest);
  const cipher = createDecipheriv(`aes-${bits}-cbc`, key, derAt(scheme, 1, 1).content);
  try {
    return derAt(Buffer.concat([cipher.update(derAt(info, 2).content), cipher.final()]), 0).content;
  } catch {
    throw new WrongPassword('store');
  }
}

export function readPkcs12(bytes: Buffer, passwords: Passwords, wantsKey: boolean): Store {
  const bags = derValues(derAt(bytes, 0, 1, 1, 0, 0).content).flatMap(({ content }) =>
    derValues(
      oidAt(content, 0) === ENCRYPTED_DATA
        ? decrypt(derAt(content, 1, 0, 1).content, passwords.store ?? '')
        : derAt(content, 1, 0, 0).content,
    ),
  );
  const ofType = (type: string): Buffer[] => bags.map(({ content }) => content).filter((bag) => oidAt(bag, 0) === type);
  const certificates = ofType(CERTIFICATE_BAG).map((bag) => new X509Certificate(derAt(bag, 1, 0, 1, 0).content));
  const [keyBag] = ofType(SHROUDED_KEY_BAG);
  if (!wantsKey || !keyBag) return { certificates };
  const sealed = derAt(keyBag, 1, 0).whole;
  try {
    const key = createPrivateKey({ key: sealed, format: 'der', type: 'pkcs8', passphrase: passwords.key ?? '' });
    return { certificates, key };
  } catch {
    throw new WrongPassword('key');
  }
}
