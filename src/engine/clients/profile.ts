import { ASSIGNORS, type Assignor } from './assignors';
import { murmur2 } from './producer/murmur2';

/** What a client library fixes in its code, as opposed to its settings. */
export interface ClientProfile {
  /** As it names itself in ApiVersions. */
  readonly software: { clientSoftwareName: string; clientSoftwareVersion: string };
  readonly partitionForKey: (key: Uint8Array, partitions: number) => number;
  /** The assignor for an entry of `partition.assignment.strategy`. */
  readonly assignor: (name: string) => Assignor | undefined;
  /** How long it waits for the answer to a JoinGroup. */
  readonly joinTimeoutMs: (requestTimeoutMs: number, rebalanceTimeoutMs: number) => number;
  /** How long a consumer's close may take. */
  readonly closeTimeoutMs: number;
  readonly leaveReasons: { close: string; pollTimeout: string };
}

const JAVA_ASSIGNORS = new Map<string, Assignor>([
  ...Object.entries(ASSIGNORS),
  ['org.apache.kafka.clients.consumer.RangeAssignor', ASSIGNORS.range],
  ['org.apache.kafka.clients.consumer.RoundRobinAssignor', ASSIGNORS.roundrobin],
  ['org.apache.kafka.clients.consumer.StickyAssignor', ASSIGNORS.sticky],
  ['org.apache.kafka.clients.consumer.CooperativeStickyAssignor', ASSIGNORS['cooperative-sticky']],
]);

const java: ClientProfile = {
  software: { clientSoftwareName: 'apache-kafka-java', clientSoftwareVersion: '3.9.2' },
  partitionForKey: (key, partitions) => (murmur2(key) & 0x7fffffff) % partitions,
  assignor: (name) => JAVA_ASSIGNORS.get(name),
  joinTimeoutMs: (requestTimeoutMs, rebalanceTimeoutMs) => Math.max(requestTimeoutMs, rebalanceTimeoutMs + 5000),
  closeTimeoutMs: 30_000,
  leaveReasons: { close: 'the consumer is being closed', pollTimeout: 'consumer poll timeout has expired.' },
};

export const PROFILES = { java };
