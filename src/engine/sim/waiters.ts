import type { Process } from './process';
import type { Timer } from './timer';

interface Waiter {
  isReady(): boolean;
  done(ready: boolean): void;
  deadlineMs: number;
  cause: number | null;
}

/** Operations that wait for a condition or their deadline, as in Kafka's purgatories. One timer serves them all. */
export class Waiters {
  private waiting: Waiter[] = [];
  private readonly timer: Timer;

  constructor(private readonly process: Process) {
    this.timer = process.timer(() => this.check());
  }

  /** Calls `done`, perhaps at once, with whether the condition came to hold in time. */
  add(isReady: () => boolean, timeoutMs: number, done: (ready: boolean) => void): void {
    if (isReady()) return done(true);
    const { nowMs, cause } = this.process.sim;
    const deadlineMs = nowMs + Math.max(0, timeoutMs);
    this.waiting.push({ isReady, done, deadlineMs, cause });
    if (deadlineMs < this.timer.dueMs) this.timer.setAt(deadlineMs);
  }

  /** Call it whenever a condition may have changed. */
  check(): void {
    if (this.waiting.length === 0) return;
    const { sim } = this.process;
    const { waiting } = this;
    const ended: [Waiter, boolean][] = [];
    let earliestMs = Infinity;
    this.waiting = [];
    for (const waiter of waiting) {
      const ready = waiter.isReady();
      if (ready || waiter.deadlineMs <= sim.nowMs) {
        ended.push([waiter, ready]);
      } else {
        this.waiting.push(waiter);
        earliestMs = Math.min(earliestMs, waiter.deadlineMs);
      }
    }
    if (earliestMs !== this.timer.dueMs) this.timer.setAt(earliestMs);

    const { cause } = sim;
    for (const [waiter, ready] of ended) {
      sim.cause = waiter.cause;
      waiter.done(ready);
    }
    sim.cause = cause;
  }
}
