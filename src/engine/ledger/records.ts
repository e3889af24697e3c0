import { Batch, readRecords, type Decompress } from '../../protocol';
import { groupBy } from '../collections';
import type { Log } from '../log/log';
import type { Ranges } from './ranges';

/** Adds the offsets of those batches of the log that hold something to process: no marker, aborted record or gap. */
export function addRecords(into: Ranges, log: Log, batches: readonly Uint8Array[], decompress: Decompress): void {
  const aborted = batches.some(Batch.isTransactional) ? log.producers.aborted : [];
  const byProducer = groupBy(aborted.toReversed(), ({ producerId }) => producerId);
  for (const batch of batches) {
    if (Batch.isControl(batch)) continue;
    const [start, end] = [Batch.baseOffset(batch), Batch.lastOffset(batch) + 1];
    const upcoming = byProducer.get(Batch.producerId(batch)) ?? [];
    while ((upcoming.at(-1)?.markerOffset ?? Infinity) < start) upcoming.pop();
    if ((upcoming.at(-1)?.firstOffset ?? Infinity) <= start) continue;
    if (Batch.recordCount(batch) === end - start) into.add(start, end);
    else for (const { offset } of readRecords(batch, decompress)) into.add(offset, offset + 1);
  }
}
