// Creating a topic, as any broker does it: by writing znodes that the controller watches.
import { LIMITS } from '../../model/limits';
import { OFFSETS_TOPIC, TRANSACTIONS_TOPIC, isInternalTopic, topicNameProblem } from '../../model/names';
import type { Config } from '../../model/steps';
import { ErrorCode, type CreateTopicsRequestCreatableTopic } from '../../protocol';
import { checkSettings, type Settings } from '../../settings';
import { placeReplicas } from '../controller/placement';
import { KafkaError } from '../kafka-error';
import type { Flow } from '../sim/flow';
import { TOPICS, deleteMarkerPath, topicPath, topicZnode } from '../zookeeper/paths';
import type { Broker } from './broker';
import { topicEntity, type StoredConfig } from './config';

export type ReplicaLists = (readonly number[])[];

export interface NewTopic {
  /** Absent when the request only validates. */
  id?: string;
  assignment: ReplicaLists;
  config: StoredConfig;
}

export function invalidTopicName(name: string): KafkaError | undefined {
  const problem = topicNameProblem(name);
  return problem ? new KafkaError(ErrorCode.INVALID_TOPIC_EXCEPTION, `Topic name is invalid: ${problem}`) : undefined;
}

/** Kafka accepts what the simulation does not model, so only what Kafka would refuse is an error. */
export function topicConfigProblem(config: StoredConfig): { unknown: boolean; message: string } | undefined {
  const problem = checkSettings('topic', config).find(({ kind }) => kind !== 'not-modelled');
  return problem && { unknown: problem.kind === 'unknown', message: problem.kafkaMessage ?? problem.message };
}

export function tooManyPartitions({ metadata }: Broker, added: number): KafkaError | undefined {
  const total = [...metadata.topics.values()].reduce((sum, { partitions }) => sum + partitions.size, added);
  const message = `Kafka Lab holds at most ${LIMITS.partitions} partitions, and this would make ${total}.`;
  return total > LIMITS.partitions ? new KafkaError(ErrorCode.POLICY_VIOLATION, message) : undefined;
}

export function invalidReplicationFactor(factor: number, brokerCount: number): KafkaError | undefined {
  if (factor > 0 && factor <= brokerCount) return undefined;
  return new KafkaError(
    ErrorCode.INVALID_REPLICATION_FACTOR,
    factor <= 0
      ? 'Replication factor must be larger than 0.'
      : `Replication factor: ${factor} larger than available brokers: ${brokerCount}.`,
  );
}

/** Waits until the broker has heard of a leader for that many partitions of each topic. Gives the topics that are late. */
export function* awaitLeaders(
  { metadata }: Broker,
  topics: readonly { name: string; count: number }[],
  timeoutMs: number,
): Flow<Set<string>> {
  const isLed = ({ name, count }: (typeof topics)[number]): boolean =>
    [...(metadata.topics.get(name)?.partitions.values() ?? [])].filter(({ leader }) => leader >= 0).length >= count;
  if (timeoutMs > 0) yield* metadata.until(() => topics.every(isLed), timeoutMs);
  return new Set(topics.filter((topic) => timeoutMs <= 0 || !isLed(topic)).map(({ name }) => name));
}

export function* createTopic(
  broker: Broker,
  topic: CreateTopicsRequestCreatableTopic,
  validateOnly: boolean,
): Flow<NewTopic | KafkaError> {
  const { name, configs } = topic;
  const exists = new KafkaError(ErrorCode.TOPIC_ALREADY_EXISTS, `Topic '${name}' already exists.`);
  if (broker.metadata.topics.has(name)) return exists;
  const nulls = configs.filter(({ value }) => value === null).map((entry) => entry.name);
  if (nulls.length > 0)
    return new KafkaError(ErrorCode.INVALID_CONFIG, `Null value not supported for topic configs: ${nulls.join(',')}`);
  const assignment = topic.assignments.length > 0 ? givenAssignment(broker, topic) : placedAssignment(broker, topic);
  if (assignment instanceof KafkaError) return assignment;
  const badName = invalidTopicName(name);
  if (badName) return badName;

  const [marker, listing] = yield* broker.zooKeeper.run([
    { op: 'getData', path: deleteMarkerPath(name) },
    { op: 'getChildren', path: TOPICS },
  ]);
  if (marker?.stat) return new KafkaError(ErrorCode.TOPIC_ALREADY_EXISTS, `Topic '${name}' is marked for deletion.`);
  // Metric names cannot tell a dot from an underscore.
  const colliding = (listing?.children ?? []).filter(
    (other) => other.replaceAll('.', '_') === name.replaceAll('.', '_'),
  );
  if (colliding.includes(name)) return exists;
  if (colliding.length > 0) {
    return new KafkaError(
      ErrorCode.INVALID_TOPIC_EXCEPTION,
      `Topic '${name}' collides with existing topics: ${colliding.join(', ')}`,
    );
  }
  const config = Object.fromEntries(configs.map((entry) => [entry.name, entry.value ?? '']));
  const problem = topicConfigProblem(config);
  if (problem) return new KafkaError(ErrorCode.INVALID_CONFIG, problem.message);
  if (validateOnly) return { assignment, config };

  const id = broker.process.random.kafkaUuid();
  yield* broker.config.write(topicEntity(name), config);
  const { code } = yield* broker.zooKeeper.one({
    op: 'create',
    path: topicPath(name),
    data: topicZnode(id, assignment),
  });
  return code === 'OK' ? { id, assignment, config } : exists;
}

