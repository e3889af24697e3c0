import type { Produce } from '../../../model/steps';
import { toUtf8 } from '../../../protocol';
import type { Program } from '../../sim/host';
import type { Process } from '../../sim/process';
import type { Timer } from '../../sim/timer';
import { Caller, type Call, type ProducerTally } from './caller';
import type { ProducerSetup } from './context';

/** What a producer sends by itself. */
export interface Stream {
  readonly topic: string;
  readonly everyMs: number;
  readonly size?: number;
  readonly keys?: number;
  readonly perTransaction: number;
}

const DOT = 0x2e;

function padded(value: Uint8Array, size = 0): Uint8Array {
  if (value.length >= size) return value;
  const bytes = new Uint8Array(size).fill(DOT);
  bytes.set(value);
  return bytes;
}

function sending({ topic, values, key, partition, spread, size }: Produce): Call {
  const keyBytes = key === undefined ? null : toUtf8(key);
  return {
    kind: 'send',
    topic,
    count: values.length,
    record(index) {
      const text = values[index] ?? null;
      const value = text === null ? null : padded(toUtf8(text), size);
      return { topic, key: keyBytes, value, partition, turn: spread && index };
    },
  };
}

/** An application that sends what steps give it, and perhaps a stream of numbers. */
export class ProducerApplication implements Program {
  /** Whether it has been told to begin a transaction, and not yet to end it. */
  inTransaction = false;
  private readonly caller: Caller;
  private streamedInTransaction = 0;
  private stopping = false;
  private readonly streamTimer: Timer;

  constructor(
    private readonly process: Process,
    setup: ProducerSetup,
    private readonly tally: ProducerTally,
    readonly stream: Stream | undefined,
  ) {
    this.caller = new Caller(process, setup, tally, () => process.exit('failed'));
    this.streamTimer = process.timer(() => stream && this.sendNext(stream));
    if (stream) this.streamTimer.set(0);
  }

  get transactional(): boolean {
    return this.caller.producer.transactions !== undefined;
  }

  produce(args: Produce): void {
    this.caller.call(sending(args));
  }

  transact(kind: 'begin' | 'commit' | 'abort'): void {
    this.inTransaction = kind === 'begin';
    this.streamedInTransaction = 0;
    this.caller.call({ kind });
  }

  loseAck(): void {
    this.caller.producer.sender.ackToLose = { cause: this.process.sim.cause };
  }

  stop(): void {
    this.stopping = true;
    if (this.stream && this.inTransaction) this.transact('commit');
    this.caller.close(() => this.process.exit('stopped'));
  }

  private sendNext({ topic, size, keys, everyMs, perTransaction }: Stream): void {
    const { caller, tally, transactional } = this;
    if (this.stopping) return;
    this.process.sim.cause = null;
    if (transactional && (!this.inTransaction || caller.aborted)) this.transact('begin');
    const key = keys === undefined ? undefined : `k${(tally.streamed % keys) + 1}`;
    this.produce({ topic, key, size, values: [String(++tally.streamed)] });
    if (transactional && ++this.streamedInTransaction >= perTransaction) this.transact('commit');
    caller.call({ kind: 'then', proceed: () => this.streamTimer.set(Math.max(1, everyMs)) });
  }
}
