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

/** Those that a broker passes on unread. */
export const FORWARDED: readonly ForwardedRequest[] = [
  alterPartitionReassignments,
  createPartitions,
  createTopics,
  deleteTopics,
  describeQuorum,
  electLeaders,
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
