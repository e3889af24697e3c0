import { LIMITS } from '../../model/limits';
import type { LedgerEntry } from '../../model/state';
import { pushBounded } from '../sim/history';
import type { Sim } from '../sim/sim';
import { sizeOf, type Range } from './ranges';

export type Subject = Pick<LedgerEntry, 'kind' | 'topic' | 'partition' | 'producer' | 'group' | 'cause'>;

type Totals = Record<LedgerEntry['kind'], number>;

const noTotals = (): Totals => ({ acked: 0, lost: 0, duplicated: 0, reprocessed: 0, skipped: 0 });

/** The ledger's latest entries, and the totals of all that it has had. */
export class Journal {
  private readonly entries: LedgerEntry[] = [];
  private readonly totals = new Map<string | null, Totals>();
  private nextId = 1;

  constructor(private readonly sim: Sim) {}

  /** Those of a group, or with null those of all producers. */
  totalsOf(group: string | null): Totals {
    let totals = this.totals.get(group);
    if (!totals) this.totals.set(group, (totals = noTotals()));
    return totals;
  }

  /** Entries with a lower id have been dropped. */
  get firstId(): number {
    return this.entries[0]?.id ?? this.nextId;
  }

  list(): LedgerEntry[] {
    return this.entries.map((entry) => ({ ...entry }));
  }

  /** Enters the records, which are in offset order. They join `last` if they follow it and have the same story. */
  enter(subject: Subject, records: readonly Range[], last?: LedgerEntry): LedgerEntry {
    const { sim } = this;
    const firstOffset = (records[0] as Range).start;
    const lastOffset = (records.at(-1) as Range).end - 1;
    const count = sizeOf(records);
    this.totalsOf(subject.group)[subject.kind] += count;
    if (last && last.cause === subject.cause && last.producer === subject.producer && this.isListed(last)) {
      if (last.lastOffset < firstOffset) {
        last.lastOffset = lastOffset;
        last.count += count;
        sim.marks?.entries.add(last);
        return last;
      }
    }
    const { kind, cause, ...where } = subject;
    const range = { ...where, firstOffset, lastOffset, count };
    const running = sim.cause;
    const event = kind === 'acked' ? null : sim.record({ type: 'ledgerEntry', kind, ...range }, cause);
    sim.cause = running;
    const entry = { id: this.nextId++, timeMs: sim.nowMs, kind, ...range, cause, event };
    pushBounded(this.entries, entry, LIMITS.ledgerEntries);
    sim.marks?.entries.add(entry);
    return entry;
  }

  /** Some of its records have turned up after all, or their extra copy has gone. */
  withdraw(entry: LedgerEntry, count: number): void {
    this.totalsOf(entry.group)[entry.kind] -= count;
    entry.count -= count;
    this.sim.marks?.entries.add(entry);
    const index = entry.count === 0 ? this.entries.indexOf(entry) : -1;
    if (index >= 0) this.entries.splice(index, 1);
  }

  private isListed({ id, count }: LedgerEntry): boolean {
    return count > 0 && id >= (this.entries[0]?.id ?? Infinity);
  }
}
