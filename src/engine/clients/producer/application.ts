import type { Produce } from '../../../model/steps';
import { ErrorCode, errorName, toUtf8 } from '../../../protocol';
import type { Program } from '../../sim/host';
import type { Process } from '../../sim/process';
import type { Timer } from '../../sim/timer';
import { NetworkClient } from '../net/network-client';
import { Accumulator, sizeUpperBound } from './accumulator';
import type { ProducerContext, ProducerSetup } from './context';
import { Sender } from './sender';

/** What a producer's application has done, over all its starts. */
export class ProducerTally {
  readonly topics = new Set<string>();
  acked = 0;
  failed = 0;
  error: string | null = null;
  /** The last number that it sent by itself. */
  streamed = 0;
}

const DOT = 0x2e;

function padded(value: Uint8Array, size = 0): Uint8Array {
  if (value.length >= size) return value;
  const bytes = new Uint8Array(size).fill(DOT);
  bytes.set(value);
  return bytes;
}

interface Job {
  readonly args: Produce;
  readonly cause: number | null;
  /** Whether it is the next number of the producer's own stream. */
  readonly streamed: boolean;
  next: number;
}

/** An application with one thread, which calls `send` for each value in turn, and the producer that it calls. */
export class ProducerApplication implements Program {
  private readonly context: ProducerContext;
  private readonly accumulator: Accumulator;
  private readonly sender: Sender;
  private readonly jobs: Job[] = [];
  /** When the `send` that is blocked now gives up. */
  private blockedUntilMs: number | undefined;
  private stopping: { cause: number | null } | undefined;
  /** Records that fail the same way as those before them are not news. */
  private lastErrorCode: number = ErrorCode.NONE;
  private readonly blockTimer: Timer;
  private readonly streamTimer: Timer;

  constructor(
    process: Process,
    setup: ProducerSetup,
    private readonly tally: ProducerTally,
  ) {
    const { settings, profile, bootstrapIds, stream } = setup;
    const alarm = process.after(0, () => this.run());
    const wake = (): void => {
      if (!alarm.running) alarm.set(0);
    };
    const options = {
      settings,
      software: profile.software,
      bootstrapIds,
      allowAutoTopicCreation: true,
      onChange: wake,
    };
    const client = new NetworkClient(process, options);
    const onCompleted = (count: number, errorCode: number): void => this.onCompleted(count, errorCode);
    this.context = { ...setup, process, sim: process.sim, client, wake, onCompleted };
    this.accumulator = new Accumulator(this.context);
    this.sender = new Sender(this.context, this.accumulator);
    this.blockTimer = process.timer(wake);
    this.streamTimer = process.timer(() => {
      if (!stream || this.stopping) return;
      const { topic, size, keys } = stream;
      const key = keys === undefined ? undefined : `k${(tally.streamed % keys) + 1}`;
      const args = { topic, key, size, values: [String(++tally.streamed)] };
      this.jobs.push({ args, cause: null, streamed: true, next: 0 });
      this.run();
    });
    if (stream) this.streamTimer.set(0);
  }

  produce(args: Produce): void {
    this.jobs.push({ args, cause: this.context.sim.cause, streamed: false, next: 0 });
    this.context.wake();
  }

  loseAck(): void {
    this.sender.ackToLose = { cause: this.context.sim.cause };
  }

  /** Sends what it was given, and waits until each record is acknowledged or has failed. */
  stop(): void {
    this.stopping = { cause: this.context.sim.cause };
    this.run();
  }

  private run(): void {
    const { jobs, context, stopping } = this;
    for (let job = jobs[0]; job && this.work(job); job = jobs[0]) {
      jobs.shift();
      if (job.streamed) this.streamTimer.set(Math.max(1, context.stream?.everyMs ?? 0));
    }
    this.sender.flushing = stopping !== undefined && jobs.length === 0;
    this.sender.run();
    if (stopping && jobs.length === 0 && this.accumulator.incomplete.size === 0) {
      context.sim.cause = stopping.cause;
      context.process.exit('stopped');
    }
  }

  /** False while a `send` blocks. */
  private work(job: Job): boolean {
    const { sim, settings } = this.context;
    const { values, topic } = job.args;
    this.tally.topics.add(topic);
    for (; job.next < values.length; job.next++) {
      sim.cause = job.cause;
      if (!this.trySend(job.args, job.next)) {
        this.blockedUntilMs ??= this.blockTimer.set(settings['max.block.ms']).dueMs;
        if (sim.nowMs < this.blockedUntilMs) return false;
        // An application that is shutting down does not wait that long again for each value.
        const givenUp = this.stopping ? values.length - job.next : 1;
        this.onCompleted(givenUp, ErrorCode.REQUEST_TIMED_OUT);
        job.next += givenUp - 1;
        this.accumulator.exhausted = false;
      }
      this.blockedUntilMs = undefined;
      this.blockTimer.cancel();
    }
    return true;
  }

  /** False if it has to wait, for metadata that has the partition or for memory. */
  private trySend({ topic, values, key, partition, spread, size }: Produce, index: number): boolean {
    const { client, settings, profile, sim } = this.context;
    const { metadata } = client;
    const refuse = (errorCode: number): true => {
      this.onCompleted(1, errorCode);
      return true;
    };
    if (metadata.invalidTopics.has(topic)) return refuse(ErrorCode.INVALID_TOPIC_EXCEPTION);
    metadata.want(topic);
    const count = metadata.partitionCount(topic);
    if (count <= (partition ?? 0)) {
      metadata.requestUpdate();
      return false;
    }
    const value = values[index] ?? null;
    const record = {
      timestamp: sim.timestampMs,
      key: key === undefined ? null : toUtf8(key),
      value: value === null ? null : padded(toUtf8(value), size),
    };
    const limitBytes = Math.min(settings['max.request.size'], settings['buffer.memory']);
    if (sizeUpperBound(record) > limitBytes) return refuse(ErrorCode.MESSAGE_TOO_LARGE);
    if (settings['batch.size'] > settings['buffer.memory']) return refuse(ErrorCode.INVALID_CONFIG);
    const chosen = partition ?? (spread ? index % count : record.key && profile.partitionForKey(record.key, count));
    return this.accumulator.append(topic, chosen ?? undefined, record);
  }

  private onCompleted(count: number, errorCode: number): void {
    const { tally } = this;
    const { sim, process } = this.context;
    if (errorCode === ErrorCode.NONE) tally.acked += count;
    else {
      tally.failed += count;
      tally.error = errorName(errorCode);
      if (errorCode !== this.lastErrorCode) sim.note({ type: 'clientError', node: process.name, error: tally.error });
    }
    this.lastErrorCode = errorCode;
  }
}
