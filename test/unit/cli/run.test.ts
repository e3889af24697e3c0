import assert from 'node:assert/strict';
import { spawn, spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { projectRoot } from '../../../scripts/lib/cache';
import { tempFolder } from '../../../scripts/lib/temp';

const example = (name: string): string => join(projectRoot, 'test', 'scenarios', `${name}.kafka-lab.yaml`);

describe('kafka-lab run', () => {
  let folder: string;
  let cli: string;
  before(() => {
    folder = tempFolder('cli');
    cli = join(folder, 'cli.js');
    const built = spawnSync(process.execPath, [join(projectRoot, 'esbuild.js'), '--outdir', folder, 'cli'], {
      encoding: 'utf8',
    });
    assert.equal(built.status, 0, built.stderr);
  });

  const run = (...args: string[]): SpawnSyncReturns<string> =>
    spawnSync(process.execPath, [cli, 'run', ...args], { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 26 });

  function runText(content: string | Uint8Array, ...args: string[]): SpawnSyncReturns<string> {
    writeFileSync(join(folder, 'a.kafka-lab.yaml'), content);
    return run('a.kafka-lab.yaml', ...args);
  }

  it('tells the story of a run, and exits with 0', () => {
    const { status, stdout, stderr } = run(example('group-lifecycle'));
    assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
    assert.match(
      stdout,
      /> Crash c2\n[^]*removed c2 from group test: no heartbeat for 45 s\n[^]*Stable at generation 2\n/,
    );
    assert.match(stdout, /Done: 19 steps, 5 expects met/);
  });

  it('sums up what the rebalances cost, and explains them with --why', () => {
    const example = /```yaml\n([^`]+)```/.exec(readFileSync(join(projectRoot, 'docs', 'why.md'), 'utf8'))![1]!;
    const { status, stdout } = runText(example, '--why');
    assert.equal(status, 0);
    assert.match(stdout, /2 rebalances took .*; 2 partitions went unread for up to \d\d.* s; 1 partition moved/);
    assert.match(
      stdout,
      /\n {2}c2 crashed → no heartbeat from c2 for 45 s → g1 rebalances\n[^]*c2: session\.timeout\.ms = 45 s\n/,
    );
    assert.equal(JSON.parse(runText(example, '--why', '--json').stdout).why.length, 2);
  });

  it('folds the partitions of __consumer_offsets into one line', () => {
    const { stdout } = runText(
      'steps: [startConsumer: { name: c, group: g, topics: [t] }, wait: 9s, crash: broker-2, wait: 30s]',
    );
    assert.match(stdout, /took the lead of 1[67] partitions of __consumer_offsets/);
    assert.doesNotMatch(stdout, /__consumer_offsets-\d/);
  });

  it('prints identical JSON for one seed, and other JSON for another', () => {
    const json = (seed: string): string => run(example('broker-failover'), '--json', '--seed', seed).stdout;
    const first = json('5');
    assert.deepEqual(Object.keys(JSON.parse(first)), ['state', 'events']);
    assert.equal(json('5'), first);
    assert.notEqual(json('6'), first);
  });

  it('exits with 1 at an unmet expect, gives its place, and still prints the state', () => {
    const { status, stdout, stderr } = runText(
      'steps:\n  - wait: 1s\n  - expect: { timeMs: 5 }\n  - wait: 1s',
      '--json',
    );
    assert.equal(status, 1);
    assert.equal(stderr, 'a.kafka-lab.yaml:3:23: timeMs: expected 5, found 1000\n');
    assert.equal(JSON.parse(stdout).state.timeMs, 1000);
  });

  it('exits with 2 on bad input, before it runs anything', () => {
    const { status, stdout, stderr } = runText('steps:\n  - wiat: 1s\n  - wait: 1\n');
    assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
    assert.match(
      stderr,
      /^a\.kafka-lab\.yaml:2:5: Unknown step.*\na\.kafka-lab\.yaml:3:11: "1" is not a duration.*\n$/,
    );
  });

  it('exits with 2 at a step that the cluster refuses', () => {
    const { status, stderr } = runText('steps:\n  - createTopic: { name: t }\n  - createTopic: { name: t }\n');
    assert.equal(status, 2);
    assert.match(stderr, /^a\.kafka-lab\.yaml:3:\d+: .*already exists/);
  });

  it('exits with 2 for a file that it cannot read, and for a wrong argument', () => {
    for (const [{ status, stderr }, cause] of [
      [run('missing.kafka-lab.yaml'), /no such file/],
      [run('.'), /folder/],
      [runText(Buffer.from('\uFEFFseed: 1', 'utf16le')), /not UTF-8/],
      [runText('seed: 1', '--seed', 'x'), /A seed is a whole number/],
    ] as const) {
      assert.equal(status, 2);
      assert.match(stderr, cause);
    }
  });

  it('plays a lab with its solutions, and places a problem in the Markdown', () => {
    const labs = join(projectRoot, 'labs');
    const first = readdirSync(labs).find((name) => name.endsWith('.lab.md'))!;
    assert.match(run(join(labs, first)).stdout, /Done: \d+ steps, \d+ expects? met/);

    writeFileSync(
      join(folder, 'a.lab.md'),
      '---\ntitle: A\nlanguage: en\ngoal: B\n---\n## C {#c}\n```yaml run\nsteps: [wiat: 1s]\n```\n',
    );
    const { status, stderr } = run('a.lab.md');
    assert.equal(status, 2);
    assert.match(stderr, /^a\.lab\.md:8:9: Unknown step/);
  });

  it("writes control characters in users' text as escapes", () => {
    const { stdout } = runText('steps: [startProducer: { name: "a\\e[2J\\nb" }]');
    assert.ok(stdout.includes('Start producer a\\u001b[2J\\u000ab'), stdout);
    assert.ok(!stdout.includes('\u001b'));
  });

  it('streams a long run, and ends quietly when its reader goes away', async () => {
    const slow =
      'config: { max.poll.interval.ms: 10000, max.poll.records: 1, auto.offset.reset: earliest }, processing: 15s';
    const steps = `startProducer: { name: p, topic: t, every: 1s }, startConsumer: { name: c, group: g, topics: [t], ${slow} }`;
    writeFileSync(join(folder, 'long.kafka-lab.yaml'), `steps: [${steps}, wait: 3000d]`);
    const child = spawn(process.execPath, [cli, 'run', 'long.kafka-lab.yaml'], { cwd: folder, timeout: 30_000 });
    const [stderr, exit] = [text(child.stderr), once(child, 'exit')];
    // Leaving the loop closes the pipe.
    for await (const chunk of child.stdout) if (String(chunk).includes('has not polled')) break;
    assert.deepEqual(await exit, [141, null]);
    assert.equal(await stderr, '');
  });
});
