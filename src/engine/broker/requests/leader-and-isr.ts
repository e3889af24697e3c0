import { Api, ErrorCode, type LeaderAndIsrResponse } from '../../../protocol';
import type { Flow } from '../../sim/flow';
import { topicEntity } from '../config';
import { zooKeeperHandler } from '../handler';

/** LeaderAndIsr (key 4): the controller tells a broker which of its replicas lead, and whom the others follow. */
export const leaderAndIsr = zooKeeperHandler({
  api: Api.LeaderAndIsr,
  internal: true,
  *handle(request, broker): Flow<LeaderAndIsrResponse> {
    const { replicas, configZnodes } = broker;
    const unopened = request.topicStates.filter(({ topicName, topicId, partitionStates }) =>
      partitionStates.some(({ partitionIndex }) => replicas.get(topicName, partitionIndex)?.log.topicId !== topicId),
    );
    yield* configZnodes.load(unopened.map(({ topicName }) => topicEntity(topicName)));

    const errorCode = broker.fence(request);
    if (errorCode !== ErrorCode.NONE) return { errorCode, partitionErrors: [], topics: [] };
    const alive = new Set(request.liveLeaders.map(({ brokerId }) => brokerId));
    const topics = request.topicStates.map(({ topicId, partitionStates }) => ({
      topicId,
      partitionErrors: partitionStates.map((state) => {
        const { topicName, partitionIndex, leader, leaderEpoch } = state;
        const partition = replicas.open(topicName, topicId, partitionIndex);
        const isStale = leaderEpoch <= partition.leaderEpoch;
        // Kafka cannot follow a leader that is not there, and leaves the replica in its old role and epoch.
        if (!isStale && (leader === broker.id || alive.has(leader))) replicas.changeRole(partition, state);
        return {
          topicName: '',
          partitionIndex,
          errorCode: isStale ? ErrorCode.STALE_CONTROLLER_EPOCH : ErrorCode.NONE,
        };
      }),
    }));
    return { errorCode, partitionErrors: [], topics };
  },
});
