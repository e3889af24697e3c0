import { Api, Batch, ErrorCode, type DescribeProducersResponseProducerState } from '../../../protocol';
import type { ProducerState } from '../../log/producer-state';
import { defineHandler } from '../handler';

/** DescribeProducers (key 61): what one replica remembers of idempotent and transactional producers. */
export const describeProducers = defineHandler({
  api: Api.DescribeProducers,
  handle: ({ topics }, { replicas }) => ({
    topics: topics.map(({ name, partitionIndexes }) => ({
      name,
      partitions: partitionIndexes.map((partitionIndex) => {
        const partition = replicas.resolve(name, partitionIndex, -1, false);
        return typeof partition === 'number'
          ? { partitionIndex, errorCode: partition, errorMessage: null, activeProducers: [] }
          : {
              partitionIndex,
              errorCode: ErrorCode.NONE,
              errorMessage: null,
              activeProducers: describe(partition.log.producers),
            };
      }),
    })),
  }),
});

function describe({ producers, open }: ProducerState): DescribeProducersResponseProducerState[] {
  return [...producers].map(([producerId, { epoch, batches, lastTimestamp, coordinatorEpoch }]) => {
    const last = batches.at(-1);
    const lastSequence = last ? Batch.lastSequence(last) : -1;
    return {
      producerId,
      producerEpoch: epoch,
      lastSequence,
      lastTimestamp,
      coordinatorEpoch,
      currentTxnStartOffset: open.get(producerId) ?? -1,
    };
  });
}
