import { Batch } from '../../protocol';
import { firstIndexWhere } from '../collections';

/** A run of batches: one `.log` file. */
export class Segment {
  readonly batches: Uint8Array[] = [];
  sizeBytes = 0;
  maxTimestamp = -1;
  private readonly lastOffsets: number[] = [];

  constructor(readonly baseOffset: number) {}

  get endOffset(): number {
    return (this.lastOffsets[this.lastOffsets.length - 1] ?? this.baseOffset - 1) + 1;
  }

  append(batch: Uint8Array): void {
    this.batches.push(batch);
    this.lastOffsets.push(Batch.lastOffset(batch));
    this.sizeBytes += batch.length;
    this.maxTimestamp = Math.max(this.maxTimestamp, Batch.maxTimestamp(batch));
  }

  /** The first batch that ends at or after the offset. */
  indexOf(offset: number): number {
    const { lastOffsets } = this;
    // Most reads are at the tail.
    if ((lastOffsets[lastOffsets.length - 2] ?? Infinity) < offset && offset < this.endOffset)
      return lastOffsets.length - 1;
    return firstIndexWhere(lastOffsets.length, (index) => (lastOffsets[index] as number) >= offset);
  }

  /** Whole batches from the one that holds `offset`, ending below `endOffset`. */
  read(offset: number, endOffset: number, maxBytes: number, atLeastOne: boolean): Uint8Array[] {
    const { batches, lastOffsets } = this;
    const first = this.indexOf(offset);
    let next = first;
    for (let left = maxBytes; (lastOffsets[next] ?? Infinity) < endOffset; next++) {
      left -= (batches[next] as Uint8Array).length;
      if (left < 0 && !(atLeastOne && next === first)) break;
    }
    return batches.slice(first, next);
  }

  /** Drops the batch that holds the offset, and all after it. */
  truncateTo(offset: number): void {
    const kept = this.batches.splice(0).slice(0, this.indexOf(offset));
    this.lastOffsets.length = this.sizeBytes = 0;
    this.maxTimestamp = -1;
    for (const batch of kept) this.append(batch);
  }
}
