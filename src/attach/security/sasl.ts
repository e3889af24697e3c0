// SASL PLAIN (RFC 4616) and SCRAM (RFC 5802), over Kafka's SaslAuthenticate.
import { createHash, createHmac, pbkdf2, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { Api, ErrorCode, errorName, fromUtf8, toUtf8 } from '../../protocol';
import type { Connection } from '../connection';
import { AttachError } from '../errors';

export const MECHANISMS = ['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512'] as const;

export interface Login {
  mechanism: (typeof MECHANISMS)[number];
  username: string;
  password: string;
}

/** Kafka's own bounds are 4096 and 16384. Fewer would make the proof cheap to crack, and far more would hang us. */
const ITERATIONS = { min: 4096, max: 1_000_000 };

type Exchange = (message: string) => Promise<string>;

const attribute = (message: string, name: string): string | undefined =>
  message
    .split(',')
    .find((part) => part.startsWith(`${name}=`))
    ?.slice(2);

/** Gives the reason if the server is not to be believed. Like Kafka, it takes the password without SASLprep. */
export async function scram(
  { mechanism, username, password }: Login,
  exchange: Exchange,
  nonce = randomBytes(24).toString('hex'),
): Promise<string | undefined> {
  const [digest, length] = mechanism === 'SCRAM-SHA-256' ? ['sha256', 32] : ['sha512', 64];
  const hmac = (key: Buffer, text: string): Buffer => createHmac(digest, key).update(text).digest();
  const first = `n=${username.replaceAll('=', '=3D').replaceAll(',', '=2C')},r=${nonce}`;
  const challenge = await exchange(`n,,${first}`);
  const [fullNonce = '', salt = '', count] = ['r', 's', 'i'].map((name) => attribute(challenge, name));
  const iterations = Number(count);
  if (!fullNonce.startsWith(nonce)) return 'its challenge does not answer ours';
  if (!(Number.isInteger(iterations) && iterations >= ITERATIONS.min && iterations <= ITERATIONS.max))
    return `it asks for a number of iterations outside ${ITERATIONS.min} to ${ITERATIONS.max}`;

  const salted = await promisify(pbkdf2)(password, Buffer.from(salt, 'base64'), iterations, length, digest);
  const clientKey = hmac(salted, 'Client Key');
  const last = `c=biws,r=${fullNonce}`;
  const transcript = `${first},${challenge},${last}`;
  const signature = hmac(createHash(digest).update(clientKey).digest(), transcript);
  const proof = Buffer.from(clientKey.map((byte, index) => byte ^ signature.readUint8(index)));
  const verdict = await exchange(`${last},p=${proof.toString('base64')}`);
  const genuine = attribute(verdict, 'v') === hmac(hmac(salted, 'Server Key'), transcript).toString('base64');
  return genuine ? undefined : 'its signature does not prove that it knows the password';
}

export async function logIn(connection: Connection, login: Login): Promise<void> {
  const { mechanism, username, password } = login;
  const refusal = (why: string): AttachError =>
    new AttachError('login', `${connection.address} refused the ${mechanism} login: ${why}.`);
  const noSasl = refusal('that listener has no SASL. Change security.protocol');
  if (connection.versionOf(Api.SaslHandshake) === undefined) throw noSasl;
  const { errorCode, mechanisms } = await connection.send(Api.SaslHandshake, { mechanism });
  if (errorCode === ErrorCode.ILLEGAL_SASL_STATE) throw noSasl;
  if (errorCode !== ErrorCode.NONE)
    throw refusal(`it offers ${mechanisms.join(', ') || 'no mechanism'}. Change sasl.mechanism`);

  const exchange: Exchange = async (message) => {
    const response = await connection.send(Api.SaslAuthenticate, { authBytes: toUtf8(message) });
    if (response.errorCode === ErrorCode.NONE) return fromUtf8(response.authBytes);
    // The server's own words are left out: they may quote what it was sent.
    throw refusal(`check the user name and the password (${errorName(response.errorCode)})`);
  };
  if (mechanism === 'PLAIN') {
    await exchange(`\0${username}\0${password}`);
    return;
  }
  const doubt = await scram(login, exchange);
  if (doubt)
    throw new AttachError('login', `Kafka Lab broke off the ${mechanism} login to ${connection.address}: ${doubt}.`);
}
