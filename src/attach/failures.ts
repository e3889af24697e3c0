// Says what a socket's failure means, and what to change.
import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import { AttachError } from './errors';

/** How far a connection had come. */
export type Stage = 'connecting' | 'greeting' | 'login' | 'first-request' | 'open';

const NETWORK: Partial<Record<string, string>> = {
  ECONNREFUSED: 'nothing listens there',
  ENOTFOUND: 'there is no host of that name',
  EAI_AGAIN: 'its host name could not be looked up',
  EHOSTUNREACH: 'there is no route to that host',
  ENETUNREACH: 'there is no route to that network',
  ETIMEDOUT: 'it did not answer in time',
};

export const unreachable = (address: string, why: string): AttachError =>
  new AttachError('address', `Cannot reach ${address}: ${why}.`);

function untrusted(address: string, { code, message }: NodeJS.ErrnoException): AttachError {
  const advice =
    code === 'ERR_TLS_CERT_ALTNAME_INVALID'
      ? 'Host names are always checked: use a name that the certificate lists.'
      : /EXPIRED|NOT_YET_VALID/.test(code ?? '')
        ? 'Renew it, or check this machine’s clock.'
        : 'Give the CA that signed it, as ssl.truststore.location.';
  return new AttachError('certificate', `The certificate of ${address} is not trusted: ${message.trim()}. ${advice}`);
}

/** Without `error`, the other side closed the connection. */
export function socketFailure(
  address: string,
  socket: Socket,
  stage: Stage,
  error?: NodeJS.ErrnoException,
): AttachError {
  const code = error?.code ?? '';
  const secure = socket instanceof TLSSocket;
  // Declared as always set, but null unless the server's certificate was refused.
  if (error && secure && (socket.authorizationError as Error | null)) return untrusted(address, error);
  if (/ALERT_.*(CERTIFICATE|UNKNOWN_CA)/.test(code)) {
    const message = `${address} wants a client certificate that it trusts (${code}). Give one as ssl.keystore.location.`;
    return new AttachError('certificate', message);
  }
  const known = NETWORK[code];
  if (known) return unreachable(address, known);
  const closed = `it closed the connection${code && ` (${code})`}`;
  const hints: Record<Stage, string> = {
    connecting: secure
      ? `the TLS handshake failed${code && ` (${code})`}. If that listener has no TLS, change security.protocol`
      : closed,
    greeting: `${closed}. ${secure ? 'It may want a client certificate' : 'It may want TLS, or not be a Kafka broker'}`,
    login: `${closed} during the login`,
    'first-request': `${closed}. If that listener wants a SASL login, change security.protocol`,
    open: closed,
  };
  return unreachable(address, hints[stage]);
}

const TLS_ALERT = 0x15;

/** For a response whose first four bytes are not a size that Kafka would send. */
export function notKafka(address: string, size: number): AttachError {
  return unreachable(
    address,
    size >> 24 === TLS_ALERT
      ? 'it speaks TLS. Set security.protocol to SSL or SASL_SSL'
      : 'what answers there is not a Kafka broker',
  );
}
