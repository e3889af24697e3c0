import { Api, ErrorCode, type ControlledShutdownRequest, type ControlledShutdownResponse } from '../../../protocol';
import type { Controller } from '../../controller/controller';
import type { Flow } from '../../sim/flow';
import { LATER, zooKeeperHandler } from '../handler';

const refusal = (errorCode: number): ControlledShutdownResponse => ({ errorCode, remainingPartitions: [] });

/** ControlledShutdown (key 7): a stopping broker asks the controller to move its leaderships first. */
export const controlledShutdown = zooKeeperHandler({
  api: Api.ControlledShutdown,
  internal: true,
  handle(request, { candidate }, call) {
    candidate.ask(
      (controller) => handOver(controller, request),
      (response) => call.reply(response ?? refusal(ErrorCode.STALE_CONTROLLER_EPOCH)),
    );
    return LATER;
  },
});

function* handOver(
  { context, elections, broker }: Controller,
  { brokerId, brokerEpoch }: ControlledShutdownRequest,
): Flow<ControlledShutdownResponse> {
  const registered = context.brokers.get(brokerId);
  if (!registered) return refusal(ErrorCode.BROKER_NOT_AVAILABLE);
  if (brokerEpoch < registered.epoch) return refusal(ErrorCode.STALE_BROKER_EPOCH);
  context.stopping.add(brokerId);
  broker.sim.record({ type: 'controlledShutdown', controller: broker.id, broker: brokerId });
  const remaining = yield* elections.handOver(brokerId);
  return {
    errorCode: ErrorCode.NONE,
    remainingPartitions: remaining.map(({ topic, index }) => ({ topicName: topic.name, partitionIndex: index })),
  };
}
