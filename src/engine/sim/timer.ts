import type { Process } from './process';
import { TIMER_LANE, type Task } from './scheduler';

/** A timer of one process: it waits while the process is frozen, and dies with it. Resetting it is cheap. */
export class Timer {
  startMs = 0;
  /** Infinity while it is not running. */
  dueMs = Infinity;
  private sequence = 0;
  private cause: number | null = null;
  /** Its entry in the scheduler, which may be due earlier than the timer now is. */
  private entry: Task | undefined;

  constructor(
    private readonly process: Process,
    private readonly onFire: () => void,
    private readonly lane = TIMER_LANE,
  ) {}

  get running(): boolean {
    return this.dueMs !== Infinity;
  }

  set(delayMs: number): this {
    return this.setAt(this.process.sim.nowMs + delayMs);
  }

  setAt(dueMs: number): this {
    const { sim } = this.process;
    this.startMs = sim.nowMs;
    this.dueMs = Math.max(Math.ceil(dueMs), sim.nowMs);
    this.sequence = sim.scheduler.nextSequence();
    this.cause = sim.cause;
    if (this.dueMs < (this.entry?.dueMs ?? Infinity)) this.enqueue();
    return this;
  }

  cancel(): void {
    this.dueMs = Infinity;
  }

  private enqueue(): void {
    const entry: Task = { dueMs: this.dueMs, lane: this.lane, sequence: this.sequence, run: () => this.onDue(entry) };
    this.entry = entry;
    this.process.sim.scheduler.push(entry);
  }

  private onDue(entry: Task): void {
    if (entry !== this.entry || !this.process.admit(entry)) return;
    this.entry = undefined;
    if (!this.running) return;
    if (entry.sequence !== this.sequence) return this.enqueue();
    this.dueMs = Infinity;
    this.process.sim.cause = this.cause;
    this.onFire();
  }
}
