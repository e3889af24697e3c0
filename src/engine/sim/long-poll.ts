import type { Call } from './call';

/** The server's side of a request that it holds until it has news, or until `waitMs` have passed. */
export interface LongPoll {
  readonly call: Call;
  readonly waitMs: number;
  /** The wait is over: answer with whatever there is. */
  expire(): void;
  /** The identical request has come again, unseen, for the last time at `arrivedMs`. */
  renewed(arrivedMs: number): void;
  /** That request was answered, unseen, and nothing is held now. Returns the empty response. */
  release(): unknown;
  /** After `release`: the identical request arrives once more. */
  repeat(): void;
}

export interface IdleCycle {
  /** When the request last reached the server. */
  arrivedMs: number;
  phase: 'held' | 'responding' | 'requesting';
}

/**
 * Where an idle long poll would be by now, had each round been played: held for `waitMs`, then the empty response
 * and the next request cross in `latencyMs` each. `isPast` says whether a step due at some time has been taken.
 */
export function idleCycle(
  firstArrivedMs: number,
  { waitMs, latencyMs, nowMs }: { waitMs: number; latencyMs: number; nowMs: number },
  isPast: (step: 'arrival' | 'expiry' | 'response', dueMs: number) => boolean,
): IdleCycle {
  const periodMs = waitMs + 2 * latencyMs;
  let arrivedMs = nowMs - ((nowMs - firstArrivedMs) % periodMs);
  if (arrivedMs > firstArrivedMs && !isPast('arrival', arrivedMs)) arrivedMs -= periodMs;
  if (!isPast('expiry', arrivedMs + waitMs)) return { arrivedMs, phase: 'held' };
  return { arrivedMs, phase: isPast('response', arrivedMs + waitMs + latencyMs) ? 'requesting' : 'responding' };
}
