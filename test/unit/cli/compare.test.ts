import assert from 'node:assert/strict';
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../../../scripts/lib/cache';
import { tempFolder } from '../../../scripts/lib/temp';
import type { Outcome } from '../../../src/model/comparison';

const STEPS = `
steps:
  - createTopic: { name: orders, partitions: 2 }
  - startConsumer: { name: c1, group: "g\\e[31m", topics: [orders] }
  - startConsumer: { name: c2, group: "g\\e[31m", topics: [orders] }
  - wait: 10s
  - restart: c2
  - wait: 10s
`;

describe('kafka-lab compare', () => {
  let folder: string;
  const node = (...args: string[]): SpawnSyncReturns<string> =>
    spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  const compare = (...args: string[]): SpawnSyncReturns<string> => node('cli.js', 'compare', ...args);

  before(() => {
    folder = tempFolder('compare');
    assert.equal(node(join(projectRoot, 'esbuild.js'), '--outdir', folder, 'cli').status, 0);
    writeFileSync(join(folder, 'a.yaml'), STEPS);
    writeFileSync(join(folder, 'b.yaml'), `engine: 0.0.1\n${STEPS.replace('restart: c2', 'wait: 1s')}`);
  });

  it('sets a run with changes beside the file’s own', () => {
    const { status, stdout, stderr } = compare('a.yaml', '--with', 'static=true; assignor=sticky');
    assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
    assert.match(stdout, /^A {2}a\.yaml, for 20.*\nB {2}with static=true; assignor=sticky, for 20/);
    assert.match(stdout, /^Group g\\u001b\[31m +A +B\n {2}Rebalances +[23] +1 ↓$/m);
  });

  it('compares files as JSON, and warns of one that another version saved', () => {
    const { status, stdout, stderr } = compare('a.yaml', 'b.yaml', '--json');
    assert.equal(status, 0);
    assert.match(stderr, /^b\.yaml: Kafka Lab 0\.0\.1 saved this run/);
    const { runs } = JSON.parse(stdout) as { runs: (Outcome & { file: string })[] };
    assert.deepEqual(
      runs.map(({ file, groups }) => [file, Object.values(groups)[0]!.cost.rebalances > 1]),
      [
        ['a.yaml', true],
        ['b.yaml', false],
      ],
    );
  });

  for (const [args, message] of [
    [['a.yaml'], /nothing to compare it with/],
    [['a.yaml', 'a.yaml', 'a.yaml', 'a.yaml'], /4 runs; the most is 3/],
    [['a.yaml', 'c.yaml'], /^c\.yaml: There is no such file/],
    [['a.yaml', '--with', 'c3:client=java'], /^a\.yaml: "c3:client=java": the run has no "c3"/],
  ] as const) {
    it(`refuses ${args.join(' ')}`, () => {
      const { status, stdout, stderr } = compare(...args);
      assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
      assert.match(stderr, message);
    });
  }
});
