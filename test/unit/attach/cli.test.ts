import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspectWith } from '../../../scripts/attach/tools';
import { projectRoot } from '../../../scripts/lib/cache';
import { tempFolder } from '../../../scripts/lib/temp';
import type { ObservedState } from '../../../src/model/observed';
import { checkScenario } from '../../support/scenario';
import { Front, ORDERS } from './front';

describe('kafka-lab inspect', () => {
  const front = new Front();
  let folder: string;
  before(() => {
    folder = tempFolder('inspect');
    const built = spawnSync(process.execPath, [join(projectRoot, 'esbuild.js'), '--outdir', folder, 'cli']);
    assert.equal(built.status, 0, String(built.stderr));
  });
  const inspect = (...args: string[]): ReturnType<typeof inspectWith> => inspectWith(join(folder, 'cli.js'), args);

  it('prints a summary, and writes a scenario that runs', async () => {
    await front.start({}, ORDERS);
    const file = join(folder, 'copy.kafka-lab.yaml');
    const { stdout, stderr, code } = await inspect('--bootstrap', front.bootstrap, '--scenario', file);
    assert.deepEqual([stderr, code], ['', undefined]);
    assert.match(stdout, /orders-1: leader 2, ISR \[2, 3\], high watermark 0/);
    assert.deepEqual(checkScenario(readFileSync(file, 'utf8')).state().topics.orders?.partitions[2]?.replicas, [3, 1]);
  });

  it('prints the state as JSON, with null for what it cannot know', async () => {
    await front.start({}, ORDERS);
    const { state } = JSON.parse((await inspect('--bootstrap', front.bootstrap, '--json')).stdout) as {
      state: ObservedState;
    };
    assert.deepEqual([state.topics.orders?.partitions.length, state.znodes, state.ledger], [3, null, null]);
  });

  it('exits with 2 and the cause when it can read nothing', async () => {
    const { stdout, stderr, code } = await inspect('--bootstrap', 'localhost');
    assert.deepEqual([stdout, code], ['', 2]);
    assert.match(stderr, /"localhost" is not a bootstrap address/);
  });
});
