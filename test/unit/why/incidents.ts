// The runs that the tests of "Why?" ask about.
const lines = (steps: string[]): string => steps.map((step) => `  - ${step}\n`).join('');

export const scenario = (steps: string[], header = ''): string => `${header}\nsteps:\n${lines(steps)}`;

export const topic = (partitions = 2, name = 't'): string =>
  `createTopic: { name: ${name}, partitions: ${partitions}, replicas: 3 }`;

export const consumer = (name: string, more = '', topics = 't'): string =>
  `startConsumer: { name: ${name}, group: g, topics: [${topics}]${more && `, ${more}`} }`;

export const slowRecord = (client: string, wait: string): string =>
  scenario([
    topic(1),
    consumer('c1', `client: ${client}, slowRecords: { big: 10m }`),
    'wait: 10s',
    'produce: { topic: t, values: [a] }',
    'wait: 10s',
    'produce: { topic: t, values: [big] }',
    `wait: ${wait}`,
  ]);

export const quickRestart = (wait: string, more = '', header = ''): string =>
  scenario(
    [topic(), consumer('c1', more), consumer('c2', more), 'wait: 20s', 'crash: c2', 'restart: c2', `wait: ${wait}`],
    header,
  );

export const longJoin = (wait: string): string =>
  scenario([
    topic(),
    consumer('c1', 'client: sarama, slowRecords: { big: 50s }'),
    'wait: 10s',
    'produce: { topic: t, partition: 0, values: [big] }',
    'wait: 1s',
    consumer('c2', 'client: sarama'),
    `wait: ${wait}`,
  ]);

export const assignorSwap = (wait: string): string =>
  scenario([
    topic(),
    consumer('c1', 'client: kafkajs'),
    consumer('c2', 'client: kafkajs'),
    'wait: 15s',
    'restartWith: { node: c2, client: librdkafka, config: { partition.assignment.strategy: roundrobin } }',
    `wait: ${wait}`,
  ]);

export const sharedGroup = scenario([
  topic(),
  topic(2, 'u'),
  consumer('c1', 'client: kafkajs'),
  'wait: 10s',
  consumer('c2', 'client: kafkajs', 'u'),
  'wait: 30s',
]);

export const plannedLoss = (client: string): string =>
  scenario([
    'createTopic: { name: t, assignment: [[1, 2, 3]] }',
    `startProducer: { name: p1, client: ${client}, topic: t, every: 100ms, config: { acks: 1 } }`,
    'wait: 2s',
    'slow: { node: broker-1, from: [broker-2, broker-3], by: 400ms }',
    'wait: 2s',
    'reassign: { topic: t, partition: 0, replicas: [2, 1, 3] }',
    'wait: 3s',
    'electPreferred: t',
    'wait: 10s',
  ]);

export const slowRetries = (more: string): string =>
  scenario([
    topic(1),
    `startProducer: { name: p1, ${more} }`,
    'produce: { producer: p1, topic: t, values: [a] }',
    'wait: 2s',
    'slow: { node: p1, by: 20s }',
    'produce: { producer: p1, topic: t, values: [b] }',
    'wait: 31s',
    'heal: all',
    'wait: 60s',
  ]);

export const skippedRecord = (more: string): string =>
  scenario([
    topic(1),
    consumer('c1', `${more}, slowRecords: { big: 1m }`),
    'wait: 10s',
    'produce: { topic: t, values: [big] }',
    'wait: 10s',
    'crash: c1',
    'restart: c1',
    'wait: 60s',
  ]);

export const deadWriter = (wait: string): string =>
  scenario([
    topic(1),
    consumer('c1', 'config: { isolation.level: read_committed }'),
    'startProducer: { name: w1, config: { transactional.id: tx } }',
    'wait: 10s',
    'beginTransaction: w1',
    'produce: { producer: w1, topic: t, values: [a] }',
    'wait: 1s',
    'crash: w1',
    'produce: { topic: t, values: [b] }',
    `wait: ${wait}`,
  ]);

export const breakpoint = (step: 'stall' | 'freeze', client = 'java'): string =>
  scenario([
    topic(),
    consumer('c1', `client: ${client}`),
    consumer('c2', `client: ${client}`),
    'wait: 15s',
    `${step}: { ${step === 'stall' ? 'consumer' : 'node'}: c2, for: 10m }`,
    'wait: 6m',
  ]);
