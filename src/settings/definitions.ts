import { broker, consumer, producer, topic } from './generated/definitions';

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

export const DEFINITIONS = { broker, topic, consumer, producer, [LEGACY_CONSUMER]: legacyConsumer };
