// What the steps that start a client may hold.
import * as z from 'zod/mini';
import { LIMITS } from '../model/limits';
import type { Forward, StartConsumer, StartProducer } from '../model/steps';
import { LEGACY_CONSUMER, checkSettings, resolveSettings } from '../settings';
import {
  check,
  choice,
  config,
  duration,
  fields,
  integer,
  list,
  name,
  reader,
  topicName,
  type Report,
  type Schema,
} from './fields';
import { isRecord, textOf } from './literal';

const OTHER_CLIENTS = ['librdkafka', 'kafkajs', 'kafka-python', 'sarama', 'franz-go'];

export const valueSize = z.optional(integer(1, LIMITS.valueBytes));

const forward = fields<Forward>(
  { topic: topicName, transactionalId: z.optional(name), config: z.optional(config('producer')) },
  ({ transactionalId, config: given = {} }, report) => {
    if ('transactional.id' in given)
      return report('Give it as transactionalId, beside topic.', ['config', 'transactional.id'], true);
    if (transactionalId === undefined) return;
    for (const problem of checkSettings('producer', { ...given, 'transactional.id': transactionalId })) {
      report(problem.message, problem.name in given ? ['config', problem.name] : ['transactionalId']);
    }
  },
);

function consumerFields(
  scope: 'consumer' | typeof LEGACY_CONSUMER,
  rule: (args: StartConsumer, report: Report) => void,
): Schema<StartConsumer> {
  const shape = {
    name,
    group: name,
    topics: list(topicName, 1, LIMITS.partitions),
    config: z.optional(config(scope)),
    processing: z.optional(duration()),
    client: z.optional(choice('client', ['java', 'kafka-0.8'], OTHER_CLIENTS)),
    forward: z.optional(forward),
  };
  return fields<StartConsumer>(shape, rule);
}

const javaConsumer = consumerFields('consumer', (args, report) => {
  const autoCommits =
    args.config &&
    'enable.auto.commit' in args.config &&
    resolveSettings('consumer', args.config)['enable.auto.commit'];
  if (autoCommits && args.forward?.transactionalId !== undefined) {
    report('must be false: with a transactionalId, the transaction commits the offsets.', [
      'config',
      'enable.auto.commit',
    ]);
  }
});

const legacyConsumer = consumerFields(LEGACY_CONSUMER, (args, report) => {
  if (args.forward) report('Only the java client can forward.', ['forward'], true);
  for (const field of ['name', 'group'] as const) {
    if (/^(?!\.\.?$)[\w.-]+$/.test(args[field])) continue;
    report("must have only ASCII letters, digits, '.', '_' and '-' for Kafka 0.8, which makes a znode's name of it.", [
      field,
    ]);
  }
});

/** Its client decides which settings it has. */
export const startConsumer: Schema<StartConsumer> = reader((input, report) => {
  const isLegacy = isRecord(input) && textOf(input.client) === 'kafka-0.8';
  const checked = check(isLegacy ? legacyConsumer : javaConsumer, input, 'startConsumer');
  if (checked.ok) return checked.value;
  for (const { message, path, onKey } of checked.problems) report(message, path, onKey);
  return undefined;
});

export const startProducer = fields<StartProducer>(
  {
    name,
    config: z.optional(config('producer')),
    client: z.optional(choice('client', ['java'], OTHER_CLIENTS)),
    topic: z.optional(topicName),
    every: z.optional(duration(1)),
    size: valueSize,
    keys: z.optional(integer(1)),
    perTransaction: z.optional(integer(1)),
  },
  (args, report) => {
    const { topic, every } = args;
    if ((topic === undefined) !== (every === undefined)) {
      return report(
        'A producer that keeps sending needs both topic and every.',
        [topic === undefined ? 'every' : 'topic'],
        true,
      );
    }
    for (const field of ['size', 'keys', 'perTransaction'] as const) {
      if (args[field] === undefined || topic !== undefined) continue;
      report(`${field} is for a producer that keeps sending: give topic and every too.`, [field], true);
    }
    if (args.perTransaction !== undefined && args.config?.['transactional.id'] === undefined) {
      report('perTransaction needs a transactional.id in config.', ['perTransaction'], true);
    }
  },
);
