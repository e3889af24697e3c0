import type { Sim } from '../engine/sim/sim';

/** The listener looks at the clock far more often than this, so a longer gap is a sleep or a debugger's breakpoint. */
export const PAUSE_FROM_MS = 2000;

/** Maps real time to a cluster's time, from wherever that stands. */
export class WallClock {
  private lastReadMs: number;
  /** Real time minus cluster time. */
  private offsetMs: number;

  /** `elapsed` never goes back; `timestamp` is the time of day, which may. */
  constructor(
    private readonly sim: Sim,
    private readonly elapsed: () => number = () => performance.now(),
    private readonly timestamp: () => number = Date.now,
  ) {
    this.lastReadMs = elapsed();
    this.offsetMs = this.lastReadMs - sim.nowMs;
  }

  /** The cluster time that it is now. Also keeps the cluster's timestamps true to the time of day. */
  read(): number {
    const realMs = this.elapsed();
    // The clients slept too. Were the gap played, every session would expire before they could send a heartbeat.
    if (realMs - this.lastReadMs > PAUSE_FROM_MS) this.offsetMs += realMs - this.lastReadMs;
    this.lastReadMs = realMs;
    // Someone else has moved the cluster's clock.
    if (realMs - this.offsetMs < this.sim.nowMs) this.offsetMs = realMs - this.sim.nowMs;
    const nowMs = Math.max(this.sim.nowMs, Math.floor(realMs - this.offsetMs));

    const epochMs = this.timestamp() - nowMs;
    // The two clocks tick out of step, and following that jitter would make timestamps go back.
    if (Math.abs(epochMs - this.sim.epochMs) > 2) this.sim.epochMs = epochMs;
    return nowMs;
  }
}
