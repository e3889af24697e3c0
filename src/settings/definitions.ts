import { type Mode, MODES } from '../model/quorum';
import type { AssignorName } from './assignors';
import { broker, consumer, producer, topic } from './generated/definitions';
import { changed, removed } from './generated/kafka4';

export type SettingType = 'boolean' | 'string' | 'int' | 'short' | 'long' | 'double' | 'list' | 'class' | 'password';

/** What Kafka's config definitions say of a setting. */
export interface Definition {
  type: SettingType;
  /** As Kafka prints it: `9223372036854775807` does not fit a number. */
  default: string | null;
  min?: number;
  max?: number;
  /** The allowed values; for a list, the allowed items. */
  oneOf?: readonly string[];
  anyCase?: boolean;
  nonEmpty?: boolean;
  /** Kafka leaves it out of its documentation and of DescribeConfigs. */
  internal?: boolean;
  /** The assignors that a client has, if not all of them. */
  assignors?: readonly AssignorName[];
  /** A broker setting that can change without a restart. */
  dynamic?: boolean;
  /** The broker settings behind a topic setting, strongest first. `factor` converts to the topic setting's unit. */
  synonyms?: readonly { name: string; factor: number }[];
}

export { type Mode, MODES };

/** The release of Apache Kafka that each mode follows. */
export const VERSIONS: Record<Mode, string> = { zookeeper: '3.9', kraft: '4.4' };

/** The scope of `client: kafka-0.8`. It reads well in a message, as the other scopes do. */
export const LEGACY_CONSUMER = 'kafka-0.8 consumer';

/** From ConsumerConfig and ZKConfig of Kafka 0.8.2, which had no config definitions to generate this from. */
const legacyConsumer = {
  'auto.commit.enable': { type: 'boolean', default: 'true' },
  'auto.commit.interval.ms': { type: 'int', default: '60000', min: 1 },
  'auto.offset.reset': { type: 'string', default: 'largest', oneOf: ['smallest', 'largest'] },
  'client.id': { type: 'string', default: null },
  'consumer.id': { type: 'string', default: null },
  'consumer.timeout.ms': { type: 'int', default: '-1' },
  'dual.commit.enabled': { type: 'boolean', default: 'false' },
  'exclude.internal.topics': { type: 'boolean', default: 'true' },
  'fetch.message.max.bytes': { type: 'int', default: '1048576', min: 0 },
  'fetch.min.bytes': { type: 'int', default: '1', min: 0 },
  'fetch.wait.max.ms': { type: 'int', default: '100', min: 0 },
  'group.id': { type: 'string', default: null },
  'num.consumer.fetchers': { type: 'int', default: '1' },
  'offsets.channel.backoff.ms': { type: 'int', default: '1000' },
  'offsets.channel.socket.timeout.ms': { type: 'int', default: '10000' },
  'offsets.commit.max.retries': { type: 'int', default: '5' },
  'offsets.storage': { type: 'string', default: 'zookeeper', oneOf: ['zookeeper', 'kafka'] },
  'partition.assignment.strategy': { type: 'string', default: 'range' },
  'queued.max.message.chunks': { type: 'int', default: '2' },
  'rebalance.backoff.ms': { type: 'int', default: '2000', min: 0 },
  'rebalance.max.retries': { type: 'int', default: '4' },
  'refresh.leader.backoff.ms': { type: 'int', default: '200', min: 0 },
  'socket.receive.buffer.bytes': { type: 'int', default: '65536' },
  'socket.timeout.ms': { type: 'int', default: '30000', min: 1 },
  'zookeeper.connect': { type: 'string', default: null },
  'zookeeper.connection.timeout.ms': { type: 'int', default: '6000' },
  'zookeeper.session.timeout.ms': { type: 'int', default: '6000', min: 1 },
  'zookeeper.sync.time.ms': { type: 'int', default: '2000' },
} as const;

/** What the simulation acts on in other clients, and Java has no setting for. The defaults say how Java behaves. */
export const BEYOND_JAVA = {
  consumer: {
    // Kafka Connect's name for it. Java sends max.poll.interval.ms.
    'rebalance.timeout.ms': { type: 'int', default: '300000', min: 1 },
    'enable.auto.offset.store': { type: 'boolean', default: 'true' },
  },
  producer: { partitioner: { type: 'string', default: null } },
} as const;

const KAFKA_3 = { broker, topic, consumer, producer, [LEGACY_CONSUMER]: legacyConsumer };

const both = <Old, New>(old: Old, next: New): Old & Omit<New, keyof Old> => ({ ...next, ...old });

/** The settings of either version. One that both have is as in 3.9. */
export const DEFINITIONS = {
  broker: both(broker, changed.broker),
  topic: both(topic, changed.topic),
  consumer: both(consumer, changed.consumer),
  producer: both(producer, changed.producer),
  [LEGACY_CONSUMER]: legacyConsumer,
};

export type Scope = keyof typeof DEFINITIONS;

export function definitionsOf(scope: Scope, mode: Mode): Record<string, Definition> {
  if (mode === 'zookeeper' || scope === LEGACY_CONSUMER) return KAFKA_3[scope];
  const gone = new Set<string>(removed[scope]);
  const kept = Object.entries<Definition>(KAFKA_3[scope]).filter(([name]) => !gone.has(name));
  return { ...Object.fromEntries(kept), ...changed[scope] };
}
