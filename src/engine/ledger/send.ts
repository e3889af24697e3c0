import type { ProduceExchange } from '../../model/activity';
import type { LedgerEntry } from '../../model/state';
import { Batch, ErrorCode, errorName } from '../../protocol';
import type { PartitionBook } from './book';

/** Where a leader stored a send. `entry` is set while it counts as an extra copy. */
export interface Copy {
  readonly offset: number;
  readonly epoch: number;
  readonly attempt: Attempt;
  kept: boolean;
  entry?: LedgerEntry;
}

/** One batch that a producer was asked to send, over all its attempts. */
export class Send {
  readonly copies: Copy[] = [];
  attempts = 0;

  constructor(
    readonly book: PartitionBook,
    readonly producer: string,
    readonly count: number,
  ) {}
}

/** One batch in one produce request. The producer and the leader each say what they saw of it. */
export class Attempt {
  readonly number: number;
  readonly sentMs: number;
  readonly stamp: Pick<ProduceExchange, 'producerId' | 'producerEpoch' | 'baseSequence'>;
  handling: ProduceExchange['handling'] = null;
  answer: ProduceExchange['answer'] = null;
  /** Its records, where they can be kept: a real client's buffer is used again. */
  batch: Uint8Array | undefined;
  /** The event that kept the producer from hearing of success. */
  failure: number | null = null;

  constructor(
    readonly id: number,
    readonly send: Send,
    readonly broker: number,
    readonly acks: number,
    batch: Uint8Array,
  ) {
    this.number = ++send.attempts;
    this.sentMs = send.book.sim.nowMs;
    this.stamp = {
      producerId: Batch.producerId(batch),
      producerEpoch: Batch.producerEpoch(batch),
      baseSequence: Batch.baseSequence(batch),
    };
  }

  /** `stored` is the batch in the leader's log: just appended, or there from an earlier attempt. */
  accepted(outcome: 'appended' | 'duplicate', stored: Uint8Array): void {
    const { book } = this.send;
    const offset = Batch.baseOffset(stored);
    this.handling = { timeMs: book.sim.nowMs, outcome, offset };
    this.batch ??= stored;
    book.stored(this, offset, Batch.leaderEpoch(stored));
  }

  refused(errorCode: number): void {
    this.handling = { timeMs: this.send.book.sim.nowMs, outcome: 'refused', error: errorName(errorCode) };
  }

  answered(errorCode: number): void {
    const { book } = this.send;
    const error = errorCode === ErrorCode.NONE ? null : errorName(errorCode);
    this.answer = { timeMs: book.sim.nowMs, outcome: 'arrived', error };
    if (error !== null && this.handling?.outcome === 'appended')
      this.failure = book.troubleAt(this.broker, this.sentMs);
  }

  /** The connection ended first. */
  unanswered(): void {
    const { sim } = this.send.book;
    this.answer = { timeMs: sim.nowMs, outcome: 'lost', error: null };
    this.failure = sim.cause ?? this.send.book.troubleAt(this.broker, this.sentMs);
  }
}
