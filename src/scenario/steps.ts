// What each step and the header may hold. The types tie these schemas to src/model/steps.ts.
import * as z from 'zod/mini';
import { LIMITS } from '../model/limits';
import { parsePartitionName } from '../model/names';
import type {
  ClusterHeader,
  CreateTopic,
  NodeRef,
  Produce,
  StartConsumer,
  StartProducer,
  Step,
  Steps,
} from '../model/steps';
import { resolveSettings } from '../settings';
import { expectation } from './expectation';
import {
  check,
  choice,
  config,
  duration,
  fields,
  integer,
  list,
  mustBe,
  name,
  reader,
  type Schema,
  text,
  textWhere,
  topicName,
} from './fields';
import { isRecord, textOf } from './literal';
import { type Checked, describeValue, type InputProblem, under, unknownName } from './problems';

const { optional } = z;

const partitionRef = textWhere('a partition such as orders-0', (value) =>
  parsePartitionName(value.slice(0, 300)) ? undefined : mustBe('a partition such as orders-0', value),
);

const role = fields<{ coordinatorOf?: string; leaderOf?: string }>(
  { coordinatorOf: optional(name), leaderOf: optional(partitionRef) },
  (value, report) => {
    if (Object.keys(value).length !== 1) report('must have either coordinatorOf or leaderOf.');
  },
);

const node: Schema<NodeRef> = reader((input, report) => {
  if (!isRecord(input)) {
    const value = textOf(input);
    if (!value) report(mustBe("a node such as broker-1 or a client's name", input));
    return value;
  }
  const result = z.safeParse(role, input);
  for (const { message, path } of result.error?.issues ?? []) report(message, path as string[], true);
  return result.data as NodeRef;
});

const client = choice('client', ['java'], ['librdkafka', 'kafkajs', 'kafka-python', 'sarama', 'franz-go']);
const partitionCount = integer(1, LIMITS.partitions);

const createTopic = fields<CreateTopic>(
  {
    name: topicName,
    partitions: optional(partitionCount),
    replicas: optional(integer(1, LIMITS.brokers)),
    assignment: optional(list(list(integer(1, LIMITS.brokers), 1, LIMITS.brokers), 1, LIMITS.partitions)),
    config: optional(config('topic')),
    startOffset: optional(integer(0, 2 ** 52)),
  },
  ({ assignment, partitions, replicas }, report) => {
    if (assignment && (partitions ?? replicas) !== undefined) {
      report('Give either assignment, or partitions and replicas.', ['assignment'], true);
    }
    assignment?.forEach((ids, i) => {
      if (new Set(ids).size < ids.length)
        report('A broker can hold only one replica of a partition.', ['assignment', i]);
      if (ids.length !== assignment[0]?.length)
        report('Every partition needs the same number of replicas.', ['assignment', i]);
    });
  },
);

const startConsumer = fields<StartConsumer>({
  name,
  group: name,
  topics: list(topicName, 1, LIMITS.partitions),
  config: optional(config('consumer')),
  processing: optional(duration()),
  client: optional(client),
});

const startProducer = fields<StartProducer>(
  {
    name,
    config: optional(config('producer')),
    client: optional(client),
    topic: optional(topicName),
    every: optional(duration(1)),
  },
  ({ topic, every }, report) => {
    if ((topic === undefined) !== (every === undefined)) {
      report(
        'A producer that keeps sending needs both topic and every.',
        [topic === undefined ? 'every' : 'topic'],
        true,
      );
    }
  },
);

const produce = fields<Produce>(
  {
    topic: topicName,
    values: list(z.nullable(text), 1, LIMITS.valuesPerStep),
    producer: optional(name),
    key: optional(text),
    partition: optional(integer(0, LIMITS.partitions - 1)),
    spread: optional(choice('spread', ['round-robin'])),
  },
  ({ partition, spread }, report) => {
    if (partition !== undefined && spread) report('Give either partition or spread.', ['spread'], true);
  },
);

const STEPS: { [Name in keyof Steps]: Schema<Steps[Name]> } = {
  wait: duration(),
  expect: expectation,
  createTopic,
  addPartitions: fields<Steps['addPartitions']>({ topic: topicName, total: partitionCount }),
  deleteTopic: topicName,
  startConsumer,
  startProducer,
  produce,
  stop: node,
  crash: node,
  powerOff: node,
  restart: node,
  restartAfterExpiry: node,
  expireSession: node,
  stall: fields<Steps['stall']>({ consumer: name, for: duration(1) }),
  freeze: fields<Steps['freeze']>({ node, for: duration(1) }),
  cut: fields<Steps['cut']>({ node, from: optional(list(node, 1, LIMITS.clients + LIMITS.brokers)) }),
  heal: node,
  loseAck: name,
  electPreferred: topicName,
};

export const STEP_NAMES = Object.keys(STEPS) as (keyof Steps)[];

export type CheckedStep = { ok: true; step: Step } | { ok: false; problems: InputProblem[] };

/** Checks one step on its own. Whether its nodes exist is for `Roster`, or the cluster, to say. */
export function checkStep(value: unknown): CheckedStep {
  const refuse = (message: string, ...path: string[]): CheckedStep => ({
    ok: false,
    problems: [{ message, path, onKey: true }],
  });
  const [key, second] = isRecord(value) ? Object.keys(value) : [];
  if (!isRecord(value) || key === undefined) {
    return refuse(`A step is a name, a colon and what it takes, such as "wait: 10s", not ${describeValue(value)}.`);
  }
  if (key === 'reassign') return refuse('The step reassign is not available in this version.', key);
  const stepName = STEP_NAMES.find((each) => each === key);
  if (!stepName) return refuse(unknownName('step', key, STEP_NAMES), key);
  if (second !== undefined) {
    const advice = Object.hasOwn(STEPS, second)
      ? 'Start the next step with "- ".'
      : `Indent it further if it is a field of ${key}.`;
    return refuse(`A step has one name, but ${describeValue(second)} stands beside ${key}. ${advice}`, second);
  }
  const checked = check<unknown>(STEPS[stepName], value[key], key);
  return checked.ok
    ? { ok: true, step: { [key]: checked.value } as Step }
    : { ok: false, problems: under([key], checked.problems) };
}

const header = fields<ClusterHeader>(
  {
    seed: optional(integer(0)),
    mode: optional(choice('mode', ['zookeeper'], ['kraft'])),
    brokers: optional(integer(1, LIMITS.brokers)),
    config: optional(config('broker')),
  },
  (value, report) => {
    const settings = resolveSettings('broker', value.config);
    for (const setting of ['num.partitions', 'offsets.topic.num.partitions'] as const) {
      if (settings[setting] <= LIMITS.partitions) continue;
      report(`must be at most ${LIMITS.partitions}, the most partitions that Kafka Lab holds.`, ['config', setting]);
    }
  },
);

export const HEADER_FIELDS: readonly (keyof ClusterHeader)[] = ['seed', 'mode', 'brokers', 'config'];

/** Checks a map of `HEADER_FIELDS`. */
export function checkHeader(value: unknown): Checked<ClusterHeader> {
  return check(header, value, 'The header');
}
