/** Linux's defaults: its flusher wakes every 5 s, and writes out the files that have been dirty for 30 s. */
const FLUSHER_PERIOD_MS = 5000;
const DIRTY_EXPIRE_MS = 30_000;

/** How much of a log is on the disk, and not only in the page cache. It is worked out when asked, without a timer. */
export class WriteBack {
  /** Kafka's recovery point: it has forced everything below. */
  forcedOffset: number;
  /** When the flusher will write out what is dirty now. */
  flusherDueMs = Infinity;
  private writtenOffset: number;

  constructor(offset: number) {
    this.forcedOffset = this.writtenOffset = offset;
  }

  /** Call it before each append, with the log's end as it still is. */
  beforeAppend(endOffset: number, nowMs: number): void {
    this.onDisk(endOffset, nowMs);
    if (this.flusherDueMs !== Infinity) return;
    this.flusherDueMs = Math.ceil((nowMs + DIRTY_EXPIRE_MS) / FLUSHER_PERIOD_MS) * FLUSHER_PERIOD_MS;
  }

  /** The offset below which a power loss takes nothing. */
  onDisk(endOffset: number, nowMs: number): number {
    if (nowMs >= this.flusherDueMs) this.writeOut(endOffset);
    return this.writtenOffset;
  }

  /** The kernel writes the dirty pages out. Kafka does not learn of it. */
  writeOut(endOffset: number): void {
    this.writtenOffset = endOffset;
    this.flusherDueMs = Infinity;
  }

  force(endOffset: number): void {
    this.forcedOffset = endOffset;
    this.writeOut(endOffset);
  }

  truncateTo(offset: number): void {
    this.forcedOffset = Math.min(this.forcedOffset, offset);
    this.writtenOffset = Math.min(this.writtenOffset, offset);
  }
}
