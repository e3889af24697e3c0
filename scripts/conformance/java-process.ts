import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';

/** These trade peak speed for a quick start and little memory. */
export const QUICK_JVM = ['-Xmx384m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];

/** An archive keeps a program's classes ready parsed, which halves its start. Without one yet, a clean stop writes it. */
export const archiveOptions = (archive: string): string[] => [
  `-XX:${existsSync(archive) ? 'SharedArchiveFile' : 'ArchiveClassesAtExit'}=${archive}`,
];

const children = new Set<ChildProcess>();

// A JVM outlives its parent, and Node runs no exit listener when a signal ends it.
process.on('exit', () => children.forEach((child) => child.kill('SIGKILL')));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

/** A Java program that can be started again and again, and never outlives this process. */
export class JavaProcess {
  private child: ChildProcess | undefined;

  constructor(
    readonly name: string,
    private readonly args: readonly string[],
    /** Receives standard output and standard error of every start. */
    readonly logFile: string,
  ) {}

  /** True while it is paused, too. */
  get running(): boolean {
    return this.child !== undefined;
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Returns at once: the program is not ready yet. */
  start(): void {
    if (this.child) throw new Error(`${this.name} is already running`);
    const log = openSync(this.logFile, 'a');
    const child = spawn('java', this.args, { stdio: ['ignore', log, log] });
    closeSync(log);
    children.add((this.child = child));
    child.on('error', (error) => console.error(`${this.name} needs Java 17 on the PATH: ${error.message}`));
    child.on('close', () => {
      children.delete(child);
      this.child = undefined;
    });
  }

  /** A crash. */
  kill(): Promise<void> {
    return this.end('SIGKILL');
  }

  /** A clean stop. Like `pause`, it needs POSIX signals: Windows kills the process instead. */
  stop(): Promise<void> {
    return this.end('SIGTERM');
  }

  pause(): void {
    this.child?.kill('SIGSTOP');
  }

  resume(): void {
    this.child?.kill('SIGCONT');
  }

  lastLogLines(): string {
    return readFileSync(this.logFile, 'utf8').split('\n').slice(-30).join('\n');
  }

  private async end(signal: NodeJS.Signals): Promise<void> {
    if (!this.child) return;
    const closed = once(this.child, 'close');
    this.child.kill(signal);
    await closed;
  }
}
