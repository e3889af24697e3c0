import { partitionName } from '../../model/names';
import { stateMap, type BrokerState, type ClusterState, type PartitionState, type TopicState } from '../../model/state';
import { topicEntity } from '../broker/config';
import type { Disk } from '../log/disk';
import type { Log } from '../log/log';
import type { Nodes } from '../nodes';
import {
  brokerPath,
  configPath,
  deleteMarkerPath,
  topicPath,
  type ConfigZnode,
  type TopicZnode,
} from '../zookeeper/paths';
import { groupState } from './groups';
import { pageCacheState } from './storage';
import { transactionStates } from './transactions';

export function clusterState(nodes: Nodes): ClusterState {
  const { sim, clients, znodes: tree } = nodes;

  const znodes = [...tree.znodes.values()].filter(({ path }) => path !== '/');
  const ownerOf = (sessionId: number | null): string | null => tree.sessions.get(sessionId ?? -1)?.node ?? null;
  return {
    timeMs: sim.nowMs,
    controller: nodes.controllerId ?? null,
    config: stateMap(Object.entries(nodes.config)),
    nodes: nodeStates(nodes),
    brokers: stateMap([...nodes.disks].map(([id, disk]) => [id, brokerState(nodes, id, disk)])),
    topics: stateMap(nodes.topics.map((topic) => [topic, topicState(nodes, topic)])),
    groups: stateMap([...nodes.groupWatch.groups].map(([id, watched]) => [id, groupState(nodes, watched)])),
    transactions: transactionStates(nodes),
    consumers: clients.consumerStates(),
    producers: clients.producerStates(),
    znodes: stateMap(znodes.map(({ path, data }) => [path, data])),
    znodeStats: stateMap(
      znodes.map(({ path, version, sessionId }) => [path, { version, ephemeralOwner: ownerOf(sessionId) }]),
    ),
    ledger: nodes.ledger.state(),
  };
}

export function nodeStates({ sim: { network } }: Nodes): ClusterState['nodes'] {
  return stateMap(
    [...network.hosts].map(([name, { kind, status, software }]) => [
      name,
      { kind, status, ...network.troubledPeers(name), software },
    ]),
  );
}

type LogFigures = Pick<
  PartitionState,
  `log${'Start' | 'End'}Offset` | 'lastStableOffset' | 'highWatermark' | 'segments' | 'storedRecords'
>;

/** What a partition's state takes from its leading log. Without one, every offset is `first`. */
export function logFigures(log: Log | undefined, first = 0): LogFigures {
  return {
    logStartOffset: log?.startOffset ?? first,
    lastStableOffset: log?.lastStableOffset ?? first,
    highWatermark: log?.highWatermark ?? first,
    logEndOffset: log?.endOffset ?? first,
    segments: log?.segments.map(({ baseOffset }) => baseOffset) ?? [],
    storedRecords: log?.segments.reduce((sum, { recordCount }) => sum + recordCount, 0) ?? 0,
  };
}

function brokerState({ brokers, znodes, awaitingExpiry }: Nodes, id: number, disk: Disk): BrokerState {
  const up = brokers.get(id)?.process !== undefined;
  return {
    up,
    registered: znodes.data(brokerPath(id)) !== undefined,
    error: !up && disk.startAborted ? 'NODE_EXISTS' : null,
    awaitingExpiry: !up && awaitingExpiry.has(id),
    pageCache: pageCacheState(disk),
  };
}

function topicState(nodes: Nodes, topic: string): TopicState {
  const { config = {} } = (nodes.znodes.data(configPath(topicEntity(topic))) ?? {}) as Partial<ConfigZnode>;
  return {
    partitions: nodes.replicasOf(topic).map((replicas, index) => partitionState(nodes, topic, index, replicas)),
    config: stateMap(Object.entries(config)),
    markedForDeletion: nodes.znodes.data(deleteMarkerPath(topic)) !== undefined,
  };
}

function partitionState(nodes: Nodes, topic: string, index: number, replicas: readonly number[]): PartitionState {
  const { leader = -1, isr = [], leader_epoch: leaderEpoch = -1 } = nodes.leadership(topic, index) ?? {};
  const log = nodes.leadingLog(topic, index);
  const name = partitionName(topic, index);
  const znode = nodes.znodes.data(topicPath(topic)) as TopicZnode;
  const first = nodes.startOffsets.get(topic) ?? 0;
  return {
    leader,
    replicas,
    addingReplicas: znode.adding_replicas[index] ?? [],
    removingReplicas: znode.removing_replicas[index] ?? [],
    isr,
    leaderEpoch,
    ...logFigures(log, first),
    replicaEndOffsets: stateMap(replicas.map((id) => [id, nodes.disks.get(id)?.logs.get(name)?.endOffset ?? first])),
  };
}
