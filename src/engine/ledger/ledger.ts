import { stateMap, type LedgerState } from '../../model/state';
import { getOrCreate } from '../collections';
import { Ranges } from './ranges';

/** What the ledger needs of the log that currently counts for a partition: its leader's. */
export interface JudgedLog {
  readonly endOffset: number;
  /** The offsets that the log holds, or held until retention or deletion took them, from this leader epoch. */
  keptFrom(epoch: number): { start: number; end: number }[];
}

/** One batch that a producer was asked to send, over all its attempts. */
export interface Send {
  readonly book: PartitionBook;
  readonly count: number;
  /** Where leaders stored it. */
  readonly copies: { offset: number; epoch: number }[];
}

/** One group's way through one partition. */
export class Reading {
  reprocessed = 0;
  private readonly done = new Ranges();
  private furthest = 0;

  /** Records below `owedFrom` were there before the group joined. */
  constructor(private readonly owedFrom: number) {}

  /** A member starts to read here, from a committed offset or after a reset. */
  startsAt(offset: number): void {
    this.furthest = Math.max(this.furthest, offset);
  }

  /** The application has finished with this record. */
  processed(offset: number): void {
    this.reprocessed += this.done.add(offset, offset + 1);
    this.startsAt(offset + 1);
  }

  get skipped(): number {
    return Math.max(0, this.furthest - this.owedFrom) - this.done.countWithin(this.owedFrom, this.furthest);
  }
}

class PartitionBook {
  /** By the leader epoch that stored them. */
  readonly acked = new Map<number, Ranges>();
  readonly storedTwice: Send[] = [];
  readonly readings = new Map<string, Reading>();
  /** By group: the log end offset when it first joined. */
  readonly joinedAt = new Map<string, number>();
  ackedCount = 0;

  lost(log: JudgedLog): number {
    let kept = 0;
    for (const [epoch, ranges] of this.acked) {
      for (const { start, end } of log.keptFrom(epoch)) kept += ranges.countWithin(start, end);
    }
    return this.ackedCount - kept;
  }

  duplicated(log: JudgedLog): number {
    let extra = 0;
    for (const { copies, count } of this.storedTwice) {
      const kept = copies.filter(({ offset, epoch }) =>
        log.keptFrom(epoch).some(({ start, end }) => start <= offset && offset < end),
      );
      extra += Math.max(0, kept.length - 1) * count;
    }
    return extra;
  }
}

/** Follows records from send to processing. It sees everything, and no node reads it. */
export class Ledger {
  private readonly topics = new Map<string, Map<number, PartitionBook>>();
  private readonly sends = new WeakMap<Uint8Array, Send>();
  private readonly joinedTopics = new Map<string, Set<string>>();
  private readonly unknowableGroups = new Set<string>();
  private acked = 0;
  private duplicatesKnowable = true;
  /** The figures of deleted topics. */
  private readonly closed = { lost: 0, duplicated: 0, readings: [] as [string, Reading][] };

  constructor(
    private readonly logsOf: (topic: string) => readonly (JudgedLog | undefined)[],
    private readonly startOffsets: ReadonlyMap<string, number>,
  ) {}

  beginSend(topic: string, partition: number, count: number): Send {
    return { book: this.book(topic, partition), count, copies: [] };
  }

  /** These bytes, the first chunk of a produce request's `records`, carry the send. Call it again if they are rebuilt. */
  carry(send: Send, bytes: Uint8Array): void {
    this.sends.set(bytes, send);
  }

  /** A leader stored these bytes, or found that it had them from an earlier attempt. */
  stored(bytes: Uint8Array, offset: number, epoch: number): void {
    const send = this.sends.get(bytes);
    if (!send || send.copies.some((copy) => copy.offset === offset && copy.epoch === epoch)) return;
    if (send.copies.push({ offset, epoch }) === 2) send.book.storedTwice.push(send);
  }

  /** The producer was told that the send is stored at this offset. With acks=0 nobody is told, so do not call it. */
  acknowledge({ book, copies, count }: Send, offset: number): void {
    const copy = copies.findLast((stored) => stored.offset === offset);
    if (!copy) return;
    this.acked += count;
    book.ackedCount += count - getOrCreate(book.acked, copy.epoch, () => new Ranges()).add(offset, offset + count);
  }

  /** A real client has produced: its retries cannot be told from new sends. */
  sawRealProducer(): void {
    this.duplicatesKnowable = false;
  }

  /** A real client is in the group: what it processes cannot be seen. */
  sawRealMember(group: string): void {
    this.unknowableGroups.add(group);
  }

  /** A member has received an assignment. From a group's first one on, it owes the topics' new records a reading. */
  joined(group: string, topics: readonly string[]): void {
    const known = getOrCreate(this.joinedTopics, group, () => new Set());
    for (const topic of topics) {
      if (known.has(topic)) continue;
      known.add(topic);
      this.logsOf(topic).forEach((log, partition) =>
        this.book(topic, partition).joinedAt.set(group, log?.endOffset ?? 0),
      );
    }
  }

  reading(group: string, topic: string, partition: number): Reading {
    const { readings, joinedAt } = this.book(topic, partition);
    return getOrCreate(readings, group, () => new Reading(joinedAt.get(group) ?? this.startOffsets.get(topic) ?? 0));
  }

  /** Call it before the topic's logs go: deletion loses nothing. */
  closeTopic(topic: string): void {
    this.addUp(topic, this.closed);
    this.topics.delete(topic);
  }

  state(): LedgerState {
    const totals = { ...this.closed, readings: [...this.closed.readings] };
    for (const topic of this.topics.keys()) this.addUp(topic, totals);
    const groups: LedgerState['groups'] = stateMap();
    for (const group of this.joinedTopics.keys()) groups[group] = { reprocessed: 0, skipped: 0 };
    for (const [group, { reprocessed, skipped }] of totals.readings) {
      const sum = groups[group];
      groups[group] = { reprocessed: (sum?.reprocessed ?? 0) + reprocessed, skipped: (sum?.skipped ?? 0) + skipped };
    }
    for (const group of this.unknowableGroups) groups[group] = { reprocessed: null, skipped: null };
    const duplicated = this.duplicatesKnowable ? totals.duplicated : null;
    return { acked: this.acked, lost: totals.lost, duplicated, groups };
  }

  private addUp(topic: string, totals: typeof this.closed): void {
    const logs = this.logsOf(topic);
    for (const [partition, book] of this.topics.get(topic) ?? []) {
      const log = logs[partition];
      totals.lost += log ? book.lost(log) : 0;
      totals.duplicated += log ? book.duplicated(log) : 0;
      totals.readings.push(...book.readings);
    }
  }

  private book(topic: string, partition: number): PartitionBook {
    const books = getOrCreate(this.topics, topic, () => new Map<number, PartitionBook>());
    return getOrCreate(books, partition, () => new PartitionBook());
  }
}
