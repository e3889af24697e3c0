import assert from 'node:assert/strict';
import type { Cluster } from '../../src/engine/cluster';
import { readScenario } from '../../src/scenario/read';
import { Run } from '../../src/scenario/run';

/** Runs a scenario and returns its cluster. Bad input, a refused step or an unmet `expect` throws, with line and cause. */
export function checkScenario(yaml: string, options: { seed?: number } = {}): Cluster {
  const { header, steps, problems, locate } = readScenario(yaml);
  const lines = yaml.split('\n');
  const describe = (line: number, message: string): string =>
    `line ${line}: ${message}\n    ${lines[line - 1]?.trim()}`;
  if (problems.length > 0) assert.fail(problems.map(({ line, message }) => describe(line, message)).join('\n'));

  const seed = options.seed ?? header.seed ?? 1;
  const run = new Run({ ...header, seed });
  const failure = run.finish(steps);
  if (failure) {
    const causes = failure.problems.map(({ path, message }) => describe(locate(failure.index, path).line, message));
    assert.fail(`${causes.join('\n')}\n(seed ${seed}, at ${run.cluster.nowMs} ms)`);
  }
  return run.cluster;
}
