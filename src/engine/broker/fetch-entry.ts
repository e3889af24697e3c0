import { ErrorCode, type FetchRequestFetchPartition, type FetchResponsePartitionData } from '../../protocol';
import { totalLength } from '../../protocol/bytes';
import type { Broker } from './broker';
import type { FetchSession } from './fetch-session';
import type { Follower } from './follower';
import type { Partition, PartitionChange, PartitionWatcher } from './partition';

const NO_RECORDS: readonly Uint8Array[] = [];

export interface ReadTerms {
  /** −1 for a consumer. */
  replicaId: number;
  /** A follower's broker epoch. */
  replicaEpoch: number;
  version: number;
  readCommitted: boolean;
}

/** One partition of a fetch session: what the client last asked, and what it was last told. */
export class FetchEntry implements PartitionWatcher {
  private toldHighWatermark = -1;
  private toldStartOffset = -1;
  private partition: Partition | undefined;
  private follower: Follower | undefined;
  private readCommitted = false;
  private visibleEnd = 0;
  /** Whether the metadata lacked it when the request arrived. Kafka answers those apart, after the others. */
  unknown = false;

  constructor(
    private readonly session: FetchSession,
    /** Empty from version 13 on, which names topics by id. */
    readonly topic: string,
    readonly topicId: string,
    public asked: FetchRequestFetchPartition,
  ) {}

  /** `arriving` is true once for each request, when a follower's progress is noted. */
  read(
    broker: Broker,
    terms: ReadTerms,
    maxBytes: number,
    atLeastOne: boolean,
    arriving: boolean,
  ): FetchResponsePartitionData {
    const { partition: index, fetchOffset, currentLeaderEpoch, lastFetchedEpoch, partitionMaxBytes } = this.asked;
    const { replicaId, version } = terms;
    const topic = version >= 13 ? broker.metadata.topicsById.get(this.topicId)?.name : this.topic;
    if (arriving) this.unknown = topic === undefined || !broker.metadata.partition(topic, index);
    if (topic === undefined) return this.failure(ErrorCode.UNKNOWN_TOPIC_ID);
    // From version 11 on, a consumer may read from a follower.
    const partition = broker.replicas.resolve(topic, index, currentLeaderEpoch, replicaId >= 0 || version < 11);
    if (typeof partition === 'number') {
      const moved = partition === ErrorCode.NOT_LEADER_OR_FOLLOWER || partition === ErrorCode.FENCED_LEADER_EPOCH;
      return this.failure(partition, moved && version >= 16 ? broker.replicas.currentLeader(topic, index) : undefined);
    }
    this.watch(partition);
    this.follower = replicaId < 0 ? undefined : partition.followers.find(({ id }) => id === replicaId);
    if (replicaId >= 0 && !this.follower) {
      return this.failure(currentLeaderEpoch < 0 ? ErrorCode.NOT_LEADER_OR_FOLLOWER : ErrorCode.UNKNOWN_LEADER_EPOCH);
    }

    const { log } = partition;
    const data: FetchResponsePartitionData = {
      partitionIndex: index,
      errorCode: ErrorCode.NONE,
      highWatermark: log.highWatermark,
      lastStableOffset: log.lastStableOffset,
      logStartOffset: log.startOffset,
      abortedTransactions: terms.readCommitted ? [] : null,
      preferredReadReplica: -1,
      records: NO_RECORDS,
    };
    if (fetchOffset < log.startOffset) return this.failure(ErrorCode.OFFSET_OUT_OF_RANGE);
    if (lastFetchedEpoch >= 0) {
      const end = log.epochs.endOf(lastFetchedEpoch, log);
      if (!end) return this.failure(ErrorCode.OFFSET_OUT_OF_RANGE);
      if (end.epoch < lastFetchedEpoch || end.endOffset < fetchOffset) return { ...data, divergingEpoch: end };
    }
    if (fetchOffset > log.endOffset) return this.failure(ErrorCode.OFFSET_OUT_OF_RANGE);

    this.readCommitted = terms.readCommitted;
    const visibleEnd = this.follower ? log.endOffset : terms.readCommitted ? data.lastStableOffset : log.highWatermark;
    this.visibleEnd = visibleEnd;
    const records =
      fetchOffset < visibleEnd
        ? log.read(fetchOffset, visibleEnd, Math.min(maxBytes, partitionMaxBytes), atLeastOne)
        : NO_RECORDS;
    data.records = records;
    // Aborted records are sent like any others. This list is what lets the client drop them.
    if (terms.readCommitted && records.length > 0) {
      const aborted = log.abortedFor(fetchOffset, totalLength(records));
      data.abortedTransactions = aborted.map(({ producerId, firstOffset }) => ({ producerId, firstOffset }));
    }
    if (this.follower && arriving) {
      this.follower.brokerEpoch = terms.replicaEpoch;
      partition.onFollowerFetch(this.follower, fetchOffset, this.asked.logStartOffset);
    }
    return data;
  }

