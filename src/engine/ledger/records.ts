import { Batch, readRecords, type Decompress } from '../../protocol';
import { groupBy } from '../collections';
import type { Log } from '../log/log';
import type { Range } from './ranges';

export interface RecordRange extends Range {
  /** The producer id, if the records are in a transaction that is still open. */
  openFor: number | undefined;
}

/** The offsets in those batches of the log that hold something to process: no marker, aborted record or gap. */
export function recordRanges(log: Log, batches: readonly Uint8Array[], decompress: Decompress): RecordRange[] {
  const producers = batches.some(Batch.isTransactional) ? log.producers : undefined;
  const abortedBy = groupBy(producers?.aborted.toReversed() ?? [], ({ producerId }) => producerId);
  return batches.flatMap((batch) => {
    const [start, end, id] = [Batch.baseOffset(batch), Batch.lastOffset(batch) + 1, Batch.producerId(batch)];
    const upcoming = abortedBy.get(id) ?? [];
    while ((upcoming.at(-1)?.markerOffset ?? Infinity) < start) upcoming.pop();
    if (Batch.isControl(batch) || (upcoming.at(-1)?.firstOffset ?? Infinity) <= start) return [];
    const openFor = (producers?.open.get(id) ?? Infinity) <= start ? id : undefined;
    if (Batch.recordCount(batch) === end - start) return { start, end, openFor };
    return readRecords(batch, decompress).map(({ offset }) => ({ start: offset, end: offset + 1, openFor }));
  });
}
