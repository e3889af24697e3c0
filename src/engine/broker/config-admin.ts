// Changing a topic's or a broker's settings, for both requests that do it.
import { ErrorCode, type AlterConfigsResponseAlterConfigsResourceResponse as Result } from '../../protocol';
import { checkSettings, findSetting } from '../../settings';
import { repeated } from '../collections';
import { KafkaError } from '../kafka-error';
import type { Flow } from '../sim/flow';
import type { Broker } from './broker';
import { topicEntity, type StoredConfig } from './config';
import { ResourceType, brokerEntity } from './config-entries';
import { topicConfigProblem } from './topic-admin';

interface Resource {
  resourceType: number;
  resourceName: string;
  configs: readonly { name: string; value: string | null }[];
}

type Edit<R> = (resource: R, current: StoredConfig, scope: 'topic' | 'broker') => StoredConfig | KafkaError;

const invalidRequest = (message: string): KafkaError => new KafkaError(ErrorCode.INVALID_REQUEST, message);

export function invalidValue({ resourceType, resourceName }: Resource, message: string): KafkaError {
  const type = resourceType === ResourceType.TOPIC ? 'TOPIC' : 'BROKER';
  return new KafkaError(
    ErrorCode.INVALID_CONFIG,
    `Invalid config value for resource ConfigResource(type=${type}, name='${resourceName}'): ${message}`,
  );
}

export function missingValues(configs: Resource['configs']): KafkaError | undefined {
  const names = configs.filter(({ value }) => value === null).map(({ name }) => name);
  return names.length > 0 ? invalidRequest(`Null value not supported for : ${names.join(', ')}`) : undefined;
}

export function* alterResources<R extends Resource>(
  broker: Broker,
  resources: readonly R[],
  validateOnly: boolean,
  edit: Edit<R>,
): Flow<Result[]> {
  const keyOf = ({ resourceType, resourceName }: Resource): string => `${resourceType} ${resourceName}`;
  const twice = repeated(resources.map(keyOf));
  const results: Result[] = [];
  for (const resource of resources) {
    const { resourceType, resourceName } = resource;
    const error = twice.has(keyOf(resource))
      ? invalidRequest('Each resource must appear at most once.')
      : yield* alter(broker, resource, validateOnly, edit);
    results.push({
      errorCode: error?.code ?? ErrorCode.NONE,
      errorMessage: error?.message ?? null,
      resourceType,
      resourceName,
    });
  }
  return results;
}

function entityOf(broker: Broker, { resourceType, resourceName }: Resource): string | KafkaError {
  if (resourceType === ResourceType.BROKER) return brokerEntity(broker, resourceName, 'alter');
  if (resourceType !== ResourceType.TOPIC) return invalidRequest(`Unknown resource type ${resourceType}`);
  if (resourceName === '') return invalidRequest('Default topic resources are not allowed.');
  if (broker.metadata.topics.has(resourceName)) return topicEntity(resourceName);
  return new KafkaError(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, `The topic '${resourceName}' does not exist.`);
}

function* alter<R extends Resource>(
  broker: Broker,
  resource: R,
  validateOnly: boolean,
  edit: Edit<R>,
): Flow<KafkaError | undefined> {
  if (repeated(resource.configs.map(({ name }) => name)).size > 0)
    return invalidRequest('Error due to duplicate config keys');
  const entity = entityOf(broker, resource);
  if (entity instanceof KafkaError) return entity;
  yield* broker.config.load([entity]);
  const scope = resource.resourceType === ResourceType.TOPIC ? 'topic' : 'broker';
  const config = edit(resource, broker.config.of(entity), scope);
  if (config instanceof KafkaError) return config;
  const error = scope === 'topic' ? topicError(resource, config) : brokerError(broker, config);
  if (!error && !validateOnly) yield* broker.config.change(entity, config);
  return error;
}

function topicError(resource: Resource, config: StoredConfig): KafkaError | undefined {
  const problem = topicConfigProblem(config);
  return (
    problem &&
    (problem.unknown
      ? new KafkaError(ErrorCode.INVALID_CONFIG, problem.message)
      : invalidValue(resource, problem.message))
  );
}

function brokerError(broker: Broker, config: StoredConfig): KafkaError | undefined {
  const settings = Object.keys(config).flatMap((name) => findSetting('broker', name) ?? []);
  const fixed = settings.filter(({ dynamic }) => !dynamic).map(({ name }) => name);
  if (fixed.length > 0) return invalidRequest(`Cannot update these configs dynamically: Set(${fixed.join(', ')})`);
  // The znodes can be read by anyone who looks at the lab. Kafka too refuses secrets until it is given a key for them.
  if (settings.some(({ type }) => type === 'password')) return invalidRequest('Password encoder secret not configured');
  const problem = checkSettings('broker', { ...broker.config.fixed, ...config }).find(
    ({ kind }) => kind === 'invalid' || kind === 'conflict',
  );
  return problem && invalidRequest(problem.kafkaMessage ?? problem.message);
}
