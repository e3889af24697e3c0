import {
  Api,
  ErrorCode,
  type AddPartitionsToTxnRequestAddPartitionsToTxnTransaction as Asked,
  type AddPartitionsToTxnResponse,
  type AddPartitionsToTxnResponseAddPartitionsToTxnResult as Result,
} from '../../../protocol';
import { all, type Flow } from '../../sim/flow';
import { fencedAs } from '../../transaction/coordinator';
import type { Place } from '../../transaction/transaction';
import type { Broker } from '../broker';
import { defineHandler } from '../handler';

/** AddPartitionsToTxn (key 24). Producers send up to version 3; from version 4 on it is how a leader verifies a write. */
export const addPartitionsToTxn = defineHandler({
  api: Api.AddPartitionsToTxn,
  *handle(request, broker, { version }): Flow<AddPartitionsToTxnResponse> {
    const only = {
      transactionalId: request.v3AndBelowTransactionalId,
      producerId: request.v3AndBelowProducerId,
      producerEpoch: request.v3AndBelowProducerEpoch,
      verifyOnly: false,
      topics: request.v3AndBelowTopics,
    };
    const results = yield* all(
      (version >= 4 ? request.transactions : [only]).map((asked) => add(broker, asked, version)),
    );
    return {
      errorCode: ErrorCode.NONE,
      resultsByTransaction: results,
      resultsByTopicV3AndBelow: results[0]?.topicResults ?? [],
    };
  },
});

function* add({ metadata, transactions }: Broker, asked: Asked, version: number): Flow<Result> {
  const places = asked.topics.flatMap(({ name: topic, partitions }) =>
    [...new Set(partitions)].map((partition) => ({ topic, partition })),
  );
  const exists = ({ topic, partition }: Place): boolean => metadata.partition(topic, partition) !== undefined;
  const resultOf = (errorOf: (place: Place) => number): Result => ({
    transactionalId: asked.transactionalId,
    topicResults: asked.topics.map(({ name, partitions }) => ({
      name,
      resultsByPartition: partitions.map((partition) => ({
        partitionIndex: partition,
        partitionErrorCode: errorOf({ topic: name, partition }),
      })),
    })),
  });
  if (!places.every(exists))
    return resultOf((place) =>
      exists(place) ? ErrorCode.OPERATION_NOT_ATTEMPTED : ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
    );
  if (asked.verifyOnly) return resultOf((place) => transactions.verify(asked, place));
  const errorCode = fencedAs(yield* transactions.addPartitions(asked, places), version >= 2);
  return resultOf(() => errorCode);
}
