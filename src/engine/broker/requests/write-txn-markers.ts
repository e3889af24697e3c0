import { OFFSETS_TOPIC } from '../../../model/names';
import {
  Api,
  ErrorCode,
  type WriteTxnMarkersRequestWritableTxnMarker as Asked,
  type WriteTxnMarkersResponse,
} from '../../../protocol';
import { markerBatch } from '../../log/markers';
import { all, until, type Flow } from '../../sim/flow';
import type { Broker } from '../broker';
import { defineHandler } from '../handler';

/** WriteTxnMarkers (key 27): a coordinator, or an admin tool, ends a producer's transaction in some partitions. */
export const writeTxnMarkers = defineHandler({
  api: Api.WriteTxnMarkers,
  *handle({ markers }, broker): Flow<WriteTxnMarkersResponse> {
    const results = yield* all(
      markers.map((marker) =>
        all(
          marker.topics.map(({ name, partitionIndexes }) =>
            all(partitionIndexes.map((index) => write(broker, marker, name, index))),
          ),
        ),
      ),
    );
    return {
      markers: markers.map(({ producerId, topics }, markerAt) => ({
        producerId,
        topics: topics.map(({ name }, topicAt) => ({ name, partitions: results[markerAt]?.[topicAt] ?? [] })),
      })),
    };
  },
});

function* write(
  { replicas, sim, groups, config, world }: Broker,
  asked: Asked,
  topic: string,
  partitionIndex: number,
): Flow<{ partitionIndex: number; errorCode: number }> {
  const { producerId, producerEpoch, coordinatorEpoch, transactionResult: commit } = asked;
  const partition = replicas.get(topic, partitionIndex);
  if (!partition) return { partitionIndex, errorCode: ErrorCode.UNKNOWN_TOPIC_OR_PARTITION };
  const refusal =
    partition.refusal(-1, true) ||
    (partition.isUnderMinIsr
      ? ErrorCode.NOT_ENOUGH_REPLICAS
      : partition.log.producers.checkEpochs(producerId, producerEpoch, coordinatorEpoch));
  if (refusal) return { partitionIndex, errorCode: refusal };

  const offset = partition.appendAsLeader(
    markerBatch({ commit, coordinatorEpoch }, { producerId, producerEpoch }, sim.timestampMs),
  );
  sim.note({ type: 'markerWritten', topic, partition: partitionIndex, offset, producerId, commit });
  world.ledger.onMarker(topic, partitionIndex, producerId, commit);
  const errorCode = yield* until<number>((resume) =>
    partition.awaitReplication(offset + 1, config.settings['request.timeout.ms'], resume),
  );
  if (errorCode === ErrorCode.NONE && topic === OFFSETS_TOPIC)
    groups.shards.at(partitionIndex)?.endTransaction(producerId, commit);
  return { partitionIndex, errorCode };
}
