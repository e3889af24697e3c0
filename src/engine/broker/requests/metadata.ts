import { isInternalTopic } from '../../../model/names';
import {
  Api,
  ErrorCode,
  ZERO_UUID,
  type MetadataResponse,
  type MetadataResponsePartition,
  type MetadataResponseTopic,
} from '../../../protocol';
import type { Flow } from '../../sim/flow';
import type { Broker } from '../broker';
import { authorizedOperations, defineHandler } from '../handler';
import type { CachedPartition, CachedTopic } from '../metadata-cache';
import { invalidTopicName } from '../topic-rules';

/** Metadata (key 3), from the broker's own cache. A topic that is asked for by name may be created on the way. */
export const metadata = defineHandler({
  api: Api.Metadata,
  *handle(request, broker, call): Flow<MetadataResponse> {
    const { metadata: cache } = broker;
    const { version } = call;
    const describe = (
      name: string | null,
      topicId: string,
      errorCode: number,
      partitions: readonly MetadataResponsePartition[] = [],
    ): MetadataResponseTopic => ({
      errorCode,
      name,
      topicId,
      isInternal: name !== null && isInternalTopic(name),
      partitions,
      topicAuthorizedOperations: authorizedOperations(
        'topic',
        request.includeTopicAuthorizedOperations && name !== null,
      ),
    });

    // Version 0 has no null, so there an empty list means all.
    const asked = version === 0 && request.topics?.length === 0 ? null : request.topics;
    const ids = new Set(asked?.map(({ topicId }) => topicId).filter((id) => id !== ZERO_UUID));
    const names = new Set(ids.size > 0 ? [] : (asked?.map(({ name }) => name ?? '') ?? cache.topics.keys()));
    const topics: MetadataResponseTopic[] = [];
    for (const id of ids) {
      const name = cache.topicsById.get(id)?.name;
      if (name === undefined) topics.push(describe(null, id, ErrorCode.UNKNOWN_TOPIC_ID));
      else names.add(name);
    }
    const mayCreate = request.allowAutoTopicCreation && broker.config.settings['auto.create.topics.enable'];
    for (const name of names) {
      const topic = cache.topics.get(name);
      if (topic) topics.push(describe(name, topic.id, ErrorCode.NONE, describePartitions(broker, topic, version)));
      else if (mayCreate && asked) topics.push(describe(name, ZERO_UUID, yield* broker.autoCreateTopic(name)));
      else topics.push(describe(name, ZERO_UUID, invalidTopicName(name)?.code ?? ErrorCode.UNKNOWN_TOPIC_OR_PARTITION));
    }
    return {
      brokers: cache.endpoints(cache.aliveBrokerIds, call),
      clusterId: broker.clusterId,
      controllerId: broker.controllerForClients(),
      topics,
      clusterAuthorizedOperations: authorizedOperations('cluster', request.includeClusterAuthorizedOperations),
    };
  },
});

/** Hundreds of clients ask the same after a failover, so they share one answer. */
function describePartitions(broker: Broker, topic: CachedTopic, version: number): readonly MetadataResponsePartition[] {
  const describe = (): MetadataResponsePartition[] =>
    [...topic.partitions.values()].map((partition) => describePartition(broker, partition, version));
  return version === 0 ? describe() : (topic.described ??= describe());
}

function describePartition(
  { metadata: cache }: Broker,
  partition: CachedPartition,
  version: number,
): MetadataResponsePartition {
  const { partitionIndex, leader, leaderEpoch, replicas, isr, offlineReplicas } = partition;
  // Clients of version 0 cannot cope with a replica whose broker is not listed.
  const shown = (ids: readonly number[]): readonly number[] =>
    version === 0 ? ids.filter((id) => cache.isAlive(id)) : ids;
  const replicaNodes = shown(replicas);
  const hasLeader = cache.isAlive(leader);
  const replicaError = replicaNodes.length < replicas.length ? ErrorCode.REPLICA_NOT_AVAILABLE : ErrorCode.NONE;
  return {
    errorCode: hasLeader ? replicaError : ErrorCode.LEADER_NOT_AVAILABLE,
    partitionIndex,
    leaderId: hasLeader ? leader : -1,
    leaderEpoch,
    replicaNodes,
    isrNodes: shown(isr),
    offlineReplicas,
  };
}
