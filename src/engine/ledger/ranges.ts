/** The offsets from `start` up to, but not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

export const sizeOf = (ranges: readonly Range[]): number =>
  ranges.reduce((sum, { start, end }) => sum + end - start, 0);

/** A set of offsets, kept as sorted ranges that do not touch. Adding at or near the end is cheap. */
export class Ranges {
  private ranges: Range[] = [];

  /** Adds the offsets from `start` up to `end`, and returns how many of them were already in the set. */
  add(start: number, end: number): number {
    const { ranges } = this;
    const last = ranges[ranges.length - 1];
    if (last?.end === start) {
      last.end = end;
      return 0;
    }
    const known = this.countWithin(start, end);
    const after = ranges.findLastIndex((range) => range.start <= end) + 1;
    const first = ranges.findLastIndex((range) => range.end < start) + 1;
    const touched = ranges.slice(first, after);
    ranges.splice(first, touched.length, {
      start: Math.min(start, touched[0]?.start ?? start),
      end: Math.max(end, touched.at(-1)?.end ?? end),
    });
    return known;
  }

  countWithin(start: number, end: number): number {
    return sizeOf(this.within(start, end));
  }

  within(start: number, end: number): Range[] {
    const first = this.ranges.findLastIndex((range) => range.end <= start) + 1;
    return this.ranges
      .slice(first)
      .map((range) => ({ start: Math.max(start, range.start), end: Math.min(end, range.end) }))
      .filter((range) => range.start < range.end);
  }

  /** Removes the offsets from `start` up to `end`, and returns those that were in the set. */
  remove(start: number, end: number): Range[] {
    const removed = this.within(start, end);
    if (removed.length > 0) this.ranges = [...this.within(-Infinity, start), ...this.within(end, Infinity)];
    return removed;
  }
}
