// npm test [-- SUITE… --grep PATTERN]
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { projectRoot } from './lib/cache';
import { runHostTests } from './lib/host-tests';
import { tempFolder } from './lib/temp';
import { build } from './lib/vsix';

/** Folders of test/, quickest first. */
const SUITES = ['unit', 'conformance', 'faults', 'clients', 'host', 'browser'];

const { values, positionals } = parseArgs({ allowPositionals: true, options: { grep: { type: 'string' } } });

function testFiles(suite: string): string[] {
  const folder = join('test', suite);
  if (!existsSync(join(projectRoot, folder))) return [];
  // The folders inside test/clients are projects in other languages.
  const names = readdirSync(join(projectRoot, folder), { encoding: 'utf8', recursive: suite !== 'clients' });
  return names.flatMap((name) => (name.endsWith('.test.ts') ? join(folder, name) : [])).sort();
}

function runMocha(files: string[]): void {
  const mocha = join(dirname(require.resolve('mocha/package.json')), 'bin', 'mocha.js');
  const flags = ['--reporter', './test/support/reporter.cjs', ...(values.grep ? ['--grep', values.grep] : [])];
  const { status } = spawnSync(process.execPath, [mocha, ...flags, ...files], { cwd: projectRoot, stdio: 'inherit' });
  if (status !== 0) throw new Error(`mocha ended with code ${status}.`);
}

async function runSuite(suite: string, files: string[]): Promise<{ passed: number; failed: number }> {
  const totalsFile = (process.env.KAFKA_LAB_TEST_TOTALS = join(tempFolder('totals'), 'totals.json'));
  let broken = false;
  try {
    if (suite === 'host') await runHostTests();
    else runMocha(files);
  } catch (error) {
    console.error(`test/${suite}: ${(error as Error).message}`);
    broken = true;
  }
  // A suite that ends badly, or without a report, counts as a failure even if no test of it failed.
  if (!existsSync(totalsFile)) return { passed: 0, failed: 1 };
  const { passed, failed } = JSON.parse(readFileSync(totalsFile, 'utf8'));
  return { passed, failed: Math.max(failed, Number(broken)) };
}

async function main(): Promise<void> {
  const unknown = positionals.find((suite) => !SUITES.includes(suite));
  if (unknown) {
    console.error(`There is no suite "${unknown}". Choose from: ${SUITES.join(', ')}.`);
    process.exit(2);
  }
  if (values.grep) process.env.KAFKA_LAB_TEST_GREP = values.grep;

  const total = { passed: 0, failed: build() ? 0 : 1 };
  for (const suite of positionals.length > 0 ? positionals : SUITES) {
    const files = testFiles(suite);
    if (files.length === 0) continue;
    console.log(`\n== test/${suite}`);
    const { passed, failed } = await runSuite(suite, files);
    total.passed += passed;
    total.failed += failed;
  }
  console.log(`${total.passed} passed, ${total.failed} failed`);
  process.exitCode = total.failed > 0 ? 1 : 0;
}

void main();
