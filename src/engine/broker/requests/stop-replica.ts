import { Api, ErrorCode } from '../../../protocol';
import { zooKeeperHandler } from '../handler';

/** StopReplica (key 5): the controller has a broker stop following a partition, and perhaps delete its log. */
export const stopReplica = zooKeeperHandler({
  api: Api.StopReplica,
  internal: true,
  handle(request, broker) {
    const errorCode = broker.fence(request);
    if (errorCode !== ErrorCode.NONE) return { errorCode, partitionErrors: [] };
    const partitionErrors = request.topicStates.flatMap(({ topicName, partitionStates }) =>
      partitionStates.map(({ partitionIndex, leaderEpoch, deletePartition }) => {
        const partition = broker.replicas.get(topicName, partitionIndex);
        const stale = partition !== undefined && leaderEpoch >= 0 && leaderEpoch < partition.leaderEpoch;
        if (stale) return { topicName, partitionIndex, errorCode: ErrorCode.FENCED_LEADER_EPOCH };
        if (deletePartition) broker.replicas.delete(topicName, partitionIndex);
        else if (partition) broker.replicas.stopFetching(partition);
        return { topicName, partitionIndex, errorCode };
      }),
    );
    return { errorCode, partitionErrors };
  },
});
