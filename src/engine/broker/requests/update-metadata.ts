import { Api, ErrorCode } from '../../../protocol';
import { defineHandler } from '../handler';

/** UpdateMetadata (key 6): the controller refreshes the cache from which a broker answers clients. */
export const updateMetadata = defineHandler({
  api: Api.UpdateMetadata,
  internal: true,
  handle(request, broker) {
    const errorCode = broker.fence(request);
    if (errorCode !== ErrorCode.NONE) return { errorCode };
    for (const topic of broker.metadata.update(request)) broker.groups.onTopicDeleted(topic);
    return { errorCode };
  },
});
