import assert from 'node:assert/strict';
import fc from 'fast-check';
import { labSteps, readLab } from '../../../src/scenario/lab';
import { MAX_LAB_LENGTH } from '../../../src/scenario/lab/outline';
import { edited, labOf, located, SAMPLE } from './sample';

const textOf = (markdown: string) => labOf(edited('Before the steps.', markdown)).intro;
const paragraph = (...children: unknown[]) => [{ tag: 'p', children }];

describe('a lab file', () => {
  it('gives its front matter, and its steps and answers under their ids', () => {
    const { title, language, header, goal, intro, steps } = labOf(SAMPLE);
    assert.deepEqual({ title, language, header }, { title: 'Sample', language: 'en', header: { brokers: 2 } });
    assert.deepEqual(goal, paragraph('See a ', { tag: 'strong', children: ['leader'] }, ' change.'));
    assert.deepEqual(intro, paragraph('Before the steps.'));
    assert.deepEqual(
      steps.map(({ id, title, speed }) => [id, title, speed]),
      [
        ['crash', 'Crash it', undefined],
        ['restart', 'Bring it back', 5],
      ],
    );
    assert.deepEqual(
      steps[0]?.prediction?.answers.map(({ id, correct }) => `${id} ${correct}`),
      ['one true', 'none false'],
    );
  });

  it('says which picture is beside a step, and names a picture that does not exist', () => {
    const withShow = (fields: string): string =>
      edited('~~~yaml predict', `~~~yaml show\n${fields}\n~~~\n\n~~~yaml predict`);
    assert.deepEqual(labOf(withShow('{ picture: segments, topic: t, broker: 2 }')).steps[0]?.show, {
      picture: 'segments',
      topic: 't',
      broker: 2,
    });
    assert.match(readLab(withShow('picture: segment')).problems[0]?.message ?? '', /"segment".*segments/);
  });

  it('becomes one list of steps, with each task’s solution and then its check', () => {
    const { steps, locate } = labSteps(labOf(SAMPLE));
    assert.deepEqual(
      steps.map((step, index) => `${Object.keys(step).join()} ${locate(index).line}`),
      ['createTopic 16', 'crash 33', 'wait 34', 'expect 31', 'restart 46', 'wait 47', 'expect 48'],
    );
    assert.equal(locate(3, ['expect', 'topics', 'my.topic', 'partitions', 0, 'leader']).column, 56);
  });

  it('reads the same with a byte order mark, other line ends, or fences in another case or without a language', () => {
    const plain = JSON.stringify(labOf(SAMPLE));
    for (const text of [
      `\uFEFF${SAMPLE}`,
      SAMPLE.replaceAll('\n', '\r\n'),
      SAMPLE.replaceAll('\n', '\r'),
      SAMPLE.replaceAll('~~~', '```'),
      SAMPLE.trimEnd(),
      edited('yaml predict', 'YAML Predict'),
      edited('yaml predict', 'predict'),
    ]) {
      assert.equal(JSON.stringify(labOf(text)), plain);
    }
  });

  it('shows an ordinary code block, headings and placeholders in it included, as it is', () => {
    assert.deepEqual(textOf('~~~yaml\n## {{x}}\n~~~'), [{ tag: 'pre', children: ['## {{x}}\n'] }]);
  });

  it('keeps HTML as text, only the words of a link that is not https, and only the description of an image', () => {
    assert.deepEqual(textOf('<img src=x onerror=y>'), paragraph('<img src=x onerror=y>'));
    assert.deepEqual(textOf('[a](command:workbench.action.quit)'), paragraph('a'));
    assert.deepEqual(textOf('[a](vscode://x/y)[b](../secret)[c](http://example.com)'), paragraph('a', 'b', 'c'));
    assert.deepEqual(textOf('![a chart](https://example.com/a.png)'), paragraph('a chart'));
    const link = { tag: 'a', href: 'https://kafka.apache.org/', children: ['Kafka'] };
    assert.deepEqual(textOf('[Kafka](https://kafka.apache.org/)'), paragraph(link));
  });

  const faults: [what: string, from: string, to: string, problem: RegExp][] = [
    ['no front matter', '---\n', '', /^1:1: A lab starts with front matter/],
    ['front matter that is not closed', '2\n---', '2', /^1:1: The front matter is not closed/],
    ['no title', 'title: Sample\n', '', /^2:1: title must be given/],
    ['a misspelt field', 'brokers:', 'broker:', /^5:1: Unknown field "broker". Did you mean "brokers"/],
    ['an invalid setting', 'brokers: 2', 'config: { num.partitions: many }', /^5:27: .*num\.partitions/],
    ['a newer format', 'brokers: 2', 'format: 2\nfuture: 1', /^5:9: This lab has format 2.*Update Kafka Lab/],
    ['a heading without an id', ' {#crash}', '', /^12:1: A step’s heading ends with its id/],
    ['a no-break space in a heading', '## Bring', '##\u00a0Bring', /^41:1: This line ends with an id, but is not/],
    ['a heading of another level', '## Bring', '### Bring', /^41:1: This line ends with an id, but is not/],
    ['a bad id', '{#crash}', '{#Crash it}', /^12:1: "Crash it" is not an id/],
    ['an id used twice', '{#restart}', '{#crash}', /^41:1: The step on line 12 already has the id "crash"/],
    ['a misspelt block', 'yaml predict', 'yaml predcit', /^21:1: Unknown block "predcit". Did you mean "predict"/],
    ['a block that is not closed', 'true } } }\n~~~', 'true } } }', /^43:1: This block is not closed/],
    ['a block before any step', 'Before the steps.', '~~~reveal\nx\n~~~', /^10:1: A reveal block belongs to a step/],
    ['a block in a quote', 'Before the steps.', '> ~~~run\n> ~~~', /^10:1: A run block cannot be inside/],
    ['text after a block', '~~~yaml task', 'Spoiler\n~~~yaml task', /^28:1: A step’s text comes before its predict/],
    ['a task and a run in one step', '## Bring it back {#restart}', '', /^43:1: The run block must come before/],
    ['invalid YAML', 'speed: 5', 'speed: 5: 6', /^44:8: Invalid YAML/],
    ['a speed of zero', 'speed: 5', 'speed: 0', /^44:8: speed must be a number from/],
    ['a misspelt step', '- wait: 25s', '- wiat: 25s', /^34:5: Unknown step "wiat". Did you mean "wait"/],
    ['a bad duration', 'wait: 25s', 'wait: 25', /^34:11: "25" is not a duration/],
    ['an unknown node', 'restart: broker-2', 'restart: broker-3', /^46:14: Unknown node "broker-3"/],
    ['a misspelt check', '{ leader: 1 }', '{ leeder: 1 }', /^31:48: Unknown field "leeder"/],
    ['an answer without a reason', ', why: There is a second replica.', '', /^25:7: why must be given/],
    ['no right answer', ' correct: true,', '', /^23:1: Mark the right answer/],
    ['two answers with one id', 'id: none', 'id: one', /^25:11: Two answers have the id "one"/],
    ['a misspelt figure', '{{timeMs as', '{{timeMS as', /^38:62: Unknown field "timeMS". Did you mean "timeMs"/],
    ['an unknown form of a figure', 'as elapsed', 'as seconds', /^38:62: Unknown form "seconds"/],
  ];
  for (const [what, from, to, problem] of faults) {
    it(`is refused with line, column and cause for ${what}`, () => {
      const { lab, problems } = readLab(edited(from, to));
      assert.equal(lab, undefined);
      assert.equal(problems.length, 1, located(problems).join('\n'));
      assert.match(located(problems).join(), problem);
    });
  }

  it('is refused past its limits', () => {
    assert.match(located(readLab(SAMPLE + ' '.repeat(MAX_LAB_LENGTH)).problems).join(), /larger than 1 MiB/);
    const headings = Array.from({ length: 99 }, (_, index) => `## Step {#s${index}}\n`).join('');
    assert.match(located(readLab(SAMPLE + headings).problems).join(), /at most 100 "##" steps/);
  });

  it('gives a lab or a problem inside the file, wherever it is cut or typed in', () => {
    const typed = fc.constantFrom('', '\n', '~~~', '{{', '}}', '## ', ': ', '- ', '---\n', '"', '\t', '__proto__: 1\n');
    fc.assert(
      fc.property(fc.nat(SAMPLE.length), fc.nat(40), typed, (at, length, insert) => {
        const text = SAMPLE.slice(0, at) + insert + SAMPLE.slice(at + length);
        const { lab, problems } = readLab(text);
        assert.equal(lab === undefined, problems.length > 0);
        for (const { line, column } of problems) assert.ok(line >= 1 && column >= 1 && line <= text.split('\n').length);
      }),
      { numRuns: 500, seed: 1 },
    );
  });
});
