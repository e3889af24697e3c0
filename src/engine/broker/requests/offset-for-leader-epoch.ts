import { Api, ErrorCode } from '../../../protocol';
import { defineHandler } from '../handler';

/** OffsetForLeaderEpoch (key 23): where an epoch ends. A consumer asks it to find out whether the log was truncated. */
export const offsetForLeaderEpoch = defineHandler({
  api: Api.OffsetForLeaderEpoch,
  handle: (request, { replicas }) => ({
    topics: request.topics.map(({ topic, partitions }) => ({
      topic,
      partitions: partitions.map(({ partition, currentLeaderEpoch, leaderEpoch }) => {
        const replica = replicas.resolve(topic, partition, currentLeaderEpoch);
        if (typeof replica === 'number') return { errorCode: replica, partition, leaderEpoch: -1, endOffset: -1 };
        const { epoch = -1, endOffset = -1 } = replica.log.epochs.endOf(leaderEpoch, replica.log) ?? {};
        return { errorCode: ErrorCode.NONE, partition, leaderEpoch: epoch, endOffset };
      }),
    })),
  }),
});
