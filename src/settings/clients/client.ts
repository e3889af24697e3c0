import type { Definition } from '../definitions';

export type ClientScope = 'consumer' | 'producer';

/** The code that speaks Kafka's protocol for a client, and so decides what it refuses and how its timers run. */
export type Library =
  'java' | 'librdkafka' | 'kafkajs' | 'sarama' | 'franz-go' | 'kafka-python' | 'aiokafka' | 'kafka-go';

/** How a client's own syntax writes a value. The catalogue holds milliseconds and bytes. */
export type Unit = 'go-duration' | 'spring-duration' | 'spring-size';

/** A setting as one client has it. What is left out is as in the client that it builds on, or else as in Java. */
export interface Option extends Partial<Omit<Definition, 'default'>> {
  /** Its own names for the setting, the usual one first. */
  as?: readonly string[];
  default?: string | number | boolean | null;
  unit?: Unit;
  /** Its own words for values, and what Kafka calls them. */
  words?: Readonly<Record<string, string>>;
}

export interface ClientSide {
  /** By Kafka's name, or by the client's where Kafka has no such setting. */
  options: Readonly<Record<string, Option>>;
  /** Settings that it lacks, with the value at which Java would behave most like it. */
  fixed?: Readonly<Record<string, string | number | boolean>>;
}

export interface ClientFacts extends Record<ClientScope, ClientSide> {
  /** For a sentence. */
  label: string;
  /** The release that these facts are from. Java's follows the version of Kafka. */
  version?: string;
  library: Library;
}

/** Stands in for a limit that a client does not have: the most that Kafka's protocol can carry. */
export const NEVER = 2 ** 31 - 1;

export const KiB = 1024;
export const MiB = 1024 * KiB;
