import { Api, ErrorCode, type AllocateProducerIdsRequest, type AllocateProducerIdsResponse } from '../../../protocol';
import type { Controller } from '../../controller/controller';
import type { Flow } from '../../sim/flow';
import { PRODUCER_ID_BLOCK, type ProducerIdBlockZnode } from '../../zookeeper/paths';
import { PRODUCER_IDS_PER_BLOCK } from '../controller-link';
import { LATER, zooKeeperHandler } from '../handler';

const refusal = (errorCode: number): AllocateProducerIdsResponse => ({
  errorCode,
  producerIdStart: 0,
  producerIdLen: 0,
});

/** AllocateProducerIds (key 67): the controller hands a broker the next block of producer ids. */
export const allocateProducerIds = zooKeeperHandler({
  api: Api.AllocateProducerIds,
  internal: true,
  handle(request, { candidate }, call) {
    candidate.ask(
      (controller) => allocate(controller, request),
      (response) => call.reply(response ?? refusal(ErrorCode.NOT_CONTROLLER)),
    );
    return LATER;
  },
});

function* allocate(
  { context, store }: Controller,
  { brokerId, brokerEpoch }: AllocateProducerIdsRequest,
): Flow<AllocateProducerIdsResponse> {
  if (context.brokers.get(brokerId)?.epoch !== brokerEpoch) return refusal(ErrorCode.STALE_BROKER_EPOCH);
  const [last] = yield* store.read([PRODUCER_ID_BLOCK]);
  const start = last?.data ? Number((last.data as ProducerIdBlockZnode).block_end) + 1 : 0;
  const data: ProducerIdBlockZnode = {
    version: 1,
    broker: brokerId,
    block_start: String(start),
    block_end: String(start + PRODUCER_IDS_PER_BLOCK - 1),
  };
  yield* store.write([{ op: 'setData', path: PRODUCER_ID_BLOCK, data }]);
  return { errorCode: ErrorCode.NONE, producerIdStart: start, producerIdLen: PRODUCER_IDS_PER_BLOCK };
}
