import type { Process } from '../../sim/process';
import type { Timer } from '../../sim/timer';
import type { ProducerSetup } from './context';
import { Producer, type Outgoing } from './producer';
import type { GroupOffsets } from './transactions';

/** What a producer's application has done, over all its starts. */
export class ProducerTally {
  readonly topics = new Set<string>();
  acked = 0;
  failed = 0;
  error: string | null = null;
  /** The last number that it sent by itself. */
  streamed = 0;
}

export type Call =
  | { kind: 'send'; topic: string; count: number; record: (index: number) => Outgoing }
  | { kind: 'offsets'; offsets: GroupOffsets }
  | { kind: 'begin' | 'commit' | 'abort' | 'flush' }
  /** The thread has got this far. */
  | { kind: 'then'; proceed: () => void };

interface Job {
  readonly call: Call;
  readonly cause: number | null;
  /** How many records it has sent; for another call, 1 once it is made and only has to return. */
  next: number;
}

/**
 * An application thread that makes its calls to a producer one after the other. When a transaction fails, it does what
 * a `catch` block would: it aborts, and leaves out the rest of that transaction's calls.
 */
export class Caller {
  readonly producer: Producer;
  /** Why the latest transaction was aborted, and the event that reported it. */
  aborted: { error: string; event: number | null } | undefined;
  /** The event that reported its last error. */
  errorEvent: number | null = null;
  private readonly jobs: Job[] = [];
  /** When the call that is blocked now times out. */
  private blockedUntilMs: number | undefined;
  private closing = false;
  private failed = false;
  /** Records that fail the same way as those before them are not news. */
  private lastError: string | null = null;
  private readonly blockTimer: Timer;

  constructor(
    private readonly process: Process,
    setup: ProducerSetup,
    private readonly tally: ProducerTally,
    /** The producer can do nothing more. */
    private readonly onFatal: () => void,
  ) {
    const alarm = process.after(0, () => this.run());
    const wake = (): void => {
      if (!alarm.running) alarm.set(0);
    };
    this.producer = new Producer(process, setup, {
      wake,
      onCompleted: (count, error) => this.onCompleted(count, error),
    });
    this.blockTimer = process.timer(wake);
  }

  call(...calls: Call[]): void {
    for (const call of calls) this.jobs.push({ call, cause: this.process.sim.cause, next: 0 });
    this.producer.context.wake();
  }

  /** Waits until each record is acknowledged or has failed. A transaction that is still open is aborted. */
  close(onClosed: () => void): void {
    this.closing = true;
    if (this.failed) onClosed();
    else this.call({ kind: 'flush' }, { kind: 'abort' }, { kind: 'then', proceed: onClosed });
  }

  private run(): void {
    const { jobs, process, producer } = this;
    const { transactions, sender } = producer;
    if (this.failed) return;
    if (transactions?.error && transactions.state === 'fatal') {
      this.failed = true;
      process.sim.cause = transactions.error.cause;
      this.report(transactions.error.name);
      sender.run();
      process.sim.cause = this.errorEvent;
      return this.onFatal();
    }
    this.catchAbortable();
    for (let job = jobs[0]; job && process.alive && this.work(job); job = jobs[0]) jobs.shift();
    if (!process.alive) return;
    sender.flushing = jobs[0]?.call.kind === 'flush';
    sender.run();
  }

  private catchAbortable(): void {
    const { transactions } = this.producer;
    if (!transactions?.error || transactions.state !== 'abortable') return;
    const { sim } = this.process;
    const { name, cause } = transactions.error;
    sim.cause = cause;
    this.report(name);
    this.aborted = { error: name, event: this.errorEvent };
    sim.cause = this.errorEvent;
    transactions.enter('aborting');
  }

  /** False while the call blocks. */
  private work(job: Job): boolean {
    const { call } = job;
    this.process.sim.cause = job.cause;
    if (call.kind === 'send') return this.send(job, call);
    if (call.kind === 'then') call.proceed();
    else if (call.kind === 'flush') return this.producer.accumulator.incomplete.size === 0;
    else if (!this.transact(job, call)) {
      if (!this.timesOut()) return false;
      // Java lets the application do nothing but repeat the call, or close.
      this.report('REQUEST_TIMED_OUT');
      if (!this.closing) return this.timesOut();
      this.aborted ??= { error: 'REQUEST_TIMED_OUT', event: this.errorEvent };
    }
    this.unblock();
    return true;
  }

  private transact(job: Job, call: Call): boolean {
    const { transactions } = this.producer;
    if (!transactions) return true;
    if (job.next === 0 && transactions.state === 'open') {
      job.next = 1;
      if (call.kind === 'offsets') transactions.offsets = call.offsets;
      else transactions.enter(call.kind === 'commit' ? 'committing' : 'aborting');
    }
    if (transactions.state === 'open') return transactions.offsets === undefined;
    if (transactions.state !== 'ready') return false;
    if (call.kind === 'begin') {
      this.aborted = undefined;
      transactions.enter('open');
    }
    return true;
  }

  private send(job: Job, { topic, count, record }: Extract<Call, { kind: 'send' }>): boolean {
    const { producer, process } = this;
    this.tally.topics.add(topic);
    for (; job.next < count; job.next++) {
      this.catchAbortable();
      process.sim.cause = job.cause;
      if (this.aborted) {
        this.tally.failed += count - job.next;
        break;
      }
      if (!producer.trySend(record(job.next))) {
        if (!this.timesOut()) return false;
        // An application that is shutting down does not wait that long again for each value.
        const givenUp = this.closing ? count - job.next : 1;
        producer.refuse(givenUp, 'REQUEST_TIMED_OUT');
        job.next += givenUp - 1;
        producer.accumulator.exhausted = false;
      }
      this.unblock();
    }
    this.unblock();
    this.catchAbortable();
    return true;
  }

  /** Says whether the call has now been blocked for `max.block.ms`. */
  private timesOut(): boolean {
    const { settings, sim } = this.producer.context;
    const leastMs = this.producer.transactions ? 1 : 0;
    this.blockedUntilMs ??= this.blockTimer.set(Math.max(leastMs, settings['max.block.ms'])).dueMs;
    if (sim.nowMs < this.blockedUntilMs) return false;
    this.unblock();
    return true;
  }

  private unblock(): void {
    this.blockedUntilMs = undefined;
    this.blockTimer.cancel();
  }

  private onCompleted(count: number, error: string | null): void {
    if (error === null) {
      this.tally.acked += count;
      this.lastError = null;
    } else {
      this.tally.failed += count;
      this.report(error);
    }
  }

  private report(error: string): void {
    const { sim, name } = this.process;
    if (error !== this.lastError) this.errorEvent = sim.note({ type: 'clientError', node: name, error });
    this.tally.error = this.lastError = error;
  }
}
