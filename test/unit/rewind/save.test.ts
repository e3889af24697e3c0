import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { Step } from '../../../src/model/steps';
import { readScenario } from '../../../src/scenario/read';
import { Recording } from '../../../src/scenario/replay/recording';
import { scenarioText, versionWarning } from '../../../src/scenario/replay/write';
import { Run } from '../../../src/scenario/run';
import { click, faultRuns, runs, scriptOf } from './support';

/** Saves the run, reads the file, and plays it. */
function assertReplays(recording: Recording): string {
  const text = scenarioText(recording.script(), '1.2.3');
  const { header, steps } = scriptOf(text);
  const [saved, played] = [recording.run, new Run(header)];
  assert.equal(played.finish(steps), undefined);
  assert.deepEqual(played.cluster.sim.history.events, saved.cluster.sim.history.events);
  assert.deepEqual(played.cluster.state(), saved.cluster.state());
  return text;
}

describe('a saved run', () => {
  it('gives the same events and state, however its actions overlapped or failed', () => {
    const startTime = fc.date({ min: new Date(0), max: new Date('2100-01-01'), noInvalidDate: true });
    const property = fc.property(faultRuns, startTime, fc.boolean(), ({ header, steps }, date, hurried) => {
      const recording = new Recording(new Run({ ...header, startTime: date.toISOString() }));
      if (hurried) click(recording.run, steps);
      else for (const step of steps) recording.run.finish([step]);
      assertReplays(recording);
    });
    fc.assert(property, runs(6));
  });

  it('reads as a scenario that someone wrote, with an attempt only where a step would not do', () => {
    const recording = new Recording(new Run({ brokers: 2, startTime: '2026-03-04T05:06:07.089Z' }));
    const { run } = recording;
    const taken: Step[] = [
      { createTopic: { name: 'orders' } },
      { createTopic: { name: 'orders' } },
      { createTopic: { name: 'wide', replicas: 3 } },
      { crash: 'nobody' },
      { wait: '90s' },
      { crash: { leaderOf: 'orders-0' } },
    ];
    for (const step of taken) run.finish([step]);
    click(run, [{ createTopic: { name: 'late' } }, { wait: '1ms' }]);
    const text = assertReplays(recording).replace(/wait: [\d.]+m?s\n(?=.*\n)/g, 'wait\n');
    assert.equal(
      text,
      `# A saved run. It replays exactly.

seed: 1
brokers: 2
startTime: 2026-03-04T05:06:07.089Z
engine: 1.2.3
steps:
  - createTopic: { name: orders }
  - attempt: { createTopic: { name: orders } }
  - wait
  - attempt: { createTopic: { name: wide, replicas: 3 } }
  - wait
  - crash: { leaderOf: orders-0 }
  - attempt: { createTopic: { name: late } }
  - wait: 1ms
`,
    );
  });

  it('keeps any text as it was', () => {
    const odd = fc.constantFrom(
      'null',
      '007',
      '1e3',
      'true',
      '~',
      '- a',
      'a: b',
      '#',
      '\n',
      ' a ',
      '\0',
      '\u2028',
      '\u0085',
      '\ufeff',
      '*a',
      '',
    );
    const text = fc.oneof(
      odd,
      fc.string({ unit: 'binary' }),
      fc.array(odd).map((parts) => parts.join('')),
    );
    const property = fc.property(fc.array(text, { minLength: 1 }), text, (values, key) => {
      const steps = [
        { startProducer: { name: `p${key}` } },
        { produce: { topic: 't', key, values } },
        { crash: `p${key}` },
      ];
      assert.deepEqual(scriptOf(scenarioText({ header: {}, steps, approximations: [key] }, '1')).steps, steps);
    });
    fc.assert(property, runs(100));
  });

  it('is known by the version that saved it', () => {
    const { header } = scriptOf('{ engine: 0.0.9, steps: [] }');
    assert.match(versionWarning(header, '1.0.0') ?? '', /0\.0\.9 saved this run, and version 1\.0\.0/);
    assert.equal(versionWarning(header, '0.0.9') ?? versionWarning({}, '1.0.0'), undefined);
  });

  it('is refused with a start time or an attempt that makes no sense', () => {
    const problemIn = (text: string): string | undefined => readScenario(text).problems[0]?.message;
    assert.match(problemIn('startTime: 2025-02-30T00:00:00Z') ?? '', /^startTime must be a time since 1970/);
    assert.match(problemIn('steps: [attempt: { wait: 1s }]') ?? '', /^attempt must be an action/);
    assert.match(problemIn('steps: [attempt: { crash: c1 }]') ?? '', /^Unknown node "c1"/);
    assert.match(problemIn('steps: [attempt: { crsh: c1 }]') ?? '', /Did you mean "crash"/);
  });
});
