import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Step } from '../../../src/model/steps';
import { checkLab } from '../../../src/scenario/lab/check';
import { isAt, Rehearsal } from '../../../src/scenario/lab/rehearsal';
import { Run } from '../../../src/scenario/run';
import { edited, labOf, located, SAMPLE } from './sample';

function rehearse(text: string, pause?: () => boolean) {
  const lab = labOf(text);
  const rehearsal = new Rehearsal(lab, new Run(lab.header));
  while (!rehearsal.playThrough(Infinity, pause));
  assert.deepEqual(rehearsal.problems, []);
  return rehearsal.steps;
}

const problemsOf = (from: string, to: string): string => located(checkLab(labOf(edited(from, to)))).join('\n');

describe('a lab’s own run', () => {
  it('fills in a step’s text from its start, and its reveal from its end', () => {
    const [step] = rehearse(SAMPLE);
    assert.deepEqual(step?.text, [{ tag: 'p', children: ['Broker ', '2', ' leads.'] }]);
    assert.deepEqual(step.reveal, [{ tag: 'p', children: ['Broker ', '1', ' leads after ', '25 s', '.'] }]);
  });

  it('keeps a figure as text, whatever it holds', () => {
    const name = '[a](https://example.com) <b>';
    const text = edited('  - restart:', `  - startConsumer: { name: c1, group: "${name}", topics: [t] }\n  - restart:`);
    const [, step] = rehearse(`${text}~~~reveal\n{{consumers.c1.group}}\n~~~`);
    assert.deepEqual(step?.reveal, [{ tag: 'p', children: [name] }]);
  });

  it('is the same when it is played in slices', () => {
    let calls = 0;
    assert.deepEqual(
      rehearse(SAMPLE, () => ++calls % 7 === 0),
      rehearse(SAMPLE),
    );
  });

  it('reports an expect that does not hold', () => {
    assert.match(problemsOf('wait: 25s', 'wait: 5s'), /^31:56: .*leader: expected 1, found 2$/);
  });

  it('reports a figure that has no value', () => {
    assert.match(problemsOf('timeMs as elapsed', 'groups.g1.state'), /^38:62: groups\.g1\.state has no value at 00:25/);
  });

  it('reports a task that is done before it begins', () => {
    assert.match(problemsOf('{ leader: 1 }', '{ replicas: [2, 1] }'), /^31:1: .*holds before the learner has done/);
  });

  it('reports a solution that leaves unchanged what its task must change', () => {
    const problems = problemsOf('solution:', 'changes: [brokers.1.up]\nsolution:');
    assert.equal(problems, '32:11: The solution does not change brokers.1.up.');
  });

  it('knows a learner’s run for its own only if the same things happened at the same times', () => {
    const { header, steps } = labOf(SAMPLE);
    const end = rehearse(SAMPLE)[0]?.end;
    const endsAlike = (...learner: Step[]): boolean => {
      const run = new Run(header);
      assert.equal(run.finish([...(steps[0]?.setup.steps ?? []), ...learner]), undefined);
      return end !== undefined && isAt(run.cluster, end);
    };
    assert.equal(endsAlike({ crash: { leaderOf: 'my.topic-0' } }, { wait: '5s' }, { wait: '20s' }), true);
    assert.equal(endsAlike({ stop: 'broker-2' }, { wait: '25s' }), false);
    assert.equal(endsAlike({ wait: '1s' }, { crash: 'broker-2' }, { wait: '24s' }), false);
    assert.equal(endsAlike({ crash: 'broker-2' }, { wait: '25s' }, { crash: 'broker-1' }), false);
  });
});

describe('the lab in the manual', () => {
  it('goes as it says', () => {
    const manual = readFileSync(join(__dirname, '../../../docs/labs.md'), 'utf8');
    const [, text = ''] = /^````markdown\r?\n(.*?)^````/ms.exec(manual) ?? [];
    assert.deepEqual(checkLab(labOf(text)), []);
  });
});
