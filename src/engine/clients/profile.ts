import { ASSIGNORS, type Assignor } from './assignors';
import { murmur2 } from './producer/murmur2';

/** What a client library fixes in its code, as opposed to its settings. */
export interface ClientProfile {
  /** As it names itself in ApiVersions. */
  readonly software: { clientSoftwareName: string; clientSoftwareVersion: string };
  readonly partitionForKey: (key: Uint8Array, partitions: number) => number;
  /** By the name that `partition.assignment.strategy` resolves to. */
  readonly assignors: Record<keyof typeof ASSIGNORS, Assignor>;
  /** How long it waits for the answer to a JoinGroup. */
  readonly joinTimeoutMs: (requestTimeoutMs: number, rebalanceTimeoutMs: number) => number;
  /** How long a consumer's close may take. */
  readonly closeTimeoutMs: number;
  readonly leaveReasons: { close: string; pollTimeout: string };
}

const java: ClientProfile = {
  software: { clientSoftwareName: 'apache-kafka-java', clientSoftwareVersion: '3.9.2' },
  partitionForKey: (key, partitions) => (murmur2(key) & 0x7fffffff) % partitions,
  assignors: ASSIGNORS,
  joinTimeoutMs: (requestTimeoutMs, rebalanceTimeoutMs) => Math.max(requestTimeoutMs, rebalanceTimeoutMs + 5000),
  closeTimeoutMs: 30_000,
  leaveReasons: { close: 'the consumer is being closed', pollTimeout: 'consumer poll timeout has expired.' },
};

export const PROFILES = { java };
