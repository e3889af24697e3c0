/** A set of offsets, kept as sorted ranges that do not touch. Adding at or near the end is cheap. */
export class Ranges {
  private readonly ranges: { start: number; end: number }[] = [];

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
    let count = 0;
    for (let index = this.ranges.length - 1; index >= 0; index--) {
      const range = this.ranges[index];
      if (!range || range.end <= start) break;
      count += Math.max(0, Math.min(end, range.end) - Math.max(start, range.start));
    }
    return count;
  }
}
