// The fields that the forms for starting and restarting a client share.
import { SIMULATED_CLIENTS, type CommitMode, type SimulatedClient } from '../../model/client-steps';
import type { Field } from './form';
import { typedList, typedNumber, typedSettings } from './typed-values';

const CONSUMERS: Record<SimulatedClient, string> = {
  java: 'Heartbeats from a thread, commits inside poll',
  'spring-kafka': 'Java, with a commit after each poll, and several members in one process',
  librdkafka: 'Also confluent-kafka, kcat and .NET. Auto commit can pass unfinished records',
  kafkajs: 'Heartbeats only between records, and has an assignor of its own',
  sarama: 'A 10 s session, no poll timeout, and 30 s for a join',
  'franz-go': 'Cooperative, and rebalances while the application works',
  'kafka-python': 'Like Java, with the assignors range and roundrobin',
};

const PRODUCERS: Record<SimulatedClient, string> = {
  java: 'acks=all, idempotent, murmur2',
  'spring-kafka': "Java's producer",
  librdkafka: 'acks=all, not idempotent, CRC32',
  kafkajs: 'acks=all, not idempotent, murmur2',
  sarama: 'acks=1, not idempotent, FNV-1a',
  'franz-go': 'acks=all, idempotent, murmur2',
  'kafka-python': 'acks=all, idempotent, murmur2',
};

const COMMITS: Record<CommitMode, string> = {
  auto: "The client's own automatic commits",
  before: 'By hand, before processing: a crash skips records',
  after: 'By hand, after processing: a crash repeats records',
};

export const UNCHANGED = 'unchanged';

export const settingsField = (example: string, value = '', whenEmpty = "Kafka's defaults"): Field => ({
  label: 'Settings',
  prompt: `Under Kafka's names, such as ${example}`,
  value,
  whenEmpty,
});

export function clientField(role: 'consumer' | 'producer', value: string, whenEmpty?: string): Field {
  const details = role === 'consumer' ? CONSUMERS : PRODUCERS;
  const choices = Object.fromEntries(SIMULATED_CLIENTS.map((client) => [client, details[client]]));
  return { label: 'Client', prompt: 'The library that it uses', value, whenEmpty, choices };
}

export type ConsumingField = 'topics' | 'pattern' | 'processing' | 'slowRecords' | 'commit' | 'static' | 'concurrency';

/** For a restart, every field starts empty and means no change. */
export function consumingFields(topics: readonly string[] | typeof UNCHANGED): Record<ConsumingField, Field> {
  const empty = (whenEmpty?: string): Pick<Field, 'value' | 'whenEmpty'> => ({
    value: '',
    whenEmpty: topics === UNCHANGED ? UNCHANGED : whenEmpty,
  });
  return {
    topics: {
      label: 'Topics',
      prompt: 'The topics to subscribe to, separated by commas',
      ...(topics === UNCHANGED ? empty() : { value: topics.join(', ') }),
    },
    pattern: { label: 'Pattern', prompt: 'In place of topics, a regular expression such as orders-.*', ...empty() },
    processing: { label: 'Time per record', prompt: 'How long its application takes, such as 50ms or 2s', ...empty() },
    slowRecords: { label: 'Slow records', prompt: 'Values that take a time of their own, such as big=10m', ...empty() },
    commit: {
      label: 'Commit',
      prompt: 'When it commits its offsets',
      choices: COMMITS,
      ...empty("the client's default"),
    },
    static: {
      label: 'Static member',
      prompt: 'Whether its name is its group.instance.id',
      choices: { true: 'It keeps its place through a quick restart', false: 'Each start is a new member' },
      ...empty('false'),
    },
    concurrency: { label: 'Concurrency', prompt: 'How many members its process runs', ...empty('1') },
  };
}

/** A field that does not apply is neither shown nor used. */
export const applies = (field: string, values: Partial<Record<string, string>>, client: string): boolean =>
  field === 'topics' ? !values.pattern : field !== 'concurrency' || client === 'spring-kafka';

export function typedConsuming(values: Record<ConsumingField | 'client' | 'config', string>): object {
  return {
    client: values.client || undefined,
    config: typedSettings(values.config),
    topics: values.topics ? typedList(values.topics) : undefined,
    pattern: values.pattern || undefined,
    processing: values.processing || undefined,
    slowRecords: typedSettings(values.slowRecords),
    commit: values.commit || undefined,
    static: values.static || undefined,
    concurrency: typedNumber(values.concurrency),
  };
}
