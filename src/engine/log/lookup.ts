import type { Lookup } from '../../model/storage';
import { Batch, RecordCursor, type Decompress } from '../../protocol';
import type { Log } from './log';

const SCAN_SHOWN = 40;

export type Target = { offset: number } | { timestamp: number };

/** Finds the first record at or after an offset or a time: a segment, an index entry, then a scan. */
export function lookUp(log: Log, target: Target, decompress: Decompress): Lookup {
  const timestamp = 'timestamp' in target ? target.timestamp : -Infinity;
  const offset = 'offset' in target ? target.offset : log.startOffset;
  const lookup: Lookup = {
    segment: null,
    timeEntry: null,
    indexEntry: null,
    scanned: [],
    scannedCount: 0,
    found: null,
  };
  const segment = log.segments.find(({ endOffset, maxTimestamp }) => endOffset > offset && maxTimestamp >= timestamp);
  if (!segment || offset < log.startOffset) return lookup;

  lookup.segment = segment.baseOffset;
  lookup.timeEntry = segment.timeEntryFor(timestamp) ?? null;
  const entry = segment.entryFor(Math.max(offset, lookup.timeEntry?.offset ?? offset));
  if (entry) lookup.indexEntry = { offset: entry.offset, position: entry.position };
  let { position = 0, index = 0 } = entry ?? {};
  for (let batch = segment.batches[index]; batch && !lookup.found; batch = segment.batches[++index]) {
    const header = {
      baseOffset: Batch.baseOffset(batch),
      lastOffset: Batch.lastOffset(batch),
      position,
      maxTimestamp: Batch.maxTimestamp(batch),
    };
    lookup.scanned[Math.min(lookup.scannedCount++, SCAN_SHOWN - 1)] = header;
    position += batch.length;
    if (header.lastOffset < offset || header.maxTimestamp < timestamp) continue;
    for (const cursor = new RecordCursor(batch, decompress); !lookup.found && cursor.next();) {
      if (cursor.offset < offset || cursor.timestamp < timestamp) continue;
      lookup.found = { offset: cursor.offset, timestamp: cursor.timestamp, leaderEpoch: Batch.leaderEpoch(batch) };
    }
  }
  return lookup;
}
