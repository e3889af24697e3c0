import { ErrorCode } from '../../../../protocol';
import { KafkaError } from '../../../kafka-error';
import type { ControllerRequest, ForwardedRequest } from '../request';
import { alterPartition } from './alter-partition';
import { allocateProducerIds, brokerHeartbeat, brokerRegistration, controllerRegistration } from './brokers';
import { alterConfigs, incrementalAlterConfigs } from './configs';
import { createPartitions } from './create-partitions';
import { createTopics } from './create-topics';
import { deleteTopics } from './delete-topics';
import { describeQuorum } from './describe-quorum';
import { electLeaders } from './elect-leaders';
import { alterPartitionReassignments, listPartitionReassignments } from './reassignments';

/** The controller drops a request whose time has run out before its turn. With a timeout of 0, that is every one. */
function withDeadline<Request extends { timeoutMs: number }, Response extends object>(
  definition: ForwardedRequest<Request, Response>,
): ForwardedRequest<Request, Response> {
  return {
    ...definition,
    handle: (request, controller, version) =>
      request.timeoutMs > 0
        ? definition.handle(request, controller, version)
        : definition.refuse(request, new KafkaError(ErrorCode.REQUEST_TIMED_OUT)),
  };
}

/** Those that a broker passes on unread. */
export const FORWARDED: readonly ForwardedRequest[] = [
  withDeadline(alterPartitionReassignments),
  withDeadline(createPartitions),
  withDeadline(createTopics),
  withDeadline(deleteTopics),
  describeQuorum,
  withDeadline(electLeaders),
  listPartitionReassignments,
];

const served: readonly ControllerRequest[] = [
  ...FORWARDED,
  allocateProducerIds,
  alterConfigs,
  alterPartition,
  brokerHeartbeat,
  brokerRegistration,
  controllerRegistration,
  incrementalAlterConfigs,
];

/** Every request that the active controller answers, by name. */
export const CONTROLLER_REQUESTS: ReadonlyMap<string, ControllerRequest> = new Map(
  served.map((request) => [request.api.name, request]),
);
