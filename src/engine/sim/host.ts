import type { NodeKind, NodeStatus } from '../../model/state';
import { Process } from './process';
import { Random } from './random';
import { TIMER_LANE } from './scheduler';
import type { Sim } from './sim';

/** What runs on a node. */
export interface Program {
  /** The event since which it sends no heartbeats, although its process runs. */
  readonly silence?: number | null;
  /** Begins a clean stop, which ends in `process.exit`. */
  stop(): void;
  /** The process has ended, in whatever way. Only what outlives it, such as a disk, may be touched. */
  onEnded?(status: NodeStatus): void;
}

/** A node's machine. It outlives the processes that run on it. */
export class Host<P extends Program = Program> {
  readonly random: Random;
  process: Process | undefined;
  /** The running program. */
  program: P | undefined;
  /** For a real client, its software as it named itself. */
  software: string | null = null;
  /** The event of its last change of status. */
  statusEvent: number | null = null;
  /** How its last process ended. */
  lastEnd: { timeMs: number; event: number | null } | undefined;
  /** The status, leaving a freeze aside. */
  private life: NodeStatus = 'stopped';
  private thawAtMs = 0;
  private startAgain = false;
  private readonly endWaiters: (() => void)[] = [];

  constructor(
    readonly sim: Sim,
    readonly name: string,
    readonly kind: NodeKind,
    private readonly boot: (process: Process) => P,
  ) {
    this.random = new Random(sim.seed, name);
    sim.network.hosts.set(name, this);
  }

  get status(): NodeStatus {
    return this.process?.frozen ? 'frozen' : this.life;
  }

  start(): void {
    const process = (this.process = new Process(this));
    this.life = 'running';
    this.announce();
    const program = this.boot(process);
    if (process.alive) this.program = program;
    this.sim.network.retransmit();
  }

  /** A frozen process gets the signal when it thaws. */
  stop(): void {
    this.startAgain = false;
    if (this.life !== 'running') return;
    this.life = 'stopping';
    if (!this.process?.frozen) this.announce();
    this.signal(() => this.program?.stop());
  }

  /** Starts the program, after a clean stop if it still runs. */
  restart(): void {
    if (!this.process) return this.start();
    this.stop();
    this.startAgain = true;
  }

  /** Calls back once, when the process has ended in whatever way. */
  whenEnded(proceed: () => void): void {
    this.endWaiters.push(proceed);
  }

  /** Calls into the program from outside, as soon as its process can run. */
  signal(handle: () => void): void {
    this.process?.after(0, handle);
  }

  freeze(forMs: number): void {
    const { process, sim } = this;
    if (!process) return;
    sim.network.wake(process);
    this.thawAtMs = Math.max(process.frozen ? this.thawAtMs : 0, sim.nowMs + forMs);
    process.frozen = true;
    this.announce();
    const run = (): void => {
      if (!process.alive || !process.frozen || sim.nowMs < this.thawAtMs) return;
      this.statusEvent = sim.record({ type: 'nodeStatus', node: this.name, status: this.life }, this.statusEvent);
      process.thaw();
    };
    sim.scheduler.push({ dueMs: this.thawAtMs, lane: TIMER_LANE, sequence: sim.scheduler.nextSequence(), run });
  }

  end(status: 'stopped' | 'failed' | 'crashed' | 'poweredOff'): void {
    const { process, program, startAgain } = this;
    if (process) this.sim.network.wake(process);
    this.life = status;
    this.process = this.program = undefined;
    this.startAgain = false;
    this.announce();
    if (!process) return;
    this.lastEnd = { timeMs: this.sim.nowMs, event: this.statusEvent };
    process.alive = process.frozen = false;
    process.server = undefined;
    for (const connection of [...process.connections]) connection.onProcessEnded(process);
    program?.onEnded?.(status);
    for (const proceed of this.endWaiters.splice(0)) proceed();
    if (startAgain && status === 'stopped') this.start();
  }

  private announce(): void {
    this.statusEvent = this.sim.record({ type: 'nodeStatus', node: this.name, status: this.status });
  }
}
