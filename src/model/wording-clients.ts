import { partitionName } from './names';
import type { LedgerEntry } from './state';
import { counted } from './wording-parts';

type Entry = Omit<LedgerEntry, 'id' | 'timeMs' | 'cause' | 'event'>;

/** An entry of the ledger as it stands. */
export function describeLedgerEntry(entry: Entry): string {
  const { kind, firstOffset, lastOffset, count, producer, group } = entry;
  const offsets = firstOffset === lastOffset ? `offset ${firstOffset}` : `offsets ${firstOffset}–${lastOffset}`;
  const where = `${offsets} of ${partitionName(entry.topic, entry.partition)}`;
  const from = producer === null ? '' : ` from ${producer}`;
  const records = counted(count, 'record');
  const were = count === 1 ? 'was' : 'were';
  return {
    acked: `${records}${from} ${were} acknowledged: ${where}`,
    lost: `${counted(count, 'acknowledged record')}${from} ${were} lost: ${where}`,
    duplicated: `${records}${from} ${were} stored again: ${where}`,
    reprocessed: `Group ${group ?? ''} processed ${records} again: ${where}`,
    skipped: `Group ${group ?? ''} skipped ${records}: ${where}`,
  }[kind];
}

/** Repeats come one record at a time, so their event knows only where they start. */
export function ledgerEntry(entry: Entry): string {
  if (entry.kind !== 'reprocessed') return describeLedgerEntry(entry);
  const partition = partitionName(entry.topic, entry.partition);
  return `Group ${entry.group ?? ''} processes records of ${partition} again, from offset ${entry.firstOffset}`;
}
