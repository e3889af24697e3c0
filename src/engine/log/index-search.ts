// Retraces a lookup's searches of the indexes, probe by probe, as Kafka 3.9 makes them.
import type { IndexSearch, Lookup, LookupTrace } from '../../model/storage';
import type { Target } from './lookup';
import type { Segment } from './segment';

/** Kafka searches an index's last 8 KiB apart, so that reads at the tail keep to the same few pages. */
const WARM_BYTES = 8192;
const SMALL_INDEX = 24;

/** `entryAt` gives an entry as the file holds it. */
export function searchIndex(
  size: number,
  entryBytes: number,
  entryAt: (slot: number) => { key: number; value: number },
  sought: number,
): IndexSearch {
  const probes: IndexSearch['probes'] = [];
  let [low, high] = [0, size - 1];
  const probe = (slot: number, isBounding: boolean): void => {
    const { key } = entryAt(slot);
    if (key < sought || (key === sought && !isBounding)) low = slot;
    if (key >= sought) high = key === sought || (isBounding && slot > 0) ? slot : slot - 1;
    probes.push({ slot, low, high });
  };
  const firstWarm = Math.max(0, size - 1 - Math.floor(WARM_BYTES / entryBytes));
  if (size > 0) probe(firstWarm, true);
  if (firstWarm > 0 && low === 0) probe(0, true);
  while (low < high) probe((low + high + 1) >>> 1, false);

  const slots = size <= SMALL_INDEX ? Array(size).keys() : [0, ...probes.map(({ slot }) => slot), size - 1];
  const entries = [...new Set(slots)].sort((a, b) => a - b).map((slot) => ({ slot, ...entryAt(slot) }));
  return { sought, size, entries, probes, slot: high < 0 ? null : low };
}

export function traceLookup(segment: Segment, target: Target, { timeEntry }: Lookup, startOffset: number): LookupTrace {
  const { baseOffset, offsetIndex, timeIndex, endOffset } = segment;
  const timeAt = (slot: number): { key: number; value: number } => {
    const { timestamp = 0, offset = 0 } = timeIndex[slot] ?? {};
    return { key: timestamp, value: offset - baseOffset };
  };
  const offsetAt = (slot: number): { key: number; value: number } => {
    const { offset = 0, position = 0 } = offsetIndex[slot] ?? {};
    return { key: offset - baseOffset, value: position };
  };
  const offset = 'offset' in target ? target.offset : Math.max(startOffset, timeEntry?.offset ?? 0);
  return {
    timeSearch: 'timestamp' in target ? searchIndex(timeIndex.length, 12, timeAt, target.timestamp) : null,
    offsetSearch: searchIndex(offsetIndex.length, 8, offsetAt, Math.max(0, offset - baseOffset)),
    segmentEndOffset: endOffset,
  };
}
