// What the extension costs someone who only edits config, in a real extension host with the production bundle.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runHostTests } from '../lib/host-tests';
import { tempFolder } from '../lib/temp';
import { stageExtension } from '../lib/vsix';
import { median } from './common';

const ROUNDS = Number(process.env.KAFKA_LAB_BENCH_ROUNDS ?? 3);
const LINES = 10_000;

/** `client` comes about every 100 lines, among lines that have nothing to do with Kafka. */
function long(head: string, client: (n: number) => string, other: (n: number) => string, tail = ''): string {
  const lines = [head];
  for (let n = 0; lines.length < LINES; n++) lines.push(...(n % 30 === 0 ? client(n) : other(n)).split('\n'));
  return `${lines.join('\n')}\n${tail}`;
}

const FILES = {
  'application.yml':
    'spring:\n  kafka:\n    consumer:\n      heartbeat-interval: 4s\n      properties:\n        session.timeout.ms: 20000\n',
  'long.properties': long(
    '',
    (n) =>
      `mp.messaging.incoming.c${n}.session.timeout.ms=20000\nmp.messaging.incoming.c${n}.heartbeat.interval.ms=4000`,
    (n) => `app.feature${n}.enabled=true\napp.feature${n}.read.timeout=5s\napp.feature${n}.name=Feature ${n}`,
  ),
  'long.yml': long(
    'services:',
    (n) => `  k${n}:\n    image: apache/kafka\n    environment:\n      KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS: 2000`,
    (n) => `  s${n}:\n    image: app:${n}\n    ports: ["80:${n}"]`,
  ),
  'Long.java': long(
    'import org.apache.kafka.clients.consumer.*;\nclass Long {',
    (n) => `  void c${n}(Properties p) {\n    p.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 20 * 1000);\n  }`,
    (n) => `  int f${n}(List<String> items) {\n    return items.size() * ${n} + count("item", items.get(0));\n  }`,
    '}',
  ),
  'unrelated.js': long(
    '',
    (n) => `const session${n} = {};`,
    (n) => `function f${n}(a) {\n  return a + ${n};\n}`,
  ),
};

type Figures = Record<string, { wall: number; cpu: number }>;

export async function benchEditor(): Promise<void> {
  const folder = tempFolder('bench-editor');
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  process.env.KAFKA_LAB_BENCH = JSON.stringify({ folder, files: Object.keys(FILES) });
  const extension = stageExtension();
  const rounds: Figures[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await runHostTests(join(__dirname, 'editor-entry.cjs'), extension);
    rounds.push(JSON.parse(readFileSync(join(folder, 'figures.json'), 'utf8')) as Figures);
  }
  console.log(`\nMedians of ${ROUNDS} starts of VS Code, in ms. A hover includes its trip through the workbench.`);
  const of = (name: string, clock: 'wall' | 'cpu'): number =>
    Number(median(rounds.map((each) => each[name]![clock])).toFixed(1));
  console.table(
    Object.fromEntries(
      Object.keys(rounds[0]!).map((name) => [
        name,
        { 'Wall clock': of(name, 'wall'), "The host's CPU": of(name, 'cpu') },
      ]),
    ),
  );
}
