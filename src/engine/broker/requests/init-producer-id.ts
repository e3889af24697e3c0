import { Api, ErrorCode, type InitProducerIdResponse } from '../../../protocol';
import { defineHandler } from '../handler';

const refusal = (errorCode: number): InitProducerIdResponse => ({ errorCode, producerId: -1, producerEpoch: -1 });

/** InitProducerId (key 22), for idempotence: always a fresh id, so a restarted producer is not deduplicated. */
export const initProducerId = defineHandler({
  api: Api.InitProducerId,
  handle(request, { controllerLink }) {
    const halfGiven = (request.producerId === -1) !== (request.producerEpoch === -1);
    if (request.transactionalId !== null || halfGiven) return refusal(ErrorCode.INVALID_REQUEST);
    const producerId = controllerLink.nextProducerId();
    if (producerId === undefined) return refusal(ErrorCode.COORDINATOR_LOAD_IN_PROGRESS);
    return { errorCode: ErrorCode.NONE, producerId, producerEpoch: 0 };
  },
});
