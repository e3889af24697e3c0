// Every client has a small program in programs/, and they all speak alike:
//
//   PROGRAM produce BOOTSTRAP TOPIC CODEC all|default
//     sends each `KEY:VALUE` line of its input (empty is null) with the header origin=matrix, and prints `acked LINE`.
//   PROGRAM consume BOOTSTRAP TOPIC GROUP mixed|committed|default
//     prints `record KEY:VALUE:HEADERS` (null is NULL) from the earliest offset on, and closes when its input does.
//     A value `sleep-N` then keeps its thread busy for N milliseconds.
//
// Some have more roles:
//
//   PROGRAM transact BOOTSTRAP TOPIC ID
//     sends its lines as `produce` does, but in transactions, each ended by a line `commit` or `abort`.
//   PROGRAM transform BOOTSTRAP TOPIC SOURCE ID
//     writes `value:VALUE` for each value in SOURCE, exactly once, and prints `acked value` when that is committed.
//   PROGRAM reconcile BOOTSTRAP TOPIC GROUP default
//     is `consume` with `group.protocol=consumer`.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Batch } from '../../src/protocol';

export type Role = 'produce' | 'consume' | 'transact' | 'transform' | 'reconcile';

export interface Client {
  /** With its version. */
  title: string;
  /** The command line for a role and the arguments after it. */
  command(role: Role, args: string[]): string[];
  moreRoles?: readonly Role[];
  codecs: readonly Batch.CompressionType[];
  /** For a ready-made tool: it prints no acknowledgements but exits with 0 if all came, and a signal stops it. */
  readyMade?: true;
  /** The assignor that a simulated member needs to share a group with it, if Java's defaults will not do. */
  sharedAssignor?: string;
}

const EXIT_WAIT_MS = 90_000;

/** A running program of a client. */
export class Program {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly exit: Promise<number | null>;
  private readonly sent: string[] = [];
  readonly acked: string[] = [];
  readonly records: string[] = [];
  /** Whatever else it printed. */
  readonly log: string[] = [];

  constructor(
    private readonly client: Client,
    readonly role: Role,
    args: string[],
  ) {
    const [file = '', ...rest] = client.command(role, args);
    this.child = spawn(file, rest);
    this.exit = new Promise((resolve) => this.child.on('close', resolve));
    for (const emitter of [this.child, this.child.stdin]) emitter.on('error', (error) => this.log.push(String(error)));
    createInterface({ input: this.child.stderr }).on('line', (line) => this.log.push(line));
    createInterface({ input: this.child.stdout }).on('line', (line) => {
      const [, kind, text = line] = /^(acked|record) (.*)$/.exec(line) ?? [];
      (kind === 'acked' ? this.acked : kind === 'record' ? this.records : this.log).push(text);
    });
  }

  send(lines: readonly string[]): void {
    this.sent.push(...lines);
    this.child.stdin.write(lines.map((line) => `${line}\n`).join(''));
  }

  /** Lets it finish, and throws unless it ends well. */
  async finish(): Promise<void> {
    this.child.stdin.end();
    if (this.client.readyMade && this.role === 'consume') this.child.kill('SIGTERM');
    const timer = setTimeout(() => this.child.kill('SIGKILL'), EXIT_WAIT_MS);
    const code = await this.exit;
    clearTimeout(timer);
    if (code !== 0) throw new Error(`the program that should ${this.role} ended with ${code ?? 'a kill'}`);
    if (this.client.readyMade) this.acked.push(...this.sent);
  }

  async kill(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exit;
  }
}
