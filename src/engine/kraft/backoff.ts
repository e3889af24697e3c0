import type { Sim } from '../sim/sim';

const MAX_BACKOFF_MS = 500;
/** The wait is about this part of the time for which the attempts have been failing. */
const GROWTH = 1 / 50;

/** The wait between attempts. Kafka's stays the same; this one grows with an outage, so that hours of one stay cheap. */
export class Backoff {
  private failingSinceMs: number | undefined;

  constructor(
    private readonly sim: Sim,
    private readonly leastMs: number,
  ) {}

  nextMs(): number {
    const { nowMs } = this.sim;
    const grownMs = Math.floor((nowMs - (this.failingSinceMs ??= nowMs)) * GROWTH);
    return Math.max(1, this.leastMs, Math.min(MAX_BACKOFF_MS, grownMs));
  }

  reset(): void {
    this.failingSinceMs = undefined;
  }
}
