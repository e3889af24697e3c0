import { Batch, RecordCursor, fromUtf8, type Decompress } from '../../../protocol';
import type { Stint } from '../../ledger/reading';
import type { Cursor } from './ownership';

/** A record as poll hands it to the application. */
export interface PolledRecord {
  readonly stint: Stint | undefined;
  readonly offset: number;
  readonly value: string | null;
}

/** One partition's part of a fetch response, unpacked only as far as poll has returned it. */
export class Fetched {
  private index = 0;
  private records: RecordCursor | undefined;

  constructor(
    readonly cursor: Cursor,
    private readonly batches: readonly Uint8Array[],
  ) {}

  /** Adds records up to `limit`, moves the position past them, and says whether all are taken. Throws `MalformedError`. */
  takeInto(polled: PolledRecord[], limit: number, decompress: Decompress): boolean {
    const { cursor, batches } = this;
    for (let batch = batches[this.index]; batch; batch = batches[++this.index]) {
      const records = (this.records ??= new RecordCursor(batch, decompress));
      const endOffset = Batch.lastOffset(batch) + 1;
      while (cursor.offset < endOffset && !Batch.isControl(batch)) {
        if (polled.length >= limit) return false;
        if (!records.next()) break;
        // A broker returns whole batches, so the first may begin before the position.
        if (records.offset < cursor.offset) continue;
        const { offset, value } = records.record();
        polled.push({ stint: cursor.stint, offset, value: value && fromUtf8(value) });
        cursor.offset = offset + 1;
        cursor.epoch = Batch.leaderEpoch(batch);
      }
      cursor.offset = Math.max(cursor.offset, endOffset);
      this.records = undefined;
    }
    return true;
  }
}
