import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { durationMs } from '../../../src/model/duration';
import type { Produce } from '../../../src/model/steps';
import { JavaProcess } from '../java-process';
import type { RealKafka } from '../kafka';
import { clientOptions } from './java';
import type { Role } from './roles';

export const WARM_UP_TOPIC = 'warm-up';
const WARM_UP_TIMEOUT_MS = 300_000;

export interface Report {
  wallMs: number;
  kind: string;
  detail: string;
}

function argumentsOf(role: Role): string[] {
  const settings = Object.entries({ ...role.config, 'client.id': role.name }).map(([key, value]) => `${key}=${value}`);
  if (!('group' in role)) return ['producer', ...settings];
  const processingMs = role.processing ? durationMs(role.processing) : 0;
  const { commit = role.config?.['enable.auto.commit'] === false ? 'after' : 'auto' } = role;
  if (commit !== 'auto') settings.push('enable.auto.commit=false');
  if (role.static) settings.push(`group.instance.id=${role.name}`);
  const subscription = [role.topics?.join() ?? '', role.pattern ?? ''];
  return ['consumer', role.group, ...subscription, String(processingMs), commit, ...settings];
}

/** One start of a consumer or producer: a JVM that runs StoryClient.java. */
export class RealClient {
  readonly reports: Report[] = [];

  /** Resolves once the JVM is warm, and waits for `start`. */
  static async prepare(kafka: RealKafka, role: Role): Promise<RealClient> {
    const server = createServer({ noDelay: true }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    const program = ['StoryClient', String(port), kafka.bootstrap, WARM_UP_TOPIC, ...argumentsOf(role)];
    const args = [...clientOptions(kafka.mode), ...program];
    const jvm = new JavaProcess(role.name, args, join(kafka.folder, `client-${port}.log`));
    let client: RealClient | undefined;
    server.once('connection', (socket) => (client = new RealClient(role, jvm, socket)));
    jvm.start();
    for (const deadline = Date.now() + WARM_UP_TIMEOUT_MS; !client && jvm.running && Date.now() < deadline;) {
      await sleep(100);
    }
    server.close();
    if (client) return client;
    await jvm.kill();
    throw new Error(`${role.name} did not warm up. Its log ends:\n${jvm.lastLogLines()}`);
  }

  private constructor(
    readonly role: Role,
    readonly jvm: JavaProcess,
    private readonly socket: Socket,
  ) {
    createInterface(socket)
      .on('line', (line) => {
        const [time, kind = '', detail = ''] = line.split('\t');
        this.reports.push({ wallMs: Number(time), kind, detail });
      })
      // A killed client resets its connection.
      .on('error', () => undefined);
  }

  start(): void {
    this.tell('start');
  }

  produce({ topic, values, key = '', partition, spread }: Produce, partitions: number): void {
    for (const [index, value] of values.entries()) {
      this.tell('send', topic, partition ?? (spread ? index % partitions : ''), key, String(value));
    }
  }

  stall(forMs: number): void {
    this.tell('stall', forMs);
  }

  private tell(...fields: (string | number)[]): void {
    this.socket.write(`${fields.join('\t')}\n`);
  }
}
