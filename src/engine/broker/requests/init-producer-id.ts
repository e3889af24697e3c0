import { Api, ErrorCode, type InitProducerIdResponse } from '../../../protocol';
import type { Flow } from '../../sim/flow';
import { fencedAs } from '../../transaction/coordinator';
import { defineHandler } from '../handler';

const refusal = (errorCode: number): InitProducerIdResponse => ({ errorCode, producerId: -1, producerEpoch: -1 });

/**
 * InitProducerId (key 22). Without a transactional id it is always a fresh id, so a restarted producer is not
 * deduplicated. With one it is the same id in a new epoch, which fences the producer before.
 */
export const initProducerId = defineHandler({
  api: Api.InitProducerId,
  *handle(request, { controllerLink, transactions }, { version }): Flow<InitProducerIdResponse> {
    if ((request.producerId === -1) !== (request.producerEpoch === -1)) return refusal(ErrorCode.INVALID_REQUEST);
    if (request.transactionalId !== null) {
      const outcome = yield* transactions.initProducer(request.transactionalId, request);
      return typeof outcome === 'number'
        ? refusal(fencedAs(outcome, version >= 4))
        : { errorCode: ErrorCode.NONE, ...outcome };
    }
    const producerId = controllerLink.nextProducerId();
    if (producerId === undefined) return refusal(ErrorCode.COORDINATOR_LOAD_IN_PROGRESS);
    return { errorCode: ErrorCode.NONE, producerId, producerEpoch: 0 };
  },
});
