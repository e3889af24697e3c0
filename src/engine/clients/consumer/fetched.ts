import { Batch, RecordCursor, type Decompress, type FetchResponsePartitionData } from '../../../protocol';
import type { Stint } from '../../ledger/reading';
import { readMarker } from '../../log/markers';
import type { Cursor } from './ownership';

/** A record as poll hands it to the application. */
export interface PolledRecord {
  readonly cursor: Cursor;
  readonly stint: Stint | undefined;
  readonly offset: number;
  readonly leaderEpoch: number;
  readonly key: Uint8Array | null;
  readonly value: Uint8Array | null;
}

/** One partition's part of a fetch response, unpacked only as far as poll has returned it. */
export class Fetched {
  private readonly batches: readonly Uint8Array[];
  private index = 0;
  private records: RecordCursor | undefined;
  /** The aborted transactions that begin further on, the nearest last. Only `read_committed` is told of any. */
  private readonly upcoming: { producerId: number; firstOffset: number }[];
  /** The producers whose transaction at this point of the log was aborted. */
  private readonly aborted = new Set<number>();

  constructor(
    readonly cursor: Cursor,
    { records, abortedTransactions }: FetchResponsePartitionData,
  ) {
    this.batches = Batch.split(records ?? []);
    this.upcoming = abortedTransactions?.toSorted((a, b) => b.firstOffset - a.firstOffset) ?? [];
  }

  /** Adds records up to `limit`, moves the position past them, and says whether all are taken. Throws `MalformedError`. */
  takeInto(polled: PolledRecord[], limit: number, decompress: Decompress): boolean {
    const { cursor, batches } = this;
    for (let batch = batches[this.index]; batch; batch = batches[++this.index]) {
      const records = (this.records ??= this.isHidden(batch) ? undefined : new RecordCursor(batch, decompress));
      const endOffset = Batch.lastOffset(batch) + 1;
      const leaderEpoch = Batch.leaderEpoch(batch);
      while (records && cursor.offset < endOffset) {
        if (polled.length >= limit) return false;
        if (!records.next()) break;
        // A broker returns whole batches, so the first may begin before the position.
        if (records.offset < cursor.offset) continue;
        const { offset, key, value } = records.record();
        polled.push({ cursor, stint: cursor.stint, offset, leaderEpoch, key, value });
        cursor.offset = offset + 1;
        cursor.epoch = leaderEpoch;
      }
      // A batch keeps its last offset when compaction takes its last records.
      if (cursor.offset < endOffset) [cursor.offset, cursor.epoch] = [endOffset, leaderEpoch];
      this.records = undefined;
    }
    return true;
  }

  /** Whether it is a marker or part of an aborted transaction. It must see the batches in order. */
  private isHidden(batch: Uint8Array): boolean {
    if (!Batch.isTransactional(batch)) return Batch.isControl(batch);
    const { upcoming, aborted } = this;
    for (let next = upcoming.at(-1); next && next.firstOffset <= Batch.lastOffset(batch); next = upcoming.at(-1)) {
      aborted.add(next.producerId);
      upcoming.pop();
    }
    if (!Batch.isControl(batch)) return aborted.has(Batch.producerId(batch));
    if (readMarker(batch)?.commit === false) aborted.delete(Batch.producerId(batch));
    return true;
  }
}
