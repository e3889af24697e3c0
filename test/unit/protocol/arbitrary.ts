// Random messages for any layout and version.
import fc from 'fast-check';
import { Api, uuidFromBytes, type ApiDefinition, type Layout } from '../../../src/protocol';
import { latestVersionOf, type Field, type ScalarType } from '../../../src/protocol/layout';

export const SEED = 20_250_101;
export const APIS: ApiDefinition[] = Object.values(Api);
export const versionsOf = (layout: Layout): number[] =>
  Array.from({ length: latestVersionOf(layout) + 1 }, (_, v) => v);

export type Scalars = Record<ScalarType, fc.Arbitrary<unknown>>;

const signed = (bits: number): fc.Arbitrary<number> =>
  fc.integer({ min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1 });

export const ANY_SCALARS: Scalars = {
  bool: fc.boolean(),
  int8: signed(8),
  int16: signed(16),
  uint16: fc.nat(0xffff),
  int32: signed(32),
  int64: fc.maxSafeInteger(),
  string: fc.string({ unit: 'binary', maxLength: 6 }),
  uuid: fc.uint8Array({ minLength: 16, maxLength: 16 }).map(uuidFromBytes),
  bytes: fc.uint8Array({ maxLength: 20 }),
  // The writer hands long arrays on without copying them, which is a path of its own.
  records: fc.constantFrom(0, 1, 200, 3000).map((size) => (size === 0 ? [] : [new Uint8Array(size).fill(size)])),
};

/** A message with the fields that the version has, and no others. */
export function messageOf(fields: readonly Field[], version: number, scalars = ANY_SCALARS): fc.Arbitrary<object> {
  const present = fields.filter(({ since = 0, until = Infinity }) => version >= since && version <= until);
  const entries = present.map(({ name, type, array, nullableSince = Infinity }) => {
    const one = typeof type === 'string' ? scalars[type] : messageOf(type, version, scalars);
    const value = array ? fc.array(one, { maxLength: 2 }) : one;
    return [name, version >= nullableSince ? fc.option(value) : value] as const;
  });
  const requiredKeys = present.filter(({ tag }) => tag === undefined).map(({ name }) => name);
  return fc.record(Object.fromEntries(entries), { requiredKeys, noNullPrototype: true });
}

/** Changes a few bytes, often to the values that lengths are made of, and may cut the end off. */
export function damaged(bytes: Uint8Array): fc.Arbitrary<Uint8Array> {
  const byte = fc.oneof(fc.constantFrom(0, 0x7f, 0x80, 0xff), fc.nat(0xff));
  const edits = fc.array(fc.tuple(fc.nat(Math.max(0, bytes.length - 1)), byte), { minLength: 1, maxLength: 4 });
  return fc.tuple(edits, fc.option(fc.nat(bytes.length), { freq: 2 })).map(([changes, length]) => {
    const copy = Uint8Array.from(bytes);
    for (const [at, value] of changes) copy[at] = value;
    return copy.subarray(0, length ?? copy.length);
  });
}
