import { partitionName } from '../../model/names';
import { stateMap, type BrokerState, type ClusterState, type PartitionState, type TopicState } from '../../model/state';

import type { Disk } from '../log/disk';
import type { Log } from '../log/log';
import type { Nodes } from '../nodes';
import type { Znode } from '../zookeeper/tree';

import { groupState } from './groups';
import { isRefused, quorumState } from './quorum';
import { pageCacheState } from './storage';
import { transactionStates } from './transactions';

export function clusterState(nodes: Nodes): ClusterState {
  const { sim, clients, znodes: tree } = nodes;

  const znodes = [...tree.znodes.values()].filter(({ path }) => path !== '/');

  return {
    timeMs: sim.nowMs,
    mode: nodes.mode,
    controller: nodes.controllerId ?? null,
    quorum: quorumState(nodes),
    config: stateMap(Object.entries(nodes.config)),
    nodes: nodeStates(nodes),
    brokers: stateMap([...nodes.disks].map(([id, disk]) => [id, brokerState(nodes, id, disk)])),
    topics: stateMap(nodes.topics.map((topic) => [topic, topicState(nodes, topic)])),
    groups: stateMap([...nodes.groupWatch.groups].map(([id, watched]) => [id, groupState(nodes, watched)])),
    transactions: transactionStates(nodes),
    consumers: clients.consumerStates(),
    producers: clients.producerStates(),
    znodes: stateMap(znodes.map(({ path, data }) => [path, data])),
    znodeStats: stateMap(znodes.map((znode) => [znode.path, znodeStat(nodes, znode)])),
    ledger: nodes.ledger.state(),
  };
}

export function znodeStat({ znodes }: Nodes, { version, sessionId }: Znode): ClusterState['znodeStats'][string] {
  return { version, ephemeralOwner: znodes.sessions.get(sessionId ?? -1)?.node ?? null };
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

function brokerState(nodes: Nodes, id: number, disk: Disk): BrokerState {
  const { brokers, stored, awaitingExpiry } = nodes;
  const up = brokers.get(id)?.process !== undefined;
  return {
    up,
    ...stored.registration(id),
    error: isRefused(nodes, id) ? 'DUPLICATE_BROKER_REGISTRATION' : !up && disk.startAborted ? 'NODE_EXISTS' : null,
    awaitingExpiry: !up && awaitingExpiry.has(id),
    pageCache: pageCacheState(disk),
  };
}

export function topicState(nodes: Nodes, topic: string): TopicState {
  const { config, markedForDeletion } = nodes.stored.topic(topic);
  return {
    partitions: nodes.replicasOf(topic).map((replicas, index) => partitionState(nodes, topic, index, replicas)),
    config: stateMap(Object.entries(config)),
    markedForDeletion,
  };
}

function partitionState(nodes: Nodes, topic: string, index: number, replicas: readonly number[]): PartitionState {
  const { leader, ...stored } = nodes.stored.partition(topic, index);
  const log = nodes.leadingLog(topic, index);
  const name = partitionName(topic, index);

  const first = nodes.startOffsets.get(topic) ?? 0;
  return {
    leader,
    replicas,
    ...stored,
    ...logFigures(log, first),
    replicaEndOffsets: stateMap(replicas.map((id) => [id, nodes.disks.get(id)?.logs.get(name)?.endOffset ?? first])),
  };
}
