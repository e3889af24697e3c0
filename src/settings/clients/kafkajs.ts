import { type ClientFacts, MiB, NEVER, type Option } from './client';

const shared: Record<string, Option> = {
  'request.timeout.ms': { as: ['requestTimeout'], default: 30_000 },
  'socket.connection.setup.timeout.ms': { as: ['connectionTimeout'], default: 1000 },
  'metadata.max.age.ms': { as: ['metadataMaxAge'], default: 300_000 },
  'retry.backoff.ms': { as: ['retry.initialRetryTime'], default: 300 },
  'retry.backoff.max.ms': { as: ['retry.maxRetryTime'], default: 30_000 },
  'max.in.flight.requests.per.connection': { as: ['maxInFlightRequests'], type: 'int', default: NEVER },
  'allow.auto.create.topics': { as: ['allowAutoTopicCreation'], type: 'boolean', default: true },
  retries: { as: ['retry.retries'], type: 'long', default: 5 },
  authenticationTimeout: { type: 'int', default: 10_000 },
  reauthenticationThreshold: { type: 'int', default: 10_000 },
};

const fixed = {
  'reconnect.backoff.ms': 300,
  'reconnect.backoff.max.ms': 30_000,
  'socket.connection.setup.timeout.max.ms': 1000,
};

export const kafkajs: ClientFacts = {
  label: 'kafkajs',
  version: '2.2',
  library: 'kafkajs',
  consumer: {
    options: {
      ...shared,
      'group.id': { as: ['groupId'] },
      'session.timeout.ms': { as: ['sessionTimeout'], default: 30_000 },
      'heartbeat.interval.ms': { as: ['heartbeatInterval'], default: 3000 },
      'rebalance.timeout.ms': { as: ['rebalanceTimeout'], default: 60_000 },
      'partition.assignment.strategy': {
        as: ['partitionAssigners'],
        default: 'roundrobin',
        assignors: ['roundrobin'],
        words: { roundRobin: 'roundrobin' },
      },
      'enable.auto.commit': { as: ['autoCommit'], default: true },
      // Without an interval it commits after each batch only.
      'auto.commit.interval.ms': { as: ['autoCommitInterval'], default: null },
      'auto.offset.reset': {
        as: ['fromBeginning'],
        default: 'latest',
        oneOf: ['earliest', 'latest'],
        words: { true: 'earliest', false: 'latest' },
      },
      'isolation.level': {
        as: ['readUncommitted'],
        default: 'read_committed',
        words: { true: 'read_uncommitted', false: 'read_committed' },
      },
      'fetch.min.bytes': { as: ['minBytes'], default: 1 },
      'fetch.max.bytes': { as: ['maxBytes'], default: 10 * MiB },
      'max.partition.fetch.bytes': { as: ['maxBytesPerPartition'], default: MiB },
      'fetch.max.wait.ms': { as: ['maxWaitTimeInMs'], default: 5000 },
    },
    fixed: { ...fixed, 'max.poll.interval.ms': NEVER, 'max.poll.records': NEVER, 'auto.commit.interval.ms': NEVER },
  },
  producer: {
    options: {
      ...shared,
      acks: { default: -1 },
      'enable.idempotence': { as: ['idempotent'], default: false },
      'transactional.id': { as: ['transactionalId'] },
      'transaction.timeout.ms': { as: ['transactionTimeout'], default: 60_000 },
      timeout: { type: 'int', default: 30_000 },
    },
    fixed: { ...fixed, 'linger.ms': 0, 'delivery.timeout.ms': NEVER, 'max.block.ms': NEVER, 'max.request.size': NEVER },
  },
};
