import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { explain } from '../../../src/engine/view/why';
import type { ClusterState } from '../../../src/model/state';
import { labSteps } from '../../../src/scenario/lab';
import { Run } from '../../../src/scenario/run';
import { labOf } from './sample';

type Question = Parameters<typeof explain>[1];

/** By lab: what its text tells the learner to ask after the first step, and what the answer has to say. */
const DIAGNOSES: Record<string, [Question, RegExp, string]> = {
  'slow-handler': [{ group: 'reports' }, /10 min over one record.*no heartbeat/, 'sessionTimeout=30 s'],
  'quick-restart': [{ group: 'shop' }, /c2 crashed.*waited .* for c2/, 'session.timeout.ms=45 s'],
  'poll-timeout': [{ group: 'exports' }, /6 min over one record.*did not poll/, 'max.poll.interval.ms=5 min'],
  'join-timeout': [{ node: 'c2' }, /gave up on its JoinGroup/, 'Net.ReadTimeout=30 s'],
  'assignor-names': [{ node: 'c1' }, /roundrobin.*RoundRobinAssigner/, 'partition.assignment.strategy=roundrobin'],
  'acks-one': [{ latest: 'lost' }, /broker-2 was stopped.*broker-3 leads/, 'acks=1'],
  'retry-duplicates': [{ latest: 'duplicated' }, /broker-3 was paused.*sent again/, 'request.timeout.ms=2 s'],
  'skipped-record': [{ latest: 'skipped' }, /committed past.*crashed/s, 'enable.auto.offset.store=true'],
  'open-transaction': [{ group: 'shipping' }, /importer crashed.*stays open/, 'transaction.timeout.ms=1 min'],
};

function ask(name: string, question: Question | ((state: ClusterState) => Question), steps = 1) {
  const lab = labOf(readFileSync(join(__dirname, `../../../labs/incident-${name}.lab.md`), 'utf8'));
  const run = new Run(lab.header);
  assert.equal(run.finish(labSteps({ ...lab, steps: lab.steps.slice(0, steps) }).steps), undefined);
  const { summary, chains } = explain(
    run.cluster,
    typeof question === 'function' ? question(run.cluster.state()) : question,
  );
  const facts = chains.flatMap(({ links }) => links.flatMap(({ settings }) => settings));
  return { summary: summary.join('\n'), settings: facts.map(({ name, value }) => `${name}=${value}`) };
}

describe('Why? in the incident labs', () => {
  for (const [name, [question, says, setting]] of Object.entries(DIAGNOSES)) {
    it(`finds the cause and ${setting} in ${name}`, () => {
      const { summary, settings } = ask(name, question);
      assert.match(summary, says);
      assert.ok(settings.includes(setting), settings.join(', '));
    });
  }

  it('finds both kinds of unread partition in shared-group', () => {
    const { summary } = ask('shared-group', { group: 'shop' });
    assert.match(summary, /does not subscribe.*orders-\d/);
    assert.match(summary, /assigns only its own topics.*refunds-0 and refunds-1/);
  });

  it('tells the two kinds of breakpoint apart', () => {
    const rebalance = (index: number) =>
      ask('breakpoint', ({ groups }) => ({ event: groups.dev!.rebalances[index]!.event }), 2);
    assert.match(rebalance(1).summary, /stopped polling.*did not poll for 5 min/);
    assert.match(rebalance(3).summary, /paused as a whole.*no heartbeat from app for 45 s/);
  });
});
