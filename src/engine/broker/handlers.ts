import type { Handler } from './handler';
import { addOffsetsToTxn } from './requests/add-offsets-to-txn';
import { addPartitionsToTxn } from './requests/add-partitions-to-txn';
import { allocateProducerIds } from './requests/allocate-producer-ids';
import { alterConfigs } from './requests/alter-configs';
import { alterPartition } from './requests/alter-partition';
import { alterPartitionReassignments } from './requests/alter-partition-reassignments';
import { apiVersions } from './requests/api-versions';
import { consumerGroupDescribe } from './requests/consumer-group-describe';
import { consumerGroupHeartbeat } from './requests/consumer-group-heartbeat';
import { controlledShutdown } from './requests/controlled-shutdown';
import { createPartitions } from './requests/create-partitions';
import { createTopics } from './requests/create-topics';
import { deleteGroups } from './requests/delete-groups';
import { deleteRecords } from './requests/delete-records';
import { deleteTopics } from './requests/delete-topics';
import { describeCluster } from './requests/describe-cluster';
import { describeConfigs } from './requests/describe-configs';
import { describeGroups } from './requests/describe-groups';
import { describeLogDirs } from './requests/describe-log-dirs';
import { describeProducers } from './requests/describe-producers';
import { describeTransactions } from './requests/describe-transactions';
import { electLeaders } from './requests/elect-leaders';
import { endTxn } from './requests/end-txn';
import { fetch } from './requests/fetch';
import { findCoordinator } from './requests/find-coordinator';
import { heartbeat } from './requests/heartbeat';
import { incrementalAlterConfigs } from './requests/incremental-alter-configs';
import { initProducerId } from './requests/init-producer-id';
import { joinGroup } from './requests/join-group';
import { leaderAndIsr } from './requests/leader-and-isr';
import { leaveGroup } from './requests/leave-group';
import { listGroups } from './requests/list-groups';
import { listOffsets } from './requests/list-offsets';
import { listPartitionReassignments } from './requests/list-partition-reassignments';
import { listTransactions } from './requests/list-transactions';
import { metadata } from './requests/metadata';
import { offsetCommit } from './requests/offset-commit';
import { offsetDelete } from './requests/offset-delete';
import { offsetFetch } from './requests/offset-fetch';
import { offsetForLeaderEpoch } from './requests/offset-for-leader-epoch';
import { produce } from './requests/produce';
import { stopReplica } from './requests/stop-replica';
import { syncGroup } from './requests/sync-group';
import { txnOffsetCommit } from './requests/txn-offset-commit';
import { updateMetadata } from './requests/update-metadata';
import { writeTxnMarkers } from './requests/write-txn-markers';

const served = [
  addOffsetsToTxn,
  addPartitionsToTxn,
  allocateProducerIds,
  alterConfigs,
  alterPartition,
  alterPartitionReassignments,
  controlledShutdown,
  consumerGroupDescribe,
  consumerGroupHeartbeat,
  createPartitions,
  createTopics,
  deleteGroups,
  deleteRecords,
  deleteTopics,
  describeCluster,
  describeConfigs,
  describeGroups,
  describeLogDirs,
  describeProducers,
  describeTransactions,
  electLeaders,
  endTxn,
  fetch,
  findCoordinator,
  heartbeat,
  incrementalAlterConfigs,
  initProducerId,
  joinGroup,
  leaderAndIsr,
  leaveGroup,
  listGroups,
  listOffsets,
  listPartitionReassignments,
  listTransactions,
  metadata,
  offsetCommit,
  offsetDelete,
  offsetFetch,
  offsetForLeaderEpoch,
  produce,
  stopReplica,
  syncGroup,
  txnOffsetCommit,
  updateMetadata,
  writeTxnMarkers,
];
served.push(apiVersions(served));

/** Every request that a broker answers, by API key. */
export const HANDLERS: ReadonlyMap<number, Handler> = new Map(served.map((handler) => [handler.api.key, handler]));

const byName = new Map(served.map((handler) => [handler.api.name, handler]));

export function handlerFor(name: string): Handler {
  const handler = byName.get(name);
  if (!handler) throw new Error(`no broker answers ${name}`);
  return handler;
}
