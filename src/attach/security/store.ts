import type { KeyObject, X509Certificate } from 'node:crypto';

/** What a keystore or a truststore holds. Of several keys, the first counts. */
export interface Store {
  certificates: X509Certificate[];
  key?: KeyObject;
}

export interface Passwords {
  store: string | undefined;
  key: string | undefined;
}

export class WrongPassword extends Error {
  constructor(readonly of: keyof Passwords) {
    super(`wrong ${of} password`);
  }
}

/** One DER value. */
export interface Der {
  /** With its tag and length. */
  whole: Buffer;
  content: Buffer;
}

/** The values that follow each other in the bytes, such as the members of a sequence. */
export function derValues(bytes: Buffer): Der[] {
  const values: Der[] = [];
  for (let at = 0; at < bytes.length;) {
    const short = bytes.readUint8(at + 1);
    const lengthBytes = short < 0x80 ? 0 : short - 0x80;
    const start = at + 2 + lengthBytes;
    const end = start + (short < 0x80 ? short : bytes.readUintBE(at + 2, lengthBytes));
    if (end > bytes.length) throw new RangeError('a DER value is cut short');
    values.push({ whole: bytes.subarray(at, end), content: bytes.subarray(start, end) });
    at = end;
  }
  return values;
}

/** The value that is reached by taking the member with each index in turn. */
export function derAt(bytes: Buffer, ...path: number[]): Der {
  return path.reduce<Der>(
    ({ content }, index) => {
      const member = derValues(content)[index];
      if (!member) throw new RangeError('a DER value lacks a member');
      return member;
    },
    { whole: bytes, content: bytes },
  );
}
