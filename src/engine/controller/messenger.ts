import { Api, ErrorCode, type UpdateMetadataRequestUpdateMetadataPartitionState } from '../../protocol';
import { getOrCreate, groupBy } from '../collections';
import type { Process } from '../sim/process';
import { BrokerChannel } from './channel';
import type { ControllerContext, PartitionInfo, StoredLeadership } from './context';
import { DELETING } from './leadership';

type Led = PartitionInfo & { state: StoredLeadership };
const hasState = (partition: PartitionInfo): partition is Led => partition.state !== undefined;

function byTopic<P extends PartitionInfo, T>(
  partitions: readonly P[],
  describe: (partition: P) => T,
): { topicName: string; topicId: string; partitionStates: T[] }[] {
  return [...groupBy(partitions, ({ topic }) => topic)].map(([{ name, id }, members]) => ({
    topicName: name,
    topicId: id,
    partitionStates: members.map(describe),
  }));
}

/** Words the controller's decisions as LeaderAndIsr, UpdateMetadata and StopReplica, for the registered brokers. */
export class Messenger {
  private readonly channels = new Map<number, BrokerChannel>();

  constructor(
    private readonly process: Process,
    private readonly context: ControllerContext,
    private readonly sender: { controllerId: number; controllerEpoch: number; isKRaftController: false },
    private readonly timeoutMs: number,
  ) {}

  /** Tells the replicas their roles, then every broker the new metadata. */
  announce(partitions: readonly PartitionInfo[], isRecipient: (brokerId: number) => boolean, isNew = false): void {
    const led = partitions.filter(hasState);
    const byBroker = new Map<number, Led[]>();
    for (const partition of led) {
      for (const id of partition.replicas.filter(isRecipient)) getOrCreate(byBroker, id, () => []).push(partition);
    }
    for (const [brokerId, hosted] of byBroker) this.leaderAndIsr(brokerId, hosted, isNew);
    if (led.length > 0) this.updateMetadata(led);
  }

  /** Without partitions, it only says which brokers are alive. */
  updateMetadata(
    partitions: readonly PartitionInfo[],
    brokerIds: Iterable<number> = this.context.brokers.keys(),
  ): void {
    const topicStates = byTopic(partitions.filter(hasState), (partition) => this.metadataOf(partition));
    const liveBrokers = [...this.context.brokers].map(([id, { host, port }]) => ({
      id,
      v0Host: '',
      v0Port: 0,
      endpoints: [{ host, port, listener: 'PLAINTEXT', securityProtocol: 0 }],
      rack: null,
    }));
    for (const brokerId of brokerIds) {
      const request = { ...this.head(brokerId), ungroupedPartitionStates: [], topicStates, liveBrokers };
      this.channel(brokerId)?.send(Api.UpdateMetadata, request);
    }
  }

  stopReplicas(brokerId: number, partitions: readonly PartitionInfo[]): void {
    this.stopReplica(brokerId, partitions, false);
  }

  deleteReplicas(brokerId: number, partitions: readonly PartitionInfo[], onDeleted?: () => void): void {
    this.stopReplica(brokerId, partitions, true, onDeleted);
  }

  /** Drops whatever the broker has not yet been told. */
  forget(brokerId: number): void {
    this.channels.get(brokerId)?.close();
    this.channels.delete(brokerId);
  }

  close(): void {
    for (const brokerId of [...this.channels.keys()]) this.forget(brokerId);
  }

  private leaderAndIsr(brokerId: number, partitions: readonly Led[], isNew: boolean): void {
    const leaders = new Set(partitions.map(({ state }) => state.leader));
    this.channel(brokerId)?.send(Api.LeaderAndIsr, {
      ...this.head(brokerId),
      type: 0,
      ungroupedPartitionStates: [],
      topicStates: byTopic(partitions, ({ topic, index, replicas, adding, removing, state }) => ({
        topicName: topic.name,
        partitionIndex: index,
        controllerEpoch: state.controllerEpoch,
        leader: state.leader,
        leaderEpoch: state.leaderEpoch,
        isr: state.isr,
        partitionEpoch: state.partitionEpoch,
        replicas,
        addingReplicas: adding,
        removingReplicas: removing,
        isNew,
        leaderRecoveryState: state.recovering ? 1 : 0,
      })),
      liveLeaders: [...this.context.brokers]
        .filter(([id]) => leaders.has(id))
        .map(([id, { host, port }]) => ({ brokerId: id, hostName: host, port })),
    });
  }

  private stopReplica(
    brokerId: number,
    partitions: readonly PartitionInfo[],
    deletePartition: boolean,
    onDone?: () => void,
  ): void {
    if (partitions.length === 0) return;
    const topicStates = byTopic(partitions, ({ topic, index, state }) => ({
      partitionIndex: index,
      leaderEpoch: topic.undeleted ? DELETING : (state?.leaderEpoch ?? -1),
      deletePartition,
    }));
    const request = {
      ...this.head(brokerId),
      deletePartitions: false,
      ungroupedPartitions: [],
      topics: [],
      topicStates,
    };
    this.channel(brokerId)?.send(Api.StopReplica, request, ({ errorCode }) => {
      if (errorCode === ErrorCode.NONE) onDone?.();
    });
  }

  private metadataOf({ topic, index, replicas, state }: Led): UpdateMetadataRequestUpdateMetadataPartitionState {
    return {
      topicName: topic.name,
      partitionIndex: index,
      controllerEpoch: state.controllerEpoch,
      leader: topic.undeleted ? DELETING : state.leader,
      leaderEpoch: state.leaderEpoch,
      isr: state.isr,
      zkVersion: state.partitionEpoch,
      replicas,
      offlineReplicas: replicas.filter((id) => !this.context.isLive(id)),
    };
  }

  private head(brokerId: number): typeof this.sender & { brokerEpoch: number } {
    return { ...this.sender, brokerEpoch: this.context.brokers.get(brokerId)?.epoch ?? -1 };
  }

  private channel(brokerId: number): BrokerChannel | undefined {
    if (!this.context.brokers.has(brokerId)) return undefined;
    return getOrCreate(this.channels, brokerId, () => new BrokerChannel(this.process, brokerId, this.timeoutMs));
  }
}
