// kcat against `kafka-lab serve` and against librdkafka's mock cluster, in turns, so that both meet the same load.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { tempFolder } from '../lib/temp';
import { CLI, median } from './common';

const RECORDS = 1_000_000;
const RECORD_BYTES = 100;
const ROUNDS = 5;
const MAX_PRODUCE_RATIO = 2;

interface Round {
  firstAckMs: number;
  produceMs: number;
  consumeMs: number;
  newTopicMs: number;
  readBack: number;
}

// The mock makes a topic of this shape the moment it is asked for. The lab, like Kafka, first answers
// LEADER_NOT_AVAILABLE, after which librdkafka waits for a second. That case has a row of its own.
const SCENARIO = `steps:
  - createTopic: { name: bulk, partitions: 4, replicas: 3 }
`;

type Files = Record<'one' | 'all' | 'scenario', string>;

const SERVERS = {
  lab({ scenario }: Files): [ChildProcess, Readable] {
    const child = spawn(process.execPath, [CLI, 'serve', scenario, '--port', '0'], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    return [child, child.stdout];
  },
  // The mock lives inside a client. This one waits for input that never comes, and logs the mock's addresses.
  mock(): [ChildProcess, Readable] {
    const child = spawn('kcat', ['-P', '-b', '127.0.0.1:1', '-t', 'idle', '-X', 'test.mock.num.brokers=3']);
    return [child, child.stderr];
  },
};

async function bootstrapFrom(server: ChildProcess, output: Readable): Promise<string> {
  await once(server, 'spawn');
  for await (const line of createInterface({ input: output })) {
    const [addresses] = /(?:127\.0\.0\.1:\d+,){2}127\.0\.0\.1:\d+/.exec(line) ?? [];
    if (addresses) return addresses;
  }
  throw new Error(`${server.spawnargs.join(' ')} printed no addresses`);
}

/** Runs kcat, and gives what it printed and how long it took. */
async function kcat(...args: string[]): Promise<{ output: string; ms: number }> {
  const startMs = performance.now();
  const child = spawn('kcat', args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  if (code !== 0) throw new Error(`kcat ${args.join(' ')} ended with ${code}`);
  return { output, ms: performance.now() - startMs };
}

async function measure(start: (files: Files) => [ChildProcess, Readable], files: Files): Promise<Round> {
  const startMs = performance.now();
  const [server, output] = start(files);
  const closed = new Promise((resolve) => server.on('exit', resolve).on('error', resolve));
  try {
    const bootstrap = await bootstrapFrom(server, output);
    const produce = (file: string, topic = 'bulk'): ReturnType<typeof kcat> =>
      kcat('-P', '-b', bootstrap, '-t', topic, '-X', 'acks=all', '-l', file);
    await produce(files.one);
    const firstAckMs = performance.now() - startMs;
    const produced = await produce(files.all);
    // Left alone, librdkafka pauses for a second whenever 100,000 records wait in its own queue, and it learns of
    // the end from a fetch that waits half a second. Either would hide the server's time.
    const unhindered = ['queued.min.messages=10000000', 'queued.max.messages.kbytes=1000000', 'fetch.wait.max.ms=10'];
    const settings = unhindered.flatMap((setting) => ['-X', setting]);
    const consumed = await kcat('-C', '-b', bootstrap, '-t', 'bulk', '-e', '-q', '-f', '%S\\n', ...settings);
    const readBack = consumed.output.split('\n').filter((size) => Number(size) === RECORD_BYTES).length;
    const newTopicMs = (await produce(files.all, 'new')).ms;
    return { firstAckMs, produceMs: produced.ms, newTopicMs, consumeMs: consumed.ms, readBack };
  } finally {
    server.kill('SIGKILL');
    await closed;
  }
}

const medianOf = (rounds: Round[], figure: keyof Round): number => median(rounds.map((round) => round[figure]));

/** Prints the medians. Throws if a record is missing, or if producing takes more than twice the mock's time. */
export async function benchWire(): Promise<void> {
  if (!existsSync(CLI)) throw new Error('dist/cli.js is missing. Run "npm run build" first.');
  const folder = tempFolder('bench');
  const files = { one: join(folder, 'one.txt'), all: join(folder, 'all.txt'), scenario: join(folder, 'a.yaml') };
  writeFileSync(files.scenario, SCENARIO);
  const line = `${'x'.repeat(RECORD_BYTES)}\n`;
  writeFileSync(files.one, 'first\n');
  writeFileSync(files.all, Buffer.alloc(RECORDS * line.length, line));

  const lab: Round[] = [];
  const mock: Round[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    lab.push(await measure(SERVERS.lab, files));
    mock.push(await measure(SERVERS.mock, files));
  }

  const ratio = (figure: keyof Round): number => medianOf(lab, figure) / medianOf(mock, figure);
  const row = (label: string, ...cells: string[]): void =>
    console.log(label.padEnd(44) + cells.map((cell) => cell.padStart(12)).join(''));
  const both = (figure: keyof Round, unit: string): string[] =>
    [lab, mock].map((rounds) => Math.round(medianOf(rounds, figure)).toLocaleString('en') + unit);
  row(`kcat, 3 replicas, acks=all (median of ${ROUNDS})`, 'Kafka Lab', 'mock', 'ratio');
  row('Start to first acknowledged record', ...both('firstAckMs', ' ms'), `${ratio('firstAckMs').toFixed(2)}×`);
  row('Produce a million 100-byte records', ...both('produceMs', ' ms'), `${ratio('produceMs').toFixed(2)}×`);
  row('The same, to a topic that this creates', ...both('newTopicMs', ' ms'), `${ratio('newTopicMs').toFixed(2)}×`);
  // The mock keeps only its newest records, so the two times are for different amounts of work.
  row('Consume what was kept', ...both('consumeMs', ' ms'));
  row('Records that came back', ...both('readBack', ''));

  const short = lab.find(({ readBack }) => readBack !== RECORDS);
  if (short) throw new Error(`${short.readBack} of ${RECORDS} records came back from Kafka Lab.`);
  if (ratio('produceMs') > MAX_PRODUCE_RATIO) throw new Error("Producing took more than twice the mock's time.");
}
