export interface EpochEnd {
  epoch: number;
  endOffset: number;
}

/** Where each leader epoch begins in one log: the `leader-epoch-checkpoint` file. */
export class EpochCache {
  /** Entries below the log start are kept, for the ledger; answers to requests leave them out. */
  entries: { epoch: number; startOffset: number }[] = [];

  /** −1 if there is none. */
  get latest(): number {
    return this.entries[this.entries.length - 1]?.epoch ?? -1;
  }

  assign(epoch: number, startOffset: number): void {
    const last = this.entries[this.entries.length - 1];
    if (last?.epoch === epoch && last.startOffset <= startOffset) return;
    this.entries = this.entries.filter((entry) => entry.epoch < epoch && entry.startOffset < startOffset);
    this.entries.push({ epoch, startOffset });
  }

  /** The largest known epoch at or below the one asked for, and where it ends. */
  endOf(epoch: number, log: { startOffset: number; endOffset: number }): EpochEnd | undefined {
    if (epoch < 0) return undefined;
    if (epoch === this.latest) return { epoch, endOffset: log.endOffset };
    const first = this.entries.findLastIndex(({ startOffset }) => startOffset <= log.startOffset);
    const known = this.entries.slice(Math.max(0, first));
    const higher = known.findIndex((entry) => entry.epoch > epoch);
    const next = known[higher];
    if (!next) return undefined;
    return { epoch: known[higher - 1]?.epoch ?? epoch, endOffset: Math.max(next.startOffset, log.startOffset) };
  }

  /** −1 if there is none. */
  at(offset: number): number {
    return this.entries.findLast(({ startOffset }) => startOffset <= offset)?.epoch ?? -1;
  }

  truncateFrom(offset: number): void {
    this.entries = this.entries.filter(({ startOffset }) => startOffset < offset);
  }
}
