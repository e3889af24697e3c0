// Java's own keystore format.
import { createHash, createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import { Reader } from '../../protocol/reader';
import { derAt, type Passwords, type Store, WrongPassword } from './store';

const SHA1_BYTES = 20;
const KEY_ENTRY = 1;

export const isJks = (bytes: Buffer): boolean => bytes.toString('hex', 0, 8) === 'feedfeed00000002';

const sha1 = (password: string, ...parts: Uint8Array[]): Buffer =>
  createHash('sha1')
    .update(Buffer.concat([Buffer.from(password, 'utf16le').swap16(), ...parts]))
    .digest();

/** A salt, the key masked by a chain of hashes that starts from the salt, and a hash of the key. */
function recoverKey(sealed: Buffer, password: string): KeyObject {
  const { content } = derAt(sealed, 0, 1);
  let mask = content.subarray(0, SHA1_BYTES);
  const key = content.subarray(SHA1_BYTES, -SHA1_BYTES).map((byte, index) => {
    if (index % SHA1_BYTES === 0) mask = sha1(password, mask);
    return byte ^ mask.readUint8(index % SHA1_BYTES);
  });
  if (!sha1(password, key).equals(content.subarray(-SHA1_BYTES))) throw new WrongPassword('key');
  return createPrivateKey({ key: Buffer.from(key), format: 'der', type: 'pkcs8' });
}

/** As in Java, the certificates can be read without the password, and one that is given is checked. */
export function readJks(bytes: Buffer, passwords: Passwords, wantsKey: boolean): Store {
  const [body, seal] = [bytes.subarray(0, -SHA1_BYTES), bytes.subarray(-SHA1_BYTES)];
  if (passwords.store !== undefined && !sha1(passwords.store, Buffer.from('Mighty Aphrodite'), body).equals(seal))
    throw new WrongPassword('store');
  const reader = new Reader(body.subarray(8));
  const skipName = (): unknown => reader.bytes(reader.int16());
  const blob = (): Buffer => Buffer.from(reader.bytes(reader.int32()));
  const store: Store = { certificates: [] };
  for (let entries = reader.int32(); entries > 0; entries--) {
    const hasKey = reader.int32() === KEY_ENTRY;
    skipName();
    reader.int64();
    const sealed = hasKey && blob();
    if (sealed && wantsKey) store.key ??= recoverKey(sealed, passwords.key ?? '');
    for (let chain = hasKey ? reader.int32() : 1; chain > 0; chain--) {
      skipName();
      store.certificates.push(new X509Certificate(blob()));
    }
  }
  return store;
}
