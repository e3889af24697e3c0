import { Api, ErrorCode } from '../../../protocol';
import { authorizedOperations, defineHandler } from '../handler';

const BROKERS = 1;
const CONTROLLERS = 2;

/** DescribeCluster (key 60): the cluster id, the controller and the live brokers. */
export const describeCluster = defineHandler({
  api: Api.DescribeCluster,
  handle({ endpointType, includeClusterAuthorizedOperations }, { metadata, clusterId }, call) {
    const served = endpointType === BROKERS;
    const [errorCode, errorMessage] = served
      ? [ErrorCode.NONE, null]
      : endpointType === CONTROLLERS
        ? [
            ErrorCode.MISMATCHED_ENDPOINT_TYPE,
            'The request was sent to an endpoint of type BROKER, but we wanted an endpoint of type CONTROLLER',
          ]
        : [ErrorCode.UNSUPPORTED_ENDPOINT_TYPE, `Unsupported endpoint type ${endpointType}`];
    const brokers = served ? metadata.endpoints(metadata.aliveBrokerIds, call) : [];
    return {
      errorCode,
      errorMessage,
      endpointType: BROKERS,
      clusterId: served ? clusterId : '',
      controllerId: served && metadata.isAlive(metadata.controllerId) ? metadata.controllerId : -1,
      brokers: brokers.map(({ nodeId, ...address }) => ({ brokerId: nodeId, ...address })),
      clusterAuthorizedOperations: authorizedOperations('cluster', served && includeClusterAuthorizedOperations),
    };
  },
});
