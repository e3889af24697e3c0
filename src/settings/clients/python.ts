import { type ClientFacts, NEVER, type Option } from './client';

/** Its keyword arguments are Java's names with underscores. Those given by name alone have the default of Java 3.9. */
function keywords(names: string[], changed: Record<string, Option>): Record<string, Option> {
  const all = [...names, ...Object.keys(changed)];
  return Object.fromEntries(all.map((name) => [name, { ...changed[name], as: [name.replaceAll('.', '_')] }]));
}

const SHARED = [
  'request.timeout.ms',
  'retry.backoff.ms',
  'reconnect.backoff.ms',
  'metadata.max.age.ms',
  'connections.max.idle.ms',
  'metrics.sample.window.ms',
];

const shared: Record<string, Option> = {
  'reconnect.backoff.max.ms': { default: 30_000 },
  'max.in.flight.requests.per.connection': { type: 'int', default: 5 },
  'allow.auto.create.topics': { type: 'boolean', default: true },
  'bootstrap.timeout.ms': { type: 'long', default: 30_000 },
  'api.version.auto.timeout.ms': { type: 'long', default: 2000 },
};

const CONSUMER = [
  'group.id',
  'group.instance.id',
  'session.timeout.ms',
  'heartbeat.interval.ms',
  'max.poll.interval.ms',
  'max.poll.records',
  'enable.auto.commit',
  'auto.commit.interval.ms',
  'isolation.level',
  'fetch.min.bytes',
  'fetch.max.bytes',
  'fetch.max.wait.ms',
  'max.partition.fetch.bytes',
];

const ASSIGNOR_CLASSES = {
  RangePartitionAssignor: 'range',
  RoundRobinPartitionAssignor: 'roundrobin',
  StickyPartitionAssignor: 'sticky',
  CooperativeStickyAssignor: 'cooperative-sticky',
};

export const kafkaPython: ClientFacts = {
  label: 'kafka-python',
  version: '3.0',
  library: 'kafka-python',
  consumer: {
    options: keywords([...SHARED, ...CONSUMER], {
      ...shared,
      'auto.offset.reset': { words: { smallest: 'earliest', largest: 'latest' } },
      'partition.assignment.strategy': {
        default: 'range,roundrobin',
        words: ASSIGNOR_CLASSES,
      },
      'consumer.timeout.ms': { type: 'long', default: null },
    }),
  },
  producer: {
    options: keywords(
      [
        ...SHARED,
        'acks',
        'enable.idempotence',
        'transactional.id',
        'transaction.timeout.ms',
        'delivery.timeout.ms',
        'batch.size',
        'linger.ms',
        'max.block.ms',
        'max.request.size',
      ],
      { ...shared, retries: { default: NEVER } },
    ),
  },
};

const ASYNC_SHARED = ['retry.backoff.ms', 'metadata.max.age.ms', 'connections.max.idle.ms'];

export const aiokafka: ClientFacts = {
  label: 'aiokafka',
  version: '0.15',
  library: 'aiokafka',
  consumer: {
    options: keywords([...ASYNC_SHARED, ...CONSUMER], {
      'request.timeout.ms': { default: 40_000 },
      'session.timeout.ms': { default: 10_000 },
      'rebalance.timeout.ms': { default: null },
      'max.poll.records': { default: null },
      'auto.offset.reset': {},
      'partition.assignment.strategy': {
        default: 'roundrobin',
        assignors: ['range', 'roundrobin', 'sticky'],
        words: ASSIGNOR_CLASSES,
      },
      'consumer.timeout.ms': { type: 'long', default: 200 },
    }),
    fixed: { 'max.poll.records': NEVER },
  },
  producer: {
    options: {
      ...keywords([...ASYNC_SHARED, 'transactional.id', 'transaction.timeout.ms', 'linger.ms', 'max.request.size'], {
        'request.timeout.ms': { default: 40_000 },
        acks: { default: 1 },
        'enable.idempotence': { default: false },
      }),
      'batch.size': { as: ['max_batch_size'] },
    },
  },
};
