export type ScalarType =
  'bool' | 'int8' | 'int16' | 'uint16' | 'int32' | 'int64' | 'string' | 'uuid' | 'bytes' | 'records';

/** One field of a Kafka message, and the versions that carry it. */
export interface Field {
  name: string;
  type: ScalarType | readonly Field[];
  array?: true;
  since?: number;
  until?: number;
  nullableSince?: number;
  /** Keeps its two-byte length in flexible versions, as the header's client id does. */
  neverCompact?: true;
  tag?: number;
  default?: number | boolean | null;
}

/** How a value of type `T` is laid out on the wire. */
export interface Layout<T = unknown> {
  name: string;
  maxVersion: number;
  flexibleSince: number;
  fields: readonly Field[];
  /** Never set: it lets the compiler infer `T`. */
  type?: T;
}

export interface ApiDefinition<Request = unknown, Response = unknown> {
  key: number;
  name: string;
  request: Layout<Request>;
  response: Layout<Response>;
}
