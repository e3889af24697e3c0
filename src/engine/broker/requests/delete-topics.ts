import {
  Api,
  ErrorCode,
  ZERO_UUID,
  type DeleteTopicsResponse,
  type DeleteTopicsResponseDeletableTopicResult as Result,
} from '../../../protocol';
import type { Flow } from '../../sim/flow';
import { deleteMarkerPath } from '../../zookeeper/paths';
import { zooKeeperHandler } from '../handler';

/** DeleteTopics (key 20): leaves a marker for the controller. It answers once the topics are hidden, not once they are gone. */
export const deleteTopics = zooKeeperHandler({
  api: Api.DeleteTopics,
  *handle(request, { candidate, config, metadata, zooKeeper }, { version }): Flow<DeleteTopicsResponse> {
    const asked = version >= 6 ? request.topics : request.topicNames.map((name) => ({ name, topicId: ZERO_UUID }));
    const refuseAll = (errorCode: number): DeleteTopicsResponse => ({
      responses: asked.map((topic) => ({ ...topic, errorCode, errorMessage: null })),
    });
    if (!candidate.controller) return refuseAll(ErrorCode.NOT_CONTROLLER);
    if (!config.settings['delete.topic.enable'])
      return refuseAll(version < 3 ? ErrorCode.INVALID_REQUEST : ErrorCode.TOPIC_DELETION_DISABLED);
    if (asked.some(({ name, topicId }) => name !== null && topicId !== ZERO_UUID))
      return refuseAll(ErrorCode.INVALID_REQUEST);

    const responses = asked.map(({ name, topicId }): Result => {
      const topic = name === null ? metadata.topicsById.get(topicId) : metadata.topics.get(name);
      const unknown = name === null ? ErrorCode.UNKNOWN_TOPIC_ID : ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
      return { name: topic?.name ?? name, topicId, errorCode: topic ? ErrorCode.NONE : unknown, errorMessage: null };
    });
    const doomed = responses.filter(({ errorCode }) => errorCode === ErrorCode.NONE);
    const isHidden = ({ name }: Result): boolean => !metadata.topics.has(name ?? '');
    yield* zooKeeper.run(doomed.map(({ name }) => ({ op: 'create', path: deleteMarkerPath(name ?? '') })));
    if (request.timeoutMs > 0) yield* metadata.until(() => doomed.every(isHidden), request.timeoutMs);
    for (const result of doomed)
      if (request.timeoutMs <= 0 || !isHidden(result)) result.errorCode = ErrorCode.REQUEST_TIMED_OUT;
    return { responses };
  },
});
