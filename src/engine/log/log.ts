import { Batch } from '../../protocol';
import type { Settings } from '../../settings';
import type { JudgedLog } from '../ledger/ledger';
import type { Sim } from '../sim/sim';
import { EpochCache } from './epoch-cache';
import { ProducerState } from './producer-state';
import { Segment } from './segment';
import { WriteBack } from './write-back';

/** Roughly what JavaScript spends on a batch besides its bytes. */
const BATCH_OVERHEAD_BYTES = 150;

/** One replica's log. It is on the broker's disk, so it outlives the broker's process. */
export class Log implements JudgedLog {
  /** Oldest first, and never empty. The last one is active. */
  readonly segments: Segment[];
  readonly epochs = new EpochCache();
  startOffset: number;
  endOffset: number;
  highWatermark: number;
  /** What `replication-offset-checkpoint` holds: the high watermark after a restart. */
  checkpointedHighWatermark: number;
  private active: Segment;
  private readonly writeBack: WriteBack;
  private memoryBytes = 0;
  private producerState = new ProducerState();
  /** Followers never consult the producer state, so it is brought up to date only when it is needed. */
  private producerStateOffset: number;

  constructor(
    private readonly sim: Sim,
    readonly topicId: string,
    public settings: Settings<'topic'>,
    firstOffset: number,
    private readonly onResize: (memoryBytes: number) => void,
  ) {
    this.active = new Segment(firstOffset);
    this.segments = [this.active];
    this.writeBack = new WriteBack(firstOffset);
    this.startOffset = this.endOffset = this.producerStateOffset = firstOffset;
    this.highWatermark = this.checkpointedHighWatermark = firstOffset;
  }

  get sizeBytes(): number {
    return this.segments.reduce((sum, segment) => sum + segment.sizeBytes, 0);
  }

  get producers(): ProducerState {
    if (this.producerStateOffset < this.endOffset) {
      for (const batch of this.batchesFrom(this.producerStateOffset)) this.producerState.add(batch);
      this.producerStateOffset = this.endOffset;
    }
    return this.producerState;
  }

  /** Appends a batch that a leader has stamped. */
  append(batch: Uint8Array): void {
    if (this.mustRoll(batch)) this.roll();
    this.writeBack.beforeAppend(this.endOffset, this.sim.nowMs);
    this.epochs.assign(Batch.leaderEpoch(batch), Batch.baseOffset(batch));
    this.active.append(batch);
    this.endOffset = this.active.endOffset;
    this.onResize((this.memoryBytes += batch.length + BATCH_OVERHEAD_BYTES));
    if (this.endOffset - this.writeBack.forcedOffset >= this.settings['flush.messages']) this.flush();
  }

  /** Whole batches of one segment, as in Kafka. */
  read(offset: number, endOffset: number, maxBytes: number, atLeastOne: boolean): Uint8Array[] {
    const segment =
      offset >= this.active.baseOffset ? this.active : this.segments.find((old) => old.endOffset > offset);
    return segment?.read(offset, endOffset, maxBytes, atLeastOne) ?? [];
  }

  /** The batch that holds the offset, and all after it. */
  batchesFrom(offset: number): Uint8Array[] {
    if (offset >= this.active.baseOffset) return this.active.batches.slice(this.active.indexOf(offset));
    return this.segments.flatMap((segment) => segment.batches.slice(segment.indexOf(offset)));
  }

  flush(): void {
    this.writeBack.force(this.endOffset);
  }

  /** Where the log would end after a power loss. */
  get durableOffset(): number {
    return this.writeBack.onDisk(this.endOffset, this.sim.nowMs);
  }

  /** Drops the batch that holds the offset, and all after it. */
  truncateTo(offset: number): void {
    // An epoch in which nothing was written goes even when no record does.
    if (offset >= this.endOffset) return this.epochs.truncateFrom(this.endOffset);
    if (offset < (this.segments[0] as Segment).baseOffset) return this.restartAt(offset);
    this.segments.length = this.segments.findLastIndex(({ baseOffset }) => baseOffset <= offset) + 1;
    this.active = this.segments.at(-1) as Segment;
    this.active.truncateTo(offset);
    this.endOffset = this.active.endOffset;
    this.startOffset = Math.min(this.startOffset, this.endOffset);
    this.highWatermark = Math.min(this.highWatermark, this.endOffset);
    this.epochs.truncateFrom(this.endOffset);
    this.writeBack.truncateTo(this.endOffset);
    this.forgetProducers();
    this.recount();
  }

  /** Empties the log, which goes on from that offset. */
  restartAt(offset: number): void {
    this.active = new Segment(offset);
    this.segments.splice(0, Infinity, this.active);
    this.startOffset = this.endOffset = this.highWatermark = offset;
    this.epochs.truncateFrom(-Infinity);
    this.flush();
    this.forgetProducers();
    this.recount();
  }

  /** Deletes that many of the oldest segments. If that is all of them, an empty one keeps the end offset. */
  deleteSegments(count: number): void {
    if (count === 0) return;
    // The producer state outlives the batches, as Kafka's snapshots do.
    this.producerState = this.producers;
    if (count === this.segments.length) this.roll();
    this.segments.splice(0, count);
    this.startOffset = Math.max(this.startOffset, (this.segments[0] as Segment).baseOffset);
    this.recount();
  }

  keptFrom(epoch: number): { start: number; end: number }[] {
    const { entries } = this.epochs;
    const index = entries.findIndex((entry) => entry.epoch === epoch);
    const entry = entries[index];
    // A replica that began at its leader's log start cannot tell whose records came before.
    const forgotten = { start: 0, end: Math.min(entries[0]?.startOffset ?? Infinity, this.startOffset) };
    if (!entry) return [forgotten];
    return [forgotten, { start: entry.startOffset, end: entries[index + 1]?.startOffset ?? this.endOffset }];
  }

  private mustRoll(batch: Uint8Array): boolean {
    const { active, settings } = this;
    const first = active.batches[0];
    if (!first) return false;
    return (
      active.sizeBytes + batch.length > settings['segment.bytes'] ||
      Batch.maxTimestamp(batch) - Batch.maxTimestamp(first) > settings['segment.ms'] ||
      Batch.lastOffset(batch) - active.baseOffset > 2 ** 31 - 1
    );
  }

  private roll(): void {
    this.flush();
    this.active = new Segment(this.endOffset);
    this.segments.push(this.active);
  }

  private forgetProducers(): void {
    this.producerState = new ProducerState();
    this.producerStateOffset = (this.segments[0] as Segment).baseOffset;
  }

  private recount(): void {
    const batches = this.segments.reduce((sum, segment) => sum + segment.batches.length, 0);
    this.onResize((this.memoryBytes = this.sizeBytes + batches * BATCH_OVERHEAD_BYTES));
  }
}
