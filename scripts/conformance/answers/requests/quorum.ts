// Looking at the KRaft quorum, and at the brokers that it has registered.
import { controllerIds, METADATA_TOPIC } from '../../../../src/model/quorum';
import { Api, ErrorCode, type DescribeQuorumRequest, type DescribeQuorumResponse } from '../../../../src/protocol';
import type { Driver } from '../driver';
import { CONTROLLER } from './topics';

const CONTROLLERS = controllerIds(3);

export const quorumRequest = (topicName = METADATA_TOPIC, partitionIndex = 0): DescribeQuorumRequest => ({
  topics: [{ topicName, partitions: [{ partitionIndex }] }],
});

export interface Quorum {
  active: number;
  standbys: [number, number];
  epoch: number;
}

/** Waits for an answer of an active controller, other than that one. Chance decides which it is. */
export async function untilActive(t: Driver, otherThan?: number): Promise<Quorum> {
  let quorum: Quorum | undefined;
  await t.until('a controller is active', async () => {
    const pending = t.connect(CONTROLLER).send(Api.DescribeQuorum, quorumRequest());
    await pending.settle(3000);
    const found = typeof pending.outcome === 'object' ? pending.outcome.topics[0]?.partitions[0] : undefined;
    const active = CONTROLLERS.find((id) => id === found?.leaderId);
    if (found?.errorCode !== ErrorCode.NONE || active === undefined || active === otherThan) return false;
    const standbys = CONTROLLERS.filter((id) => id !== active) as [number, number];
    quorum = { active, standbys, epoch: found.leaderEpoch };
    return true;
  });
  return quorum as Quorum;
}

/** Records the quorum without its offsets and times, which depend on how long it has run. */
export async function showQuorum(t: Driver, version?: number): Promise<void> {
  const pending = t.on(CONTROLLER).send(Api.DescribeQuorum, quorumRequest(), version);
  const response = await pending.quietly();
  type Replicas = DescribeQuorumResponse['topics'][number]['partitions'][number]['observers'];
  const timeless = (replicas: Replicas): Replicas =>
    replicas.map((replica) => ({
      ...replica,
      logEndOffset: Math.sign(replica.logEndOffset),
      lastFetchTimestamp: Math.sign(replica.lastFetchTimestamp),
      lastCaughtUpTimestamp: Math.sign(replica.lastCaughtUpTimestamp),
    }));
  const topics = response.topics.map((topic) => ({
    ...topic,
    partitions: topic.partitions.map((partition) => ({
      ...partition,
      highWatermark: Math.sign(partition.highWatermark),
      currentVoters: timeless(partition.currentVoters),
      observers: timeless(partition.observers),
    })),
  }));
  // The lab's controllers have no socket, so their address is only a name.
  const nodes = response.nodes.map((node) => ({
    ...node,
    listeners: node.listeners.map((listener) => ({ ...listener, host: listener.host && '<host>' })),
  }));
  pending.record({ ...response, topics, nodes });
}

export async function showBrokers(t: Driver, brokerId = CONTROLLER): Promise<void> {
  await t.on(brokerId).ask(Api.DescribeCluster, { includeFencedBrokers: true }, 2);
}
