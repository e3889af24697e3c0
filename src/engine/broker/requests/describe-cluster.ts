import { Api, ErrorCode } from '../../../protocol';
import { authorizedOperations, defineHandler } from '../handler';

const BROKERS = 1;
const CONTROLLERS = 2;

/** DescribeCluster (key 60): the cluster id, the controller and the live brokers; on request the fenced ones too. */
export const describeCluster = defineHandler({
  api: Api.DescribeCluster,
  handle({ endpointType, includeClusterAuthorizedOperations, includeFencedBrokers }, broker, call) {
    const { metadata, clusterId } = broker;
    const served = endpointType === BROKERS;
    const [errorCode, errorMessage] = served
      ? [ErrorCode.NONE, null]
      : endpointType === CONTROLLERS
        ? [
            ErrorCode.MISMATCHED_ENDPOINT_TYPE,
            'The request was sent to an endpoint of type BROKER, but we wanted an endpoint of type CONTROLLER',
          ]
        : [ErrorCode.UNSUPPORTED_ENDPOINT_TYPE, `Unsupported endpoint type ${endpointType}`];
    const ids = [...metadata.aliveBrokerIds, ...(includeFencedBrokers ? metadata.fencedBrokerIds : [])];
    const brokers = served ? ids.sort((a, b) => a - b).map((id) => metadata.describeBroker(id, call)) : [];
    const controllerId = broker.controllerForClients();
    return {
      errorCode,
      errorMessage,
      endpointType: BROKERS,
      clusterId: served ? clusterId : '',
      controllerId: served && metadata.isAlive(controllerId) ? controllerId : -1,
      brokers: brokers.map(({ nodeId, ...address }) => ({
        brokerId: nodeId,
        ...address,
        isFenced: !metadata.isAlive(nodeId),
      })),
      clusterAuthorizedOperations: authorizedOperations('cluster', served && includeClusterAuthorizedOperations),
    };
  },
});
