import type { EventBody } from '../../model/events';
import { MalformedError, type Decompress } from '../../protocol';
import { History } from './history';
import type { Marks } from './marks';
import { Network } from './network';
import { Scheduler } from './scheduler';

/** Time 0 of a simulated run, as a timestamp: 2025-01-01T00:00:00Z. */
const DEFAULT_EPOCH_MS = 1_735_689_600_000;

/** What all nodes share: the clock, the network and the record of events. */
export class Sim {
  readonly scheduler = new Scheduler();
  readonly history = new History();
  readonly network = new Network(this);
  /** Set while the past is being recorded. */
  marks: Marks | undefined;
  /** The timestamp of time 0. */
  epochMs = DEFAULT_EPOCH_MS;
  /**
   * The event behind the running task. Messages and timers carry it along, and `record` moves it on.
   * Code that answers from stored state sets it to the event that made that state.
   */
  cause: number | null = null;

  /** While the cluster is being brought up for time 0, only its first election is recorded. */
  booting = true;

  /** Only real clients compress, so the listener supplies this. */
  decompress: Decompress = (type) => {
    throw new MalformedError(`${type} batches need a decompressor`);
  };

  constructor(readonly seed: number) {}

  get nowMs(): number {
    return this.scheduler.nowMs;
  }

  /** What `System.currentTimeMillis()` would return. */
  get timestampMs(): number {
    return this.epochMs + this.scheduler.nowMs;
  }

  /** Records the event as the cause of whatever the running task does next, and returns its id. */
  record(body: EventBody, cause = this.cause): number | null {
    if (this.booting && body.type !== 'controllerElected' && body.type !== 'controllerActivated')
      return (this.cause = null);
    const id = this.history.nextEventId++;
    this.history.add({ id, timeMs: this.nowMs, cause, ...body });
    return (this.cause = id);
  }

  /** Records an event that is one of several effects of the same cause. */
  note(body: EventBody): number | null {
    const { cause } = this;
    const id = this.record(body);
    this.cause = cause;
    return id;
  }
}
