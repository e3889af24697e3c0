import type {
  MetadataResponseBroker,
  MetadataResponsePartition,
  UpdateMetadataRequest,
  UpdateMetadataRequestUpdateMetadataPartitionState,
} from '../../protocol';
import { DELETING } from '../controller/leadership';
import type { Call } from '../sim/call';
import type { Address } from '../sim/connection';
import { until, type Flow } from '../sim/flow';
import type { Process } from '../sim/process';
import { Waiters } from '../sim/waiters';

export type CachedPartition = UpdateMetadataRequestUpdateMetadataPartitionState;

export interface CachedTopic {
  readonly name: string;
  readonly id: string;
  readonly partitions: Map<number, CachedPartition>;
  /** Its partitions as the last Metadata response had them, for as long as nothing has changed. */
  described?: readonly MetadataResponsePartition[];
}

/** What a broker has been told of the cluster by UpdateMetadata. It is stale for as long as no controller reaches it. */
export class MetadataCache {
  controllerId = -1;
  readonly topics = new Map<string, CachedTopic>();
  readonly topicsById = new Map<string, CachedTopic>();
  private brokers = new Map<number, Address>();
  private readonly waiters: Waiters;

  constructor(process: Process) {
    this.waiters = new Waiters(process);
  }

  get aliveBrokerIds(): number[] {
    return [...this.brokers.keys()].sort((a, b) => a - b);
  }

  isAlive(brokerId: number): boolean {
    return this.brokers.has(brokerId);
  }

  partition(topic: string, index: number): CachedPartition | undefined {
    return this.topics.get(topic)?.partitions.get(index);
  }

  /** A live broker, at the address that the caller can reach. */
  endpoint(brokerId: number, { connection }: Call): MetadataResponseBroker | undefined {
    const registered = this.brokers.get(brokerId);
    if (!registered) return undefined;
    const { host, port } = connection.options.real?.addressOf(brokerId) ?? registered;
    return { nodeId: brokerId, host, port, rack: null };
  }

  endpoints(brokerIds: Iterable<number>, call: Call): MetadataResponseBroker[] {
    return [...new Set(brokerIds)].flatMap((id) => this.endpoint(id, call) ?? []);
  }

  /** Waits for updates until the condition holds, and gives whether it did in time. */
  until(isReady: () => boolean, timeoutMs: number): Flow<boolean> {
    return until((resume) => this.waiters.add(isReady, timeoutMs, resume));
  }

  /** Gives the topics that are gone. */
  update({ controllerId, liveBrokers, topicStates }: UpdateMetadataRequest): string[] {
    this.controllerId = controllerId;
    this.brokers = new Map(liveBrokers.flatMap(({ id, endpoints }) => endpoints.map((address) => [id, address])));
    for (const topic of this.topics.values()) topic.described = undefined;
    const deleted: string[] = [];
    for (const { topicName: name, topicId: id, partitionStates } of topicStates) {
      const known = this.topics.get(name);
      const isDeleted = partitionStates.some(({ leader }) => leader === DELETING);
      if (known && (isDeleted || known.id !== id)) {
        this.topics.delete(name);
        this.topicsById.delete(known.id);
      }
      if (isDeleted) {
        deleted.push(name);
        continue;
      }
      const topic = this.topics.get(name) ?? { name, id, partitions: new Map<number, CachedPartition>() };
      this.topics.set(name, topic);
      this.topicsById.set(id, topic);
      for (const state of partitionStates) topic.partitions.set(state.partitionIndex, state);
    }
    this.waiters.check();
    return deleted;
  }
}
