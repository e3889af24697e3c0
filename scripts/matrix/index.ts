// npm run matrix [-- NAME…] [--check COLUMN] [--mode kraft] [--jobs N]: real clients against the lab. Prints a Markdown table.
import { parseArgs } from 'node:util';
import { MODES } from '../../src/model/quorum';
import { KAFKA_VERSION, kafkaJars } from '../lib/maven';
import { CHECKS, appliesTo } from './checks';
import { CLIENTS } from './clients';
import { inParallel, parseJobs } from './parallel';
import { TOOL_CHECKS, runToolCheck } from './tools';
import { Trial } from './trial';

interface Cell {
  title: string;
  /** Absent where the client's program cannot try it. */
  run?: () => Promise<void>;
  passed?: boolean;
}

type Row = [heading: string, ...cells: Cell[]];

async function runCell(cell: Cell): Promise<void> {
  const startMs = performance.now();
  const error = await cell.run?.().catch((error: Error) => error);
  cell.passed = !error;
  const seconds = ((performance.now() - startMs) / 1000).toFixed(0);
  console.error(`${error ? 'FAILED' : 'passed'} ${cell.title} (${seconds} s)${error ? `\n${error.message}` : ''}`);
}

function printTable(columns: string[], rows: Row[]): void {
  if (rows.length === 0) return;
  const body = rows.map(([heading, ...cells]) => [
    heading,
    ...cells.map(({ run, passed }) => (passed ? 'yes' : run ? 'FAILED' : 'not tried')),
  ]);
  for (const line of [columns, columns.map(() => '---'), ...body]) console.log(`| ${line.join(' | ')} |`);
  console.log();
}

/** A client that cannot be set up fails its checks, and the others still run. */
function prepare<T>(name: string, setUp: () => T): () => T {
  console.error(`Setting up ${name}`);
  try {
    const ready = setUp();
    return () => ready;
  } catch (error) {
    return () => {
      throw new Error(`${name} could not be set up: ${(error as Error).message}`);
    };
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      mode: { type: 'string', default: 'zookeeper' },
      check: { type: 'string', default: '' },
      jobs: { type: 'string', default: '4' },
    },
  });
  const known = [...Object.keys(CLIENTS), 'tools'];
  const unknown = positionals.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no client "${unknown}". Choose from: ${known.join(', ')}.`);
  const mode = MODES.find((each) => each === values.mode);
  if (!mode) throw new Error(`--mode takes ${MODES.join(' or ')}, not "${values.mode}".`);
  const jobs = parseJobs(values.jobs);
  const isChosen = (name: string): boolean => positionals.length === 0 || positionals.includes(name);
  const isWanted = (title: string): boolean => title.toLowerCase().includes(values.check.toLowerCase());
  const checks = CHECKS.filter(({ column }) => isWanted(column));

  const clientRows: Row[] = [];
  for (const [name, setUp] of Object.entries(CLIENTS)) {
    if (!isChosen(name)) continue;
    let heading = name;
    let wanted = checks;
    const client = prepare(name, () => {
      const ready = setUp();
      heading = ready.title;
      wanted = checks.filter((check) => appliesTo(ready, check));
      return ready;
    });
    const cells = checks.map((check) => ({
      title: `${name}: ${check.column}`,
      run: wanted.includes(check)
        ? async () => Trial.run(client(), check.run, { mode: check.mode ?? mode })
        : undefined,
    }));
    clientRows.push([heading, ...cells]);
  }
  const toolRows: Row[] = [];
  // The tools are those of Kafka 3.9, and their checks expect its settings.
  if (isChosen('tools') && mode === 'zookeeper') {
    const jars = prepare('tools', kafkaJars);
    for (const [title, check] of Object.entries(TOOL_CHECKS)) {
      if (isWanted(title)) toolRows.push([title, { title, run: async () => runToolCheck(jars(), check) }]);
    }
  }

  const cells = [...clientRows, ...toolRows].flatMap(([, ...cells]) => cells.filter(({ run }) => run));
  if (cells.length === 0) throw new Error(`No check has "${values.check}" in its name.`);
  await inParallel(cells, jobs, runCell);
  printTable(['Client', ...checks.map(({ column }) => column)], clientRows);
  printTable([`Tool of Apache Kafka ${KAFKA_VERSION}`, 'Works'], toolRows);
  const failed = cells.filter(({ passed }) => !passed).length;
  console.log(`${cells.length - failed} passed, ${failed} failed`);
  if (failed > 0) process.exitCode = 1;
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