  /** After a read: whether it came from a segment that no wait can add to. */
  get readOlderSegment(): boolean {
    const log = this.partition?.log;
    const { fetchOffset } = this.asked;
    return fetchOffset < this.visibleEnd && log?.segmentFor(fetchOffset) !== log?.segmentFor(this.visibleEnd);
  }

  /** Whether an incremental response must include this. */
  isNews(data: FetchResponsePartitionData): boolean {
    const moved = data.highWatermark !== this.toldHighWatermark || data.logStartOffset !== this.toldStartOffset;
    return moved || isUrgent(data) || data.records?.[0] !== undefined;
  }

  told(data: FetchResponsePartitionData, node: string): void {
    if (data.records?.[0]) this.partition?.log.send(node, this.asked.fetchOffset, totalLength(data.records));
    this.toldHighWatermark = data.highWatermark;
    this.toldStartOffset = data.logStartOffset;
  }

  /** After a read that gave `data`: whether further fetches can pass this entry by until the partition changes. */
  isSettled(data: FetchResponsePartitionData): boolean {
    const { partition, follower } = this;
    if (!partition || isUrgent(data)) return false;
    const { log } = partition;
    if (log.highWatermark !== this.toldHighWatermark || log.startOffset !== this.toldStartOffset) return false;
    if (!follower) return this.asked.fetchOffset >= (this.readCommitted ? log.lastStableOffset : log.highWatermark);
    return this.asked.fetchOffset === log.endOffset && partition.isr.includes(follower.id);
  }

  /** A settled follower was at the end of the log in every fetch that passed it by. */
  creditFetchAt(atMs: number): void {
    this.follower?.fetched(this.asked.fetchOffset, this.asked.fetchOffset, atMs);
  }

  onChange(change: PartitionChange): void {
    if (this.follower) this.session.onChange(this, change !== 'highWatermark');
    else if (change !== 'append') this.session.onChange(this, true);
  }

  watch(partition: Partition | undefined): void {
    if (partition === this.partition) return;
    this.partition?.watchers.delete(this);
    partition?.watchers.add(this);
    this.partition = partition;
  }

  private failure(
    errorCode: number,
    currentLeader?: FetchResponsePartitionData['currentLeader'],
  ): FetchResponsePartitionData {
    return {
      partitionIndex: this.asked.partition,
      errorCode,
      highWatermark: -1,
      lastStableOffset: -1,
      logStartOffset: -1,
      abortedTransactions: this.unknown ? [] : null,
      preferredReadReplica: -1,
      records: NO_RECORDS,
      currentLeader,
    };
  }
}

/** Whether it ends a long poll at once. */
export const isUrgent = (data: FetchResponsePartitionData): boolean =>
  data.errorCode !== ErrorCode.NONE || data.divergingEpoch !== undefined;
