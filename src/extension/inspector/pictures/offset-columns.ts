import type { OffsetColumn } from '../../../model/inspector-replication';

/** As many as have room for a short value in half of a small screen. */
const OFFSETS_SHOWN = 12;

/**
 * The columns from `first` to `last`, both included. If they are too many, it keeps the `landmarks`, in their order,
 * and then the newest offsets, and folds what lies between.
 */
export function offsetColumns(first: number, last: number, landmarks: readonly number[]): OffsetColumn[] {
  const newest = Array.from({ length: OFFSETS_SHOWN }, (_, back) => last - back);
  const wanted = new Set([...landmarks, ...newest].filter((offset) => offset >= first && offset <= last));
  const columns: OffsetColumn[] = [];
  let next = first;
  for (const offset of [...wanted].slice(0, OFFSETS_SHOWN).sort((a, b) => a - b)) {
    if (offset > next) columns.push({ offset: next, count: offset - next });
    columns.push({ offset, count: 1 });
    next = offset + 1;
  }
  return columns;
}
