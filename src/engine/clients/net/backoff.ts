import type { Random } from '../../sim/random';

/** The wait, given how many attempts failed before the last one. */
export type Backoff = (earlierFailures: number) => number;

/**
 * Doubles from `initialMs` up to `maxMs`, with 20% jitter; it is constant if there is no room to grow.
 * It is never 0: on a network without latency, the clock would stand still while the client retries.
 */
export function exponentialBackoff(random: Random, initialMs: number, maxMs: number): Backoff {
  return (earlierFailures) => {
    if (maxMs <= initialMs) return Math.max(1, maxMs);
    const termMs = Math.min(maxMs, initialMs * 2 ** Math.min(earlierFailures, 62));
    return Math.max(1, Math.min(maxMs, Math.floor(termMs * (0.8 + 0.4 * random.fraction()))));
  };
}
