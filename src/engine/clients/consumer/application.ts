import type { RunningTimer } from '../../../model/activity';
import { LIMITS } from '../../../model/limits';
import type { ConsumerState } from '../../../model/state';
import { fromUtf8 } from '../../../protocol';
import type { Program } from '../../sim/host';
import type { Process } from '../../sim/process';
import type { Timer } from '../../sim/timer';
import { ZooKeeperConsumer } from '../legacy/consumer';
import { Consumer } from './consumer';
import type { ConsumerSetup } from './context';
import type { PolledRecord } from './fetched';
import { Forwarder } from './forwarder';
import type { Library, Poller } from './library';

/** Records that cannot be forwarded, such as one that is too large, must not be tried again in the same instant. */
const RETRY_PAUSE_MS = 100;

/** Large values are forgotten sooner, or a consumer would hold on to all that retention has freed. */
const MAX_KEPT_CHARACTERS = 64 * 1024 * 1024;

/** What a consumer's application has done, over all its starts. */
export class ConsumerTally {
  count = 0;
  error: string | null = null;
  private characters = 0;
  private readonly values: (string | null)[] = [];

  add(value: string | null): void {
    const { values } = this;
    this.count++;
    this.characters += value?.length ?? 0;
    if (values.push(value) < 2 * LIMITS.receivedValues && this.characters < MAX_KEPT_CHARACTERS) return;
    for (const dropped of values.splice(0, values.length >>> 1)) this.characters -= dropped?.length ?? 0;
  }

  get latest(): (string | null)[] {
    return this.values.slice(-LIMITS.receivedValues);
  }
}

/** The usual loop around a consumer: poll, process each record, commit if that is not automatic, and close at the end. */
export class ConsumerApplication implements Program, Poller {
  readonly consumer: Library;
  private readonly forwarder: Forwarder | undefined;
  private phase: 'polling' | 'processing' | 'committing' | 'closing' = 'polling';
  private records: PolledRecord[] = [];
  private next = 0;
  private stopping: { cause: number | null } | undefined;
  /** The last stall since the last poll. */
  private stallEvent: number | null = null;
  private readonly stallTimer: Timer;
  /** Runs while the record at `next` is being processed. */
  private readonly workTimer: Timer;

  constructor(
    private readonly process: Process,
    private readonly setup: ConsumerSetup,
    private readonly tally: ConsumerTally,
  ) {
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
    const { running, leftPollMs, pollDueMs } = this.consumer.heartbeat;
    if (!running || leftPollMs === undefined) return undefined;
    const { name, frozen } = this.process;
    const workEndMs = this.workTimer.dueMs + (this.records.length - this.next - 1) * this.setup.processingMs;
    return {
      kind: 'poll',
      setting: 'max.poll.interval.ms',
      owner: name,
      node: name,
      group: this.setup.group,
      member: null,
      startMs: leftPollMs,
      dueMs: pollDueMs,
      neglected: frozen || this.stallTimer.running || (this.workTimer.running && workEndMs >= pollDueMs),
    };
  }

  /** The thread stops wherever it is, as at a breakpoint. */
  stall(forMs: number): void {
    const { sim, name } = this.process;
    if (this.phase === 'closing') return;
    this.stallEvent = sim.record({ type: 'stallStarted', node: name, group: this.setup.group, forMs });
    this.stallTimer.setAt(Math.max(sim.nowMs + forMs, this.stallTimer.running ? this.stallTimer.dueMs : 0));
    this.consumer.leavePoll();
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

  /** Without a stall, it is slow because of how it was started, or it was frozen. */
  absenceCause(): number | null {
    return this.stallEvent ?? this.process.host.statusEvent;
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
      else if (this.phase !== 'polling' || !this.pollOnce()) return;
    }
  }

  private pollOnce(): boolean {
    const { consumer, process, stopping } = this;
    this.stallEvent = null;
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
    this.phase = 'processing';
    this.forwarder?.begin();
    this.startRecord();
    return true;
  }

  private startRecord(): void {
    if (this.setup.processingMs === 0) return;
    const { stint, offset } = this.records[this.next] as PolledRecord;
    if (stint) stint.inHand = offset;
    this.consumer.leavePoll();
    this.workTimer.set(this.setup.processingMs);
  }

  private finishRecord(): void {
    const record = this.records[this.next++] as PolledRecord;
    record.stint?.processed(record.offset);
    this.tally.add(record.value && fromUtf8(record.value));
    this.forwarder?.send(record);
    if (this.next < this.records.length) this.startRecord();
    else if (this.forwarder) this.awaitForwarding(this.forwarder);
    else if (this.setup.settings['enable.auto.commit']) this.phase = 'polling';
    else this.commit();
  }

  /** Auto-commit does not wait for the copies to be acknowledged, so it can lose records. */
  private awaitForwarding(forwarder: Forwarder): void {
    this.phase = 'committing';
    this.consumer.leavePoll();
    if (this.setup.settings['enable.auto.commit']) return forwarder.whenTaken(() => this.pollIn(0));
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

  private report(error: string): void {
    this.tally.error = error;
    this.process.sim.record({ type: 'clientError', node: this.process.name, error });
  }

  private close(status: 'stopped' | 'failed'): false {
    this.phase = 'closing';
    const { process, consumer, forwarder } = this;
    const closeConsumer = (): void => consumer.close(() => process.exit(status));
    if (forwarder) forwarder.close(closeConsumer);
    else closeConsumer();
    return false;
  }
}
