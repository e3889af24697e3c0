import type { EventTypes } from './events';
import { partitionName } from './names';
import type { LedgerEntry } from './state';
import { counted, formatAssignment, listed } from './wording-parts';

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

export function rebalanceAttempted({ node, group, trigger, attempt }: EventTypes['rebalanceAttempted']): string {
  if (attempt > 1) return `${node} tries to rebalance again (attempt ${attempt})`;
  const why = {
    start: `it has registered in group ${group}`,
    members: `the members of group ${group} have changed`,
    topic: 'the znode of one of its topics has changed',
    brokers: 'the brokers have changed',
    'new-session': 'it has a new ZooKeeper session',
  }[trigger];
  return `${node} rebalances: ${why}`;
}

export function ownershipConflict({ node, partitions, owners }: EventTypes['ownershipConflict']): string {
  const holders = owners.length > 0 ? listed(owners) : 'another consumer';
  return `${node} could not claim ${formatAssignment(partitions)}, still owned in ZooKeeper by ${holders}`;
}

/** Repeats come one record at a time, so their event knows only where they start. */
export function ledgerEntry(entry: Entry): string {
  if (entry.kind !== 'reprocessed') return describeLedgerEntry(entry);
  const partition = partitionName(entry.topic, entry.partition);
  return `Group ${entry.group ?? ''} processes records of ${partition} again, from offset ${entry.firstOffset}`;
}
