import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { javaHashCode, offsetsPartitionFor } from '../../../src/model/group-hash';
import { labSteps, readLab } from '../../../src/scenario/lab';
import { checkLab } from '../../../src/scenario/lab/check';
import { isTaskDone } from '../../../src/scenario/lab/rehearsal';
import { Run } from '../../../src/scenario/run';

const FOLDER = join(__dirname, '../../../labs');

const course = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.lab.md'))
  .map((file) => {
    const { lab, problems } = readLab(readFileSync(join(FOLDER, file), 'utf8'));
    assert.ok(lab, `${file}: ${JSON.stringify(problems)}`);
    return { file, lab };
  });

describe('the bundled labs', () => {
  it('each have a place of their own in the course', () => {
    const orders = course.map(({ lab }) => lab.order);
    assert.ok(orders.length >= 4 && !orders.includes(undefined));
    assert.equal(new Set(orders).size, orders.length);
  });

  it('quote hashes that are Java’s', () => {
    assert.deepEqual(['g1', 'emails', 'polygenelubricants'].map(javaHashCode), [3242, -1299765161, -2147483648]);
    assert.equal(offsetsPartitionFor('g1', 60), 2);
  });

  for (const { file, lab } of course) {
    describe(file, () => {
      it('has a goal, a prediction before each reveal, a task with a hint, and a recap', () => {
        assert.notDeepEqual(lab.goal, []);
        for (const { id, reveal, prediction } of lab.steps)
          assert.equal(reveal.length > 0, prediction !== undefined, id);
        const tasks = lab.steps.flatMap(({ task }) => task ?? []);
        assert.ok(tasks.length > 0 && tasks.every(({ hint }) => hint.length > 0));
        assert.equal(lab.steps.at(-1)?.id, 'recap');
      });

      it('goes as it says for seeds 1 to 20', () => {
        for (let seed = 1; seed <= 20; seed++) assert.deepEqual(checkLab(lab, seed), [], `seed ${seed}`);
      });

      it('passes as one list of steps', () => {
        assert.equal(new Run(lab.header).finish(labSteps(lab).steps), undefined);
      });

      for (const [index, { id, task, setup, run: solution }] of lab.steps.entries()) {
        if (!task) continue;
        it(`does not count the task ${id} as done before its solution, even after the same wait`, () => {
          const run = new Run(lab.header);
          const before = labSteps({ ...lab, steps: lab.steps.slice(0, index) }).steps;
          assert.equal(run.finish([...before, ...setup.steps]), undefined);
          const start = run.cluster.state();
          assert.equal(isTaskDone(task, start, start), false);
          run.finish(solution.steps.filter((step) => 'wait' in step));
          assert.equal(isTaskDone(task, start, run.cluster.state()), false);
        });
      }
    });
  }
});
