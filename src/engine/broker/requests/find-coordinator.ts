import { OFFSETS_TOPIC, TRANSACTIONS_TOPIC } from '../../../model/names';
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

const GROUP = 0;
const TRANSACTION = 1;

const nobody = (key: string, errorCode: number, errorMessage: string): Answer => ({
  key,
  nodeId: -1,
  host: '',
  port: -1,
  errorCode,
  errorMessage,
});

/** FindCoordinator (key 10): the leader of the key's partition in an internal topic. Version 4 asks for many. */
export const findCoordinator = defineHandler({
  api: Api.FindCoordinator,
  *handle({ key, keyType, coordinatorKeys }, broker, call): Flow<FindCoordinatorResponse> {
    if (call.version < 4) return { ...(yield* find(broker, key, keyType, call)), coordinators: [] };
    const coordinators: Answer[] = [];
    for (const each of coordinatorKeys) {
      coordinators.push({ ...(yield* find(broker, each, keyType, call)), errorMessage: '' });
    }
    return { ...nobody('', ErrorCode.NONE, ''), coordinators };
  },
});

function* find(broker: Broker, key: string, keyType: number, call: Call): Flow<Answer> {
  if (keyType !== GROUP && keyType !== TRANSACTION)
    return nobody(key, ErrorCode.INVALID_REQUEST, 'Unknown coordinator type.');
  const { metadata, groups, transactions } = broker;
  const [topic, { shards }] = keyType === GROUP ? [OFFSETS_TOPIC, groups] : [TRANSACTIONS_TOPIC, transactions];
  const leader = metadata.endpoint(metadata.partition(topic, shards.partitionFor(key))?.leader ?? -1, call);
  if (leader)
    return {
      key,
      nodeId: leader.nodeId,
      host: leader.host,
      port: leader.port,
      errorCode: ErrorCode.NONE,
      errorMessage: 'NONE',
    };
  if (!metadata.topics.has(topic)) yield* broker.autoCreateTopic(topic);
  return nobody(key, ErrorCode.COORDINATOR_NOT_AVAILABLE, 'The coordinator is not available.');
}
