import type { Connection, Server } from './connection';
import { until, type Flow } from './flow';
import type { Host } from './host';
import type { Random } from './random';
import type { Task } from './scheduler';
import type { Sim } from './sim';
import { Timer } from './timer';

/** One start of a node's program. Its timers and connections end with it. */
export class Process {
  readonly sim: Sim;
  readonly random: Random;
  readonly name: string;
  alive = true;
  frozen = false;
  /** Set while it accepts connections. */
  server: Server | undefined;
  /** Both those that it opened and those that it accepted. */
  readonly connections = new Set<Connection>();
  private deferred: Task[] = [];

  constructor(readonly host: Host) {
    this.sim = host.sim;
    this.random = host.random;
    this.name = host.name;
  }

  timer(onFire: () => void): Timer {
    return new Timer(this, onFire);
  }

  after(delayMs: number, onFire: () => void): Timer {
    return this.timer(onFire).set(delayMs);
  }

  /** Routine work: it has no cause. */
  every(periodMs: number, onFire: () => void, firstDelayMs = periodMs): Timer {
    const timer: Timer = this.after(firstDelayMs, () => {
      this.sim.cause = null;
      timer.set(Math.max(1, periodMs));
      onFire();
    });
    return timer;
  }

  sleep(delayMs: number): Flow {
    return until((resume) => this.after(delayMs, resume));
  }

  /** The program ends itself. */
  exit(status: 'stopped' | 'failed'): void {
    if (this.alive) this.host.end(status);
  }

  /** Whether the task can run now. While the process is frozen, the task is kept for later. */
  admit(task: Task): boolean {
    this.sim.marks?.hosts.add(this.host);
    if (this.frozen) this.deferred.push(task);
    return this.alive && !this.frozen;
  }

  thaw(): void {
    this.frozen = false;
    const { deferred } = this;
    this.deferred = [];
    for (const task of deferred) task.run();
  }
}
