import { Api, ErrorCode, type LeaderAndIsrResponse } from '../../../protocol';
import type { Flow } from '../../sim/flow';
import { topicEntity } from '../config';
import { defineHandler } from '../handler';

/** LeaderAndIsr (key 4): the controller tells a broker which of its replicas lead, and whom the others follow. */
export const leaderAndIsr = defineHandler({
  api: Api.LeaderAndIsr,
  internal: true,
  *handle(request, broker): Flow<LeaderAndIsrResponse> {
    const { replicas, config } = broker;
    const unopened = request.topicStates.filter(({ topicName, topicId, partitionStates }) =>
      partitionStates.some(({ partitionIndex }) => replicas.get(topicName, partitionIndex)?.log.topicId !== topicId),
    );
    yield* config.load(unopened.map(({ topicName }) => topicEntity(topicName)));

    const errorCode = broker.fence(request);
    if (errorCode !== ErrorCode.NONE) return { errorCode, partitionErrors: [], topics: [] };
    const alive = new Set(request.liveLeaders.map(({ brokerId }) => brokerId));
    const topics = request.topicStates.map(({ topicId, partitionStates }) => ({
      topicId,
      partitionErrors: partitionStates.map((state) => ({
        topicName: '',
        partitionIndex: state.partitionIndex,
        errorCode: replicas.assume(topicId, state, alive.has(state.leader)),
      })),
    }));
    return { errorCode, partitionErrors: [], topics };
  },
});
