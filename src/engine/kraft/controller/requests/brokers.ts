// What brokers and controllers ask for themselves.
import { Api, ErrorCode } from '../../../../protocol';
import { PRODUCER_IDS_PER_BLOCK } from '../../../broker/controller-link';
import { Control } from '../../messages';
import { controllerRequest } from '../request';

export const brokerRegistration = controllerRequest({
  api: Control.BrokerRegistration,
  handle(request, { sessions }) {
    const brokerEpoch = sessions.register(request);
    const errorCode = brokerEpoch === undefined ? ErrorCode.DUPLICATE_BROKER_REGISTRATION : ErrorCode.NONE;
    return { errorCode, brokerEpoch: brokerEpoch ?? -1 };
  },
});

export const brokerHeartbeat = controllerRequest({
  api: Control.BrokerHeartbeat,
  handle: (request, { sessions }) => sessions.heartbeat(request),
});

export const controllerRegistration = controllerRequest({
  api: Control.ControllerRegistration,
  handle(fields, controller) {
    controller.write([{ type: 'RegisterControllerRecord', fields }]);
    return { errorCode: ErrorCode.NONE };
  },
});

export const allocateProducerIds = controllerRequest({
  api: Api.AllocateProducerIds,
  handle(request, controller) {
    if (!controller.sessions.isCurrent(request))
      return { errorCode: ErrorCode.STALE_BROKER_EPOCH, producerIdStart: 0, producerIdLen: 0 };
    const producerIdStart = controller.image.nextProducerId;
    const nextProducerId = producerIdStart + PRODUCER_IDS_PER_BLOCK;
    controller.write([{ type: 'ProducerIdsRecord', fields: { ...request, nextProducerId } }]);
    return { errorCode: ErrorCode.NONE, producerIdStart, producerIdLen: PRODUCER_IDS_PER_BLOCK };
  },
});
