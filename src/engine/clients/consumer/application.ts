import type { RunningTimer } from '../../../model/activity';
import type { ConsumerState } from '../../../model/state';
import { fromUtf8 } from '../../../protocol';
import type { Process } from '../../sim/process';
import type { Timer } from '../../sim/timer';
import { ZooKeeperConsumer } from '../legacy/consumer';
import { Consumer } from './consumer';
import type { ConsumerSetup } from './context';
import type { PolledRecord } from './fetched';
import { Forwarder } from './forwarder';
import type { Library, Poller } from './library';
import type { Cursor } from './ownership';
import type { ConsumerTally } from './tally';

/** Records that cannot be forwarded, such as one that is too large, must not be tried again in the same instant. */
const RETRY_PAUSE_MS = 100;

/** What the threads of one process share. */
export interface Home {
  readonly tally: ConsumerTally;
  readonly owned: () => Iterable<Cursor>;
  readonly onClosed: (status: 'stopped' | 'failed') => void;
}

/** The usual loop around a consumer: poll, process each record, commit if that is not automatic, and close at the end. */
export class ConsumerApplication implements Poller {
  readonly consumer: Library;
  private readonly forwarder: Forwarder | undefined;
  private phase: 'polling' | 'processing' | 'committing' | 'committed' | 'closing' = 'polling';
  private records: PolledRecord[] = [];
  private next = 0;
  private stopping: { cause: number | null } | undefined;
  /** The last stall since the last poll. */
  private stallEvent: number | null = null;
  /** The last slow record since the last poll. */
  private slowEvent: number | null = null;
  /** When it will have processed the records in hand, unless it is held up. */
  private workEndMs = 0;
  private readonly tally: ConsumerTally;
  private readonly stallTimer: Timer;
  /** Runs while the record at `next` is being processed. */
  private readonly workTimer: Timer;

  constructor(
    private readonly process: Process,
    private readonly setup: ConsumerSetup,
    private readonly home: Home,
  ) {
    const tally = (this.tally = home.tally);
    const { legacy, forward } = setup;
    const onGaveUp = (error: string): void => void (tally.error = error);
    const consumer = legacy
      ? new ZooKeeperConsumer(process, setup, this, legacy, onGaveUp)
      : new Consumer(process, setup, this);
    this.consumer = consumer;
    if (forward && consumer instanceof Consumer) {
      this.forwarder = new Forwarder(process, forward, consumer, () => {
        tally.error = forward.tally.error;
        this.close('failed');
      });
    }
    this.stallTimer = process.timer(() => this.endStall());
    this.workTimer = process.timer(() => this.run());
  }

  get activity(): ConsumerState['activity'] {
    if (this.stallTimer.running) return 'stalled';
    return this.phase === 'processing' ? 'processing' : 'polling';
  }

  /** Inside poll there is none to show: it is reset all the time. */
  get pollTimer(): RunningTimer | undefined {
    if (!(this.consumer instanceof Consumer)) return undefined;
    const { running, leftPollMs, pollDueMs } = this.consumer.membership.pollClock;
    if (!running || leftPollMs === undefined || pollDueMs === Infinity) return undefined;
    const { name, frozen } = this.process;
    return {
      kind: 'poll',
      setting: 'max.poll.interval.ms',
      owner: name,
      node: name,
      group: this.setup.group,
      member: null,
      startMs: leftPollMs,
      dueMs: pollDueMs,
      neglected: frozen || this.stallTimer.running || (this.workTimer.running && this.workEndMs >= pollDueMs),
    };
  }

  get silence(): number | null {
    return this.consumer instanceof Consumer ? this.consumer.membership.silence : null;
  }

  get inHand(): PolledRecord | undefined {
    return this.records.find((record, index) => index >= this.next && this.timeFor(record) > 0);
  }

  ownedInProcess(): Iterable<Cursor> {
    return this.home.owned();
  }

  /** The thread stops wherever it is, as at a breakpoint. */
  stall(forMs: number): void {
    const { sim, name } = this.process;
    if (this.phase === 'closing') return;
    this.stallEvent = sim.record({ type: 'stallStarted', node: name, group: this.setup.group, forMs });
    this.stallTimer.setAt(Math.max(sim.nowMs + forMs, this.stallTimer.running ? this.stallTimer.dueMs : 0));
    this.consumer.leavePoll(this.stallTimer.dueMs);
  }

  /** It finishes the records in hand first: the commit on close would pass over them. */
  stop(): void {
    this.stopping = { cause: this.process.sim.cause };
    if (this.stallTimer.running) this.endStall();
    else this.poll();
  }

  onEnded(): void {
    this.records[this.next]?.stint?.abandon(this.process.host.statusEvent);
  }

  poll(): void {
    if (this.phase === 'polling') this.run();
  }

  /** Without a stall or a slow record, it is slow because of how it was started, or it was frozen. */
  absenceCause(): number | null {
    return this.stallEvent ?? this.slowEvent ?? this.process.host.statusEvent;
  }

