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
  /** Only Kafka 4 has it. A message of a version that lacks it is read without it. */
  added?: true;
  default?: number | boolean | null;
}

/** How a value of type `T` is laid out on the wire. */
export interface Layout<T = unknown> {
  name: string;
  /** The newest version that both Kafka 3.9 and Kafka 4 know. Simulated nodes send it unless they ask for another. */
  maxVersion: number;
  /** Set where Kafka 4 goes further. */
  latestVersion?: number;
  flexibleSince: number;
  fields: readonly Field[];
  /** Never set: it lets the compiler infer `T`. */
  type?: T;
}

export const latestVersionOf = ({ latestVersion, maxVersion }: Layout): number => latestVersion ?? maxVersion;

export interface VersionRange {
  min: number;
  max: number;
}

export interface ApiDefinition<Request = unknown, Response = unknown> {
  key: number;
  name: string;
  /** What Apache Kafka serves in each mode; nothing for a request that it does not have there. */
  versions: { zookeeper?: VersionRange; kraft?: VersionRange };
  request: Layout<Request>;
  response: Layout<Response>;
}
