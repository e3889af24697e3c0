import { OFFSETS_TOPIC } from '../../../model/names';
import {
  Api,
  ErrorCode,
  type FindCoordinatorResponse,
  type FindCoordinatorResponseCoordinator as Answer,
} from '../../../protocol';
import type { Call } from '../../sim/call';
import type { Flow } from '../../sim/flow';
import type { Broker } from '../broker';
import { defineHandler } from '../handler';
import { autoCreateTopic } from '../topic-admin';

const GROUP = 0;

const nobody = (key: string, errorCode: number, errorMessage: string): Answer => ({
  key,
  nodeId: -1,
  host: '',
  port: -1,
  errorCode,
  errorMessage,
});

/** FindCoordinator (key 10): the leader of the group's `__consumer_offsets` partition. Version 4 asks for many. */
export const findCoordinator = defineHandler({
  api: Api.FindCoordinator,
  *handle({ key, keyType, coordinatorKeys }, broker, call): Flow<FindCoordinatorResponse> {
    if (call.version < 4) return { ...(yield* find(broker, key, keyType, call)), coordinators: [] };
    const coordinators: Answer[] = [];
    for (const each of coordinatorKeys) {
      const answer = yield* find(broker, each, keyType, call);
      coordinators.push(keyType === GROUP ? { ...answer, errorMessage: '' } : answer);
    }
    return { ...nobody('', ErrorCode.NONE, ''), coordinators };
  },
});

function* find(broker: Broker, key: string, keyType: number, call: Call): Flow<Answer> {
  if (keyType !== GROUP) return nobody(key, ErrorCode.INVALID_REQUEST, 'Kafka Lab does not model transactions.');
  const { metadata, groups } = broker;
  const leader = metadata.endpoint(metadata.partition(OFFSETS_TOPIC, groups.partitionFor(key))?.leader ?? -1, call);
  if (leader)
    return {
      key,
      nodeId: leader.nodeId,
      host: leader.host,
      port: leader.port,
      errorCode: ErrorCode.NONE,
      errorMessage: 'NONE',
    };
  if (!metadata.topics.has(OFFSETS_TOPIC)) yield* autoCreateTopic(broker, OFFSETS_TOPIC);
  return nobody(key, ErrorCode.COORDINATOR_NOT_AVAILABLE, 'The coordinator is not available.');
}