/** Starts to create a topic that a client has asked about. Gives the error to answer with, as it has no leaders yet. */
export function* autoCreateTopic(broker: Broker, name: string): Flow<number> {
  if (invalidTopicName(name)) return ErrorCode.INVALID_TOPIC_EXCEPTION;
  const [numPartitions, replicationFactor, config] = shapeOf(name, broker.config.settings);
  const configs = Object.entries(config).map(([key, value]) => ({ name: key, value: String(value) }));
  const outcome = yield* createTopic(
    broker,
    { name, assignments: [], numPartitions, replicationFactor, configs },
    false,
  );
  const failed = outcome instanceof KafkaError && outcome.code !== ErrorCode.TOPIC_ALREADY_EXISTS;
  if (failed && isInternalTopic(name) && !broker.refusedTopics.has(name)) {
    broker.refusedTopics.add(name);
    broker.sim.record({ type: 'internalTopicRefused', topic: name, broker: broker.id, message: outcome.message ?? '' });
  }
  return failed ? outcome.code : ErrorCode.LEADER_NOT_AVAILABLE;
}

/** Partitions, replication factor and settings; −1 is the broker's default. */
function shapeOf(topic: string, settings: Settings<'broker'>): [number, number, Config] {
  if (topic === OFFSETS_TOPIC) {
    const config = {
      'compression.type': 'producer',
      'cleanup.policy': 'compact',
      'segment.bytes': settings['offsets.topic.segment.bytes'],
    };
    return [settings['offsets.topic.num.partitions'], settings['offsets.topic.replication.factor'], config];
  }
  if (topic !== TRANSACTIONS_TOPIC) return [-1, -1, {}];
  const config = {
    'compression.type': 'uncompressed',
    'cleanup.policy': 'compact',
    'min.insync.replicas': settings['transaction.state.log.min.isr'],
    'segment.bytes': settings['transaction.state.log.segment.bytes'],
    'unclean.leader.election.enable': false,
  };
  return [
    settings['transaction.state.log.num.partitions'],
    settings['transaction.state.log.replication.factor'],
    config,
  ];
}

function placedAssignment(broker: Broker, topic: CreateTopicsRequestCreatableTopic): ReplicaLists | KafkaError {
  const { config, metadata, process } = broker;
  const partitions = topic.numPartitions === -1 ? config.settings['num.partitions'] : topic.numPartitions;
  const replicationFactor =
    topic.replicationFactor === -1 ? config.settings['default.replication.factor'] : topic.replicationFactor;
  if (partitions <= 0)
    return new KafkaError(ErrorCode.INVALID_PARTITIONS, 'Number of partitions must be larger than 0.');
  const brokerIds = metadata.aliveBrokerIds;
  const draw = (): number => process.random.int(0, brokerIds.length - 1);
  return (
    invalidReplicationFactor(replicationFactor, brokerIds.length) ??
    tooManyPartitions(broker, partitions) ??
    placeReplicas({ brokerIds, partitions, replicationFactor, startIndex: draw(), shift: draw() })
  );
}

function givenAssignment(broker: Broker, topic: CreateTopicsRequestCreatableTopic): ReplicaLists | KafkaError {
  if (topic.numPartitions !== -1 || topic.replicationFactor !== -1) {
    const message =
      'Both numPartitions or replicationFactor and replicasAssignments were set. Both cannot be used at the same time.';
    return new KafkaError(ErrorCode.INVALID_REQUEST, message);
  }
  const invalid = (message: string): KafkaError => new KafkaError(ErrorCode.INVALID_REPLICA_ASSIGNMENT, message);
  const sorted = topic.assignments.toSorted((a, b) => a.partitionIndex - b.partitionIndex);
  const lists = sorted.map(({ brokerIds }) => brokerIds);
  if (new Set(lists.map(({ length }) => length)).size > 1)
    return invalid('All partitions should have the same number of replicas');
  if (lists.some((ids) => new Set(ids).size < ids.length)) {
    const shown = sorted.map(
      ({ partitionIndex, brokerIds }) => `${partitionIndex} -> ArrayBuffer(${brokerIds.join(', ')})`,
    );
    return invalid(`Duplicate replica assignment found: HashMap(${shown.join(', ')})`);
  }
  if (sorted.some(({ partitionIndex }, index) => partitionIndex !== index)) {
    return invalid('partitions should be a consecutive 0-based integer sequence');
  }
  return tooManyPartitions(broker, lists.length) ?? lists;
}
