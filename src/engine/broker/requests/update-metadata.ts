import { Api, ErrorCode } from '../../../protocol';
import { DELETING } from '../../controller/leadership';
import { zooKeeperHandler } from '../handler';

/** UpdateMetadata (key 6): the controller refreshes the cache from which a broker answers clients. */
export const updateMetadata = zooKeeperHandler({
  api: Api.UpdateMetadata,
  internal: true,
  handle(request, broker) {
    const errorCode = broker.fence(request);
    if (errorCode !== ErrorCode.NONE) return { errorCode };
    const { metadata, groups } = broker;
    const { controllerId, liveBrokers, topicStates } = request;
    broker.controllerId = controllerId;
    metadata.setBrokers(liveBrokers.map(({ id }) => id));
    const deleted = new Set(
      topicStates.filter(({ partitionStates }) => partitionStates.some(({ leader }) => leader === DELETING)),
    );
    for (const topic of topicStates) {
      if (deleted.has(topic)) metadata.removeTopic(topic.topicName);
      else metadata.setPartitions(topic.topicName, topic.topicId, topic.partitionStates);
    }
    metadata.updated();
    for (const { topicName } of deleted) groups.onTopicDeleted(topicName);
    return { errorCode };
  },
});
