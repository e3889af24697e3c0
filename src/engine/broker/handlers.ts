import type { Mode } from '../../model/quorum';
import { KRAFT_HANDLERS } from '../kraft/broker/requests';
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

const IN_BOTH_MODES = [
  addOffsetsToTxn,
  addPartitionsToTxn,
  consumerGroupDescribe,
  consumerGroupHeartbeat,
  deleteGroups,
  deleteRecords,
  describeCluster,
  describeConfigs,
  describeGroups,
  describeLogDirs,
  describeProducers,
  describeTransactions,
  endTxn,
  fetch,
  findCoordinator,
  heartbeat,
  initProducerId,
  joinGroup,
  leaveGroup,
  listGroups,
  listOffsets,
  listTransactions,
  metadata,
  offsetCommit,
  offsetDelete,
  offsetFetch,
  offsetForLeaderEpoch,
  produce,
  syncGroup,
  txnOffsetCommit,
  writeTxnMarkers,
];

const ZOOKEEPER_HANDLERS = [
  allocateProducerIds,
  alterConfigs,
  alterPartition,
  alterPartitionReassignments,
  controlledShutdown,
  createPartitions,
  createTopics,
  deleteTopics,
  electLeaders,
  incrementalAlterConfigs,
  leaderAndIsr,
  listPartitionReassignments,
  stopReplica,
  updateMetadata,
];

export type ServedHandler = Handler & { minVersion: number; maxVersion: number };

function tableOf(mode: Mode, own: readonly Handler[]): Map<number | string, ServedHandler> {
  const handlers = [...IN_BOTH_MODES, ...own];
  const table = new Map<number | string, ServedHandler>();
  for (const handler of [...handlers, apiVersions(mode, handlers)]) {
    const { min: minVersion, max: maxVersion } = handler.versions(mode);
    const served = { ...handler, minVersion, maxVersion };
    table.set(handler.api.key, served).set(handler.api.name, served);
  }
  return table;
}

const TABLES = { zookeeper: tableOf('zookeeper', ZOOKEEPER_HANDLERS), kraft: tableOf('kraft', KRAFT_HANDLERS) };

/** Every request that a broker answers in that mode. */
export const handlersIn = (mode: Mode): ServedHandler[] => [...new Set(TABLES[mode].values())];

export const handlerByKey = (mode: Mode, apiKey: number): ServedHandler | undefined => TABLES[mode].get(apiKey);

export function handlerFor(mode: Mode, name: string): Handler {
  const handler = TABLES[mode].get(name);
  if (!handler) throw new Error(`no broker answers ${name}`);
  return handler;
}
