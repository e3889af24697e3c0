import type { Process } from '../../sim/process';
import { TIMER_LANE } from '../../sim/scheduler';
import { Timer } from '../../sim/timer';

const NODE_IDS = 2048;

/**
 * A timer that traffic keeps putting off. While that traffic is an idle long poll, it is set less often, so its turn
 * within a millisecond must not depend on when it was set: it has a lane of its own, and a new entry each time.
 */
export class Deadline {
  private timer: Timer | undefined;
  private readonly lane: number;

  /** `about` is the node that it watches. No other deadline of `owner` may have the same. */
  constructor(
    private readonly process: Process,
    { owner, about }: { owner: number; about: number },
    private readonly onDue: () => void,
  ) {
    this.lane = TIMER_LANE - 1 - (owner * NODE_IDS + about);
  }

  /** Infinity while it is not running. */
  get dueMs(): number {
    return this.timer?.dueMs ?? Infinity;
  }

  setAt(dueMs: number): void {
    if (dueMs === this.dueMs) return;
    this.timer?.cancel();
    this.timer = dueMs === Infinity ? undefined : new Timer(this.process, this.onDue, this.lane).setAt(dueMs);
  }
}
