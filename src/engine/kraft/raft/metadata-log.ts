import type { EventTypes } from '../../../model/events';
import type { MetadataRecord } from '../../../model/metadata-records';
import type { LoggedRecord } from '../../../model/quorum';
import { firstIndexWhere } from '../../collections';
import type { EpochEnd } from '../../log/epoch-cache';
import type { MetadataImage } from '../image';

/** A node keeps at least this many records, and at most twice as many. Kafka goes by bytes and by age. */
export const KEPT_RECORDS = 5000;

/** A record, with what only the record of events is told of it. */
export type Change = MetadataRecord & {
  topic?: string | null;
  election?: EventTypes['leaderChanged']['election'];
  uncleanShutdown?: boolean;
};

/** What one operation of the controller wrote. It is replicated and committed whole, and all copies are this object. */
export interface MetadataBatch {
  readonly baseOffset: number;
  readonly epoch: number;
  readonly changes: readonly Change[];
  readonly cause: number | null;
  /** As views show them. The list is replaced on commit, when the records get their events. */
  logged: readonly LoggedRecord[];
}

export const endOf = ({ baseOffset, changes }: MetadataBatch): number => baseOffset + changes.length;

/** The committed state below `image.endOffset`. Nothing changes that image. */
export interface Snapshot {
  readonly image: MetadataImage;
  readonly epoch: number;
}

/** One node's copy of `__cluster_metadata-0`. It is flushed with each append, so a power cut takes nothing from it. */
export class MetadataLog {
  snapshot: Snapshot | undefined;
  highWatermark = 0;
  private batches: MetadataBatch[] = [];
  /** Where the first batch begins, and the epoch of the record before it. */
  private start: EpochEnd = { epoch: 0, endOffset: 0 };

  get startOffset(): number {
    return this.start.endOffset;
  }

  get endOffset(): number {
    const last = this.batches.at(-1);
    return last ? endOf(last) : this.startOffset;
  }

  get lastEpoch(): number {
    return (this.batches.at(-1) ?? this.start).epoch;
  }

  append(batches: readonly MetadataBatch[]): void {
    for (const batch of batches) {
      if (batch.baseOffset !== this.endOffset)
        throw new Error(`metadata offset ${batch.baseOffset} does not follow ${this.endOffset}`);
      this.batches.push(batch);
    }
  }

  /** The batches that hold the offsets from `fromOffset` up to `toOffset`. */
  read(fromOffset: number, toOffset = Infinity): MetadataBatch[] {
    const from = this.indexWhere((batch) => endOf(batch) > fromOffset);
    return this.batches.slice(
      from,
      this.indexWhere(({ baseOffset }) => baseOffset >= toOffset),
    );
  }

  /** Whether another log that ends there is part of this one. If not, where this log's nearest epoch ends. */
  compare({ epoch, endOffset }: EpochEnd): 'matches' | 'too-old' | EpochEnd {
    const { start } = this;
    if (endOffset < start.endOffset || epoch < start.epoch) return 'too-old';
    const own = this.endOfEpoch(epoch);
    return own.epoch === epoch && own.endOffset >= endOffset ? 'matches' : own;
  }

  /** One step back towards where the logs agree, given what the leader's `compare` gave. */
  truncateTo(leaders: EpochEnd): void {
    const own = this.endOfEpoch(leaders.epoch);
    const offset = own.epoch === leaders.epoch ? Math.min(own.endOffset, leaders.endOffset) : own.endOffset;
    if (offset < this.highWatermark) throw new Error(`committed metadata from offset ${offset} would be dropped`);
    this.batches.length = this.indexWhere(({ baseOffset }) => baseOffset >= offset);
  }

  /** Replaces the whole log. */
  restartFrom(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    this.start = { epoch: snapshot.epoch, endOffset: snapshot.image.endOffset };
    this.highWatermark = snapshot.image.endOffset;
    this.batches = [];
  }

  /** Once the log is long, takes a snapshot of the committed image and drops the oldest batches. */
  trim(image: MetadataImage): void {
    if (image.endOffset - (this.snapshot?.image.endOffset ?? 0) < KEPT_RECORDS) return;
    const [last] = this.read(image.endOffset - 1, image.endOffset);
    this.snapshot = { image: image.copy(), epoch: (last ?? this.start).epoch };
    const kept = this.indexWhere((batch) => endOf(batch) > image.endOffset - KEPT_RECORDS);
    const dropped = this.batches.splice(0, kept).at(-1);
    if (dropped) this.start = { epoch: dropped.epoch, endOffset: endOf(dropped) };
  }

  /** The largest epoch at or below this one, and where it ends. */
  private endOfEpoch(epoch: number): EpochEnd {
    const last = this.batches[this.indexWhere((batch) => batch.epoch > epoch) - 1];
    return last ? { epoch: last.epoch, endOffset: endOf(last) } : this.start;
  }

  private indexWhere(isAfter: (batch: MetadataBatch) => boolean): number {
    return firstIndexWhere(this.batches.length, (index) => isAfter(this.batches[index] as MetadataBatch));
  }
}