  report(error: string): void {
    this.tally.error = error;
    this.process.sim.record({ type: 'clientError', node: this.process.name, error });
  }

  private endStall(): void {
    const { sim, name } = this.process;
    this.stallTimer.cancel();
    sim.record({ type: 'stallEnded', node: name, group: this.setup.group });
    this.run();
  }

  /** Goes on until it has to wait. */
  private run(): void {
    while (!this.stallTimer.running && !this.workTimer.running) {
      if (this.phase === 'processing') this.finishRecord();
      else if (this.phase === 'committed') this.begin();
      else if (this.phase !== 'polling' || !this.pollOnce()) return;
    }
  }

  private pollOnce(): boolean {
    const { consumer, process, stopping } = this;
    this.stallEvent = this.slowEvent = null;
    if (stopping) {
      process.sim.cause = stopping.cause;
      return this.close('stopped');
    }
    if (consumer.thrown) {
      process.sim.cause = consumer.thrown.cause;
      this.report(consumer.thrown.error);
      return this.close('failed');
    }
    this.records = consumer.poll();
    this.next = 0;
    if (this.records.length === 0) return false;
    if (this.setup.commit === 'before') this.commitFirst();
    else this.begin();
    return true;
  }

  /** At most once: records whose commit has failed are not processed, but polled again by whoever then has them. */
  private commitFirst(): void {
    const { consumer, records } = this;
    this.phase = 'committing';
    consumer.commitSync((error) => {
      if (this.phase === 'closing') return;
      this.phase = 'committed';
      this.workTimer.set(0);
      if (error === null) return;
      if (!consumer.thrown) this.report(error);
      if (consumer instanceof Consumer) consumer.rewind(records);
      this.records = [];
      this.pollIn(RETRY_PAUSE_MS);
    });
  }

  private begin(): void {
    this.phase = 'processing';
    this.workEndMs = this.records.reduce((endMs, record) => endMs + this.timeFor(record), this.process.sim.nowMs);
    this.forwarder?.begin();
    this.startRecord();
  }

  private timeFor({ value }: PolledRecord): number {
    const { slowRecordsMs, processingMs } = this.setup;
    return (slowRecordsMs.size > 0 && value ? slowRecordsMs.get(fromUtf8(value)) : undefined) ?? processingMs;
  }

  private startRecord(): void {
    const { process, setup } = this;
    const record = this.records[this.next] as PolledRecord;
    const forMs = this.timeFor(record);
    if (forMs === 0) return;
    const { stint, offset, cursor } = record;
    if (stint) stint.inHand = offset;
    this.workTimer.set(forMs);
    const { 'session.timeout.ms': sessionMs, 'rebalance.timeout.ms': rebalanceMs } = setup.settings;
    if (forMs > setup.processingMs || forMs >= Math.min(sessionMs, rebalanceMs)) {
      const place = { topic: cursor.topic, partition: cursor.partition, offset };
      const slow = { type: 'slowRecord', node: process.name, group: setup.group, ...place, forMs } as const;
      this.slowEvent = process.sim.record(slow, process.host.statusEvent);
    }
    this.consumer.leavePoll(this.workTimer.dueMs);
  }

  private finishRecord(): void {
    const record = this.records[this.next++] as PolledRecord;
    record.stint?.processed(record.offset);
    this.tally.add(record.value && fromUtf8(record.value));
    this.forwarder?.send(record);
    if (this.next < this.records.length) this.startRecord();
    else if (this.forwarder) this.awaitForwarding(this.forwarder);
    else if (this.setup.commit === 'after') this.commit();
    else this.phase = 'polling';
  }

  /** Only a commit that comes after them waits for the copies to be acknowledged. The others can lose records. */
  private awaitForwarding(forwarder: Forwarder): void {
    this.phase = 'committing';
    this.consumer.leavePoll();
    if (this.setup.commit !== 'after') return forwarder.whenTaken(() => this.pollIn(0));
    forwarder.finish(this.records, (forwarded) => {
      if (!forwarded) this.tally.error = this.setup.forward?.tally.error ?? null;
      if (forwarded && !forwarder.transactional) this.commit();
      else this.pollIn(forwarded ? 0 : RETRY_PAUSE_MS);
    });
  }

  private pollIn(delayMs: number): void {
    if (this.phase === 'closing') return;
    this.phase = 'polling';
    this.workTimer.set(delayMs);
  }

  /** A failed commit is noted, and the next poll rejoins the group if it has to. */
  private commit(): void {
    this.phase = 'committing';
    this.consumer.commitSync((error) => {
      if (error !== null && !this.consumer.thrown) this.report(error);
      this.pollIn(0);
    });
  }

  private close(status: 'stopped' | 'failed'): false {
    this.phase = 'closing';
    const { home, consumer, forwarder } = this;
    const closeConsumer = (): void => consumer.close(() => home.onClosed(status));
    if (forwarder) forwarder.close(closeConsumer);
    else closeConsumer();
    return false;
  }
}
