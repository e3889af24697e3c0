import {
  Api,
  ErrorCode,
  ZERO_UUID,
  type CreateTopicsResponse,
  type CreateTopicsResponseCreatableTopicResult as Result,
} from '../../../protocol';
import { repeated } from '../../collections';
import { KafkaError } from '../../kafka-error';
import type { Flow } from '../../sim/flow';
import type { Broker } from '../broker';
import { describeTopicConfig } from '../config-entries';
import { defineHandler } from '../handler';
import { awaitLeaders, createTopic, type NewTopic } from '../topic-admin';

/** CreateTopics (key 19). Only the controller's broker takes it, and answers once every partition has a leader. */
export const createTopics = defineHandler({
  api: Api.CreateTopics,
  *handle({ topics, timeoutMs, validateOnly }, broker): Flow<CreateTopicsResponse> {
    const twice = repeated(topics.map(({ name }) => name));
    const results: Result[] = [];
    for (const topic of topics) {
      let outcome: NewTopic | KafkaError;
      if (!broker.candidate.controller) outcome = new KafkaError(ErrorCode.NOT_CONTROLLER, '');
      else if (twice.has(topic.name))
        outcome = new KafkaError(ErrorCode.INVALID_REQUEST, 'Found multiple entries for this topic.');
      else outcome = yield* createTopic(broker, topic, validateOnly);
      results.push(resultOf(broker, topic.name, outcome));
    }
    if (validateOnly) return { topics: results };

    const created = results.filter(({ errorCode }) => errorCode === ErrorCode.NONE);
    const late = yield* awaitLeaders(
      broker,
      created.map(({ name, numPartitions }) => ({ name, count: numPartitions })),
      timeoutMs,
    );
    const timedOut = new KafkaError(ErrorCode.REQUEST_TIMED_OUT);
    return {
      topics: results.map((result) =>
        late.has(result.name) ? { ...resultOf(broker, result.name, timedOut), topicId: result.topicId } : result,
      ),
    };
  },
});

function resultOf(broker: Broker, name: string, outcome: NewTopic | KafkaError): Result {
  if (outcome instanceof KafkaError) {
    const { code: errorCode, message: errorMessage } = outcome;
    return { name, topicId: ZERO_UUID, errorCode, errorMessage, numPartitions: -1, replicationFactor: -1, configs: [] };
  }
  return {
    name,
    topicId: outcome.id ?? ZERO_UUID,
    errorCode: ErrorCode.NONE,
    errorMessage: null,
    numPartitions: outcome.assignment.length,
    replicationFactor: outcome.assignment[0]?.length ?? 0,
    configs: describeTopicConfig(broker, outcome.config),
  };
}
