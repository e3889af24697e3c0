import { errorName } from '../../../protocol';
import type { ConsumerContext } from './context';

/** The same loss within this time is part of one retry loop. */
const REPEAT_MS = 5000;

/**
 * Records the finding and losing of the coordinator. While a broker is dead or cannot store offsets, a consumer goes
 * round that loop several times a second, which would push everything else out of the history.
 */
export class CoordinatorLog {
  /** The event that made it look for a coordinator. */
  searchCause: number | null;
  /** The broker that it has shaken hands with, and not lost since. */
  private current: number | undefined;
  private last: { broker: number; error: string; atMs: number; cause: number | null; recorded: boolean } | undefined;

  constructor(private readonly context: ConsumerContext) {
    this.searchCause = context.sim.cause;
  }

  reached(broker: number): void {
    const { sim, who } = this.context;
    const { last } = this;
    this.current = broker;
    if (last?.recorded === false) {
      if (last.broker === broker) return;
      this.recordLoss();
    }
    sim.record({ type: 'coordinatorFound', ...who, broker }, this.searchCause);
  }

  lost(errorCode: number): void {
    const { nowMs, cause } = this.context.sim;
    const { current: broker, last } = this;
    if (broker === undefined) return;
    const error = errorName(errorCode);
    this.current = undefined;
    this.last = { broker, error, atMs: nowMs, cause, recorded: false };
    if (last?.broker !== broker || last.error !== error || nowMs - last.atMs > REPEAT_MS) this.recordLoss();
  }

  private recordLoss(): void {
    const { sim, who } = this.context;
    if (!this.last) return;
    const { broker, error, cause } = this.last;
    this.last.recorded = true;
    this.searchCause = sim.record({ type: 'coordinatorLost', ...who, broker, error }, cause);
  }
}
