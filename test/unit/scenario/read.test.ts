import assert from 'node:assert/strict';
import fc from 'fast-check';
import { LIMITS } from '../../../src/model/limits';
import { readScenario } from '../../../src/scenario/read';
import { checkStep, STEP_NAMES } from '../../../src/scenario/steps';

const problemsOf = (text: string): string[] =>
  readScenario(text).problems.map(({ line, column, message }) => `${line}:${column}: ${message}`);
const steps = (...lines: string[]): string => `steps:\n${lines.map((line) => `  - ${line}\n`).join('')}`;
const C1 = 'startConsumer: { name: c1, group: g1, topics: [t] }';

describe('reading a scenario', () => {
  it('keeps unquoted names, keys and values as they are written', () => {
    const { steps: read } = readScenario(
      steps('produce: { topic: 007, key: 1e3, values: [1, 1.50, 007, True, null, "null"] }'),
    );
    assert.deepEqual(read, [
      { produce: { topic: '007', key: '1e3', values: ['1', '1.50', '007', 'True', null, 'null'] } },
    ]);
  });

  it('keeps a setting of Long.MAX_VALUE exact, and joins a list with commas', () => {
    const { steps: read } = readScenario(
      steps('createTopic: { name: t, config: { retention.ms: 9223372036854775807, cleanup.policy: [delete] } }'),
    );
    assert.deepEqual(read, [
      { createTopic: { name: 't', config: { 'retention.ms': '9223372036854775807', 'cleanup.policy': 'delete' } } },
    ]);
  });

  it('turns the numbers of an API call into text where a step takes text', () => {
    assert.deepEqual(checkStep({ produce: { topic: 't', values: [1, 2] } }), {
      ok: true,
      step: { produce: { topic: 't', values: ['1', '2'] } },
    });
  });

  it('reads a file with a BOM, CRLF or CR like a clean one, with the same places', () => {
    const text = `brokerz: 1\n${steps('wait: 1s', 'wiat: 1s')}`;
    for (const variant of [
      `\uFEFF${text}`,
      text.replaceAll('\n', '\r\n'),
      text.replaceAll('\n', '\r'),
      `${text}---\n`,
    ]) {
      assert.deepEqual(problemsOf(variant), problemsOf(text));
    }
  });

  it('takes a whole number in quotes', () => {
    const { header, steps: read } = readScenario(`brokers: "2"\n${steps('expect: { controller: "1" }')}`);
    assert.deepEqual([header, read], [{ brokers: 2 }, [{ expect: { controller: 1 } }]]);
  });

  it('follows an alias', () => {
    assert.deepEqual(readScenario(steps('&pause { wait: 1s }', '*pause')).steps, [{ wait: '1s' }, { wait: '1s' }]);
  });

  it('locates a value inside a step', () => {
    const { locate } = readScenario(steps('wait: 1s', 'expect: { groups: { g1: { generation: 7 } } }'));
    assert.deepEqual(locate(1, ['expect', 'groups', 'g1', 'generation']), {
      line: 3,
      column: 43,
      endLine: 3,
      endColumn: 44,
    });
  });

  const refusals: [what: string, text: string, problem: RegExp][] = [
    ['a misspelt step', steps('wiat: 1s'), /^2:5: Unknown step "wiat"\. Did you mean "wait"\?$/],
    ['a misspelt field', steps('stall: { consumr: c1, for: 1s }'), /^2:14: .*Did you mean "consumer"/],
    ['a missing field', steps('createTopic: { partitions: 1 }'), /^2:5: name must be given/],
    ['a duration without a unit', steps('wait: 10'), /^2:11: "10" is not a duration/],
    ['a wait past the limit', steps('wait: 9999d'), /^2:11: wait must be at most 3650 d/],
    ['an unknown node', steps(C1, 'crash: c2'), /^3:12: Unknown node "c2"\. Did you mean "c1"/],
    ['a broker past the count', `brokers: 2\n${steps('crash: broker-3')}`, /^3:12: .*broker-1 to broker-2/],
    ['a consumer before its start', steps('stall: { consumer: c1, for: 1s }', C1), /^2:24: Unknown consumer "c1"/],
    ['a consumer in place of a producer', steps(C1, 'loseAck: c1'), /^3:14: "c1" is a consumer, not a producer/],
    ['a name used twice', steps(C1, C1), /^3:28: There is already a consumer named "c1"/],
    ['a reserved name', steps('startProducer: { name: controller }'), /^2:28: The name "controller" is reserved/],
    ['an illegal topic name', steps('createTopic: { name: a b }'), /^2:26: Kafka refuses this topic name/],
    ['more replicas than brokers', steps('createTopic: { name: t, replicas: 4 }'), /^2:39: 4 replicas need/],
    [
      'a replica twice on one broker',
      steps('createTopic: { name: t, assignment: [[1, 1]] }'),
      /^2:42: .*only one replica/,
    ],
    ['an invalid setting', 'config: { min.insync.replicas: 0 }', /^1:32: min.insync.replicas must be at least 1/],
    ['a setting that is not modelled', 'config: { num.io.threads: 4 }', /^1:11: .*does not model/],
    ['too many brokers', 'brokers: 101', /^1:10: brokers must be at most 100/],
    ['an unknown mode', 'mode: raft', /^1:7: mode must be zookeeper or kraft.*Did you mean "kraft"/],
    ['another client', steps('startProducer: { name: p, client: librdkafak }'), /^2:39: .*Did you mean "librdkafka"/],
    [
      'a replica named twice',
      steps('reassign: { topic: t, partition: 0, replicas: [1, 1] }'),
      /^2:\d+: .*only one replica/,
    ],
    ['fields indented like their step', 'steps:\n  - createTopic:\n    name: t', /^3:5: .*Indent it further/],
    [
      'a misspelt field of an absent group',
      steps('expect: { groups: { no: { stat: null } } }'),
      /^2:31: .*Did you mean "state"/,
    ],
    ['a misspelt bound', steps('expect: { timeMs: { mn: 1 } }'), /^2:25: .*Did you mean "min"/],
    [
      'a broker keyed by name',
      steps('expect: { brokers: { broker-1: null } }'),
      /^2:26: The keys of brokers are numbers/,
    ],
    ['__proto__ as a field', steps('stall: { __proto__: 1 }'), /^2:14: Unknown field "__proto__"/],
    ['constructor as a step', steps('constructor: 1'), /^2:5: Unknown step "constructor"/],
    ['a key given twice', 'seed: 1\nseed: 2', /^2:1: The key "seed" appears twice/],
    ['a tab as indentation', 'steps:\n\t- wait: 1s', /^2:1: Invalid YAML: Tabs/],
    ['a second document', 'seed: 1\n---\nseed: 2', /^2:1: A second YAML document/],
    ['a document after an empty one', 'seed: 1\n---\n---\nseed: 2', /^3:1: A second YAML document/],
    ['a stray bracket', 'seed: 1\n]\nbrokers: 2', /^2:1: Invalid YAML/],
    ['a list of commas', `steps: [${','.repeat(100_000)}]`, /^1:10: Invalid YAML/],
    ['a pasted code fence', '```yaml\nseed: 1\n```', /^1:1: .*Markdown code fence/],
    ['a no-break space', 'seed:\u00a01\nbrokers: 2', /^1:6: .*no-break space/],
    ['a colon without its space', 'seed:1\nbrokers: 2', /^1:5: .*needs a space/],
    ['an empty file', '# nothing\n', /^1:1: The scenario is empty/],
    ['a bare list', '- wait: 1s', /^1:1: A scenario is a map/],
    ['an alias inside its own anchor', 'steps: &a [*a]', /^1:12: No anchor/],
    ['deep nesting', `steps: ${'['.repeat(1_000_000)}`, /^1:\d+: .*nested more than 32 deep/],
    ['a file past the limit', '#'.repeat(LIMITS.fileBytes + 1), /^1:1: .*larger than 4 MiB/],
    [
      'aliases that multiply',
      `a0: &a0 [x]\n${Array.from({ length: 20 }, (_, i) => `a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]`).join('\n')}`,
      /aliases would be larger/,
    ],
  ];
  for (const [what, text, problem] of refusals) {
    it(`refuses ${what} with one problem that gives place and cause`, () => {
      const [first, ...others] = problemsOf(text);
      assert.match(first ?? 'no problem', problem);
      assert.deepEqual(others, []);
    });
  }

  it('does not blame later steps for a client whose own step is at fault', () => {
    assert.equal(
      problemsOf(steps('startConsumer: { name: c1, group: g1 }', 'stall: { consumer: c1, for: 1s }')).length,
      1,
    );
  });

  it('answers any value given to any step without throwing, and accepts again what it has accepted', () => {
    fc.assert(
      fc.property(fc.constantFrom(...STEP_NAMES), fc.jsonValue(), (name, args) => {
        const checked = checkStep({ [name]: args });
        if (checked.ok) assert.deepEqual(checkStep(checked.step), checked);
        else assert.ok(checked.problems.length > 0);
      }),
      { numRuns: 1000 },
    );
  });
});
