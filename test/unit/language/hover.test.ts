import assert from 'node:assert/strict';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { hoverParts } from '../../../src/extension/language/hover-text';
import type { Finder } from '../../../src/extension/language/mention';
import { propertiesFinder } from '../../../src/extension/language/properties';
import { labFinder, scenarioFinder } from '../../../src/extension/language/scenario';
import { knownSettings, SCOPES } from '../../../src/settings';
import { explainSetting } from '../../../src/settings/explain';

/** The hover on the first `word` in `text`. */
function hover(
  finder: (text: string, fileName: string) => Finder,
  text: string,
  word: string,
  fileName = 'a.properties',
): string[] {
  const offset = text.indexOf(word);
  const lines = text.slice(0, offset).split('\n');
  const mention = finder(text, fileName)({ offset, word, line: lines.length - 1, column: lines.at(-1)!.length });
  return mention ? hoverParts(mention) : [];
}

const inProperties = (text: string, fileName?: string): string[] =>
  hover(propertiesFinder, text, /[\w.]+/.exec(text)![0], fileName);
const titles = (parts: string[]): string[] => parts.map((part) => /Kafka 3\.9 (.*)/.exec(part)![1]!);

describe('hovers in a properties file', () => {
  for (const [text, expected] of [
    ['session.timeout.ms=20000', /`heartbeat.interval.ms` \(3 s by default\), a crash is noticed after 17 s to 20 s/],
    ['session.timeout.ms : 20000\r\nheartbeat.interval.ms 5000 ', /\(5 s\), a crash is noticed after 15 s to 20 s/],
    ['session.timeout.ms=20\\\n  000', /= \*\*20 s\*\*/],
    ['session.timeout.ms=4000', /INVALID_SESSION_TIMEOUT/],
    ['session.timeout.ms=20s', /Kafka refuses this.*whole number/],
    ['session.timeout.ms="20000"', /Kafka refuses this.*quotes are part of the value/],
    ['session.timeout.ms=20000 # 20 s', /Kafka refuses this.*a comment needs a line of its own/],
    ['session.timeout.ms=${SESSION}', /placeholder, so it is not known/],
    ['session.timeout.ms=20000\ngroup.protocol=consumer', /the broker decides/],
    ['session.timeout.ms=20000\nsession.timeout.ms=30000', /20 s[^]*A later line sets it again/],
    ['heartbeat.interval.ms=45000', /Kafka refuses this.*lower than session.timeout.ms \(45000\)/],
    ['max.poll.interval.ms=60000\nmax.poll.records=100', /600 ms per record/],
    ['log.retention.hours=1\nlog.retention.ms=5', /no effect, since `log.retention.ms`/],
    ['log.retention.hours=-1', /never deleted/],
    ['acks=all\nbootstrap.servers=localhost:9092', /Takes:\*\* `all`, `-1`, `0`, `1`/],
  ] as const) {
    it(`explains ${JSON.stringify(text)}`, () => assert.match(inProperties(text).join(), expected));
  }

  it('draws no conclusion from a neighbour that is a placeholder', () => {
    const [part] = inProperties('session.timeout.ms=2000\nheartbeat.interval.ms=${BEAT}\n');
    assert.doesNotMatch(part!, /refuses/);
    assert.doesNotMatch(inProperties('session.timeout.ms=20000\nheartbeat.interval.ms=${BEAT}')[0]!, /This value/);
  });

  it('tells consumer, producer and broker apart by the other keys or the file name, and else shows each', () => {
    const key = 'request.timeout.ms=1000\n';
    assert.deepEqual(titles(inProperties(`${key}group.id=g`)), ['Java consumer']);
    assert.deepEqual(titles(inProperties(`${key}acks=1`, 'consumer.properties')), ['Java producer']);
    assert.deepEqual(titles(inProperties(key, 'server.properties')), ['broker']);
    assert.deepEqual(titles(inProperties(`${key}bootstrap.servers=a`)), ['Java consumer', 'Java producer']);
    assert.deepEqual(titles(inProperties(key)), ['broker', 'Java consumer', 'Java producer']);
  });

  it("says nothing of keys that are not Kafka's, or that mean something else there", () => {
    for (const text of [
      'retries=3',
      'http.session.timeout.ms=1',
      'constructor=1',
      'session.timeout.ms=1\noffset.storage.topic=x',
    ]) {
      assert.deepEqual(inProperties(text), []);
    }
  });

  it("never repeats the user's text", () => {
    assert.doesNotMatch(inProperties('session.timeout.ms=[a](command:b)').join(), /command/);
  });
});

describe('hovers in scenarios and labs', () => {
  const consumer =
    'steps:\n  - startConsumer: { name: c, config: { session.timeout.ms: 4000, heartbeat.interval.ms: 1000 } }\n';

  it("judges a session timeout by the bounds of the scenario's own brokers", () => {
    assert.match(hover(scenarioFinder, consumer, 'session.timeout.ms').join(), /These brokers accept 6 s/);
    const lenient = `${consumer}config: { group.min.session.timeout.ms: 1000 }`;
    assert.match(hover(scenarioFinder, lenient, 'session.timeout.ms').join(), /after 3 s to 4 s/);
  });

  it('works while the rest of the file is half typed', () => {
    assert.match(
      hover(scenarioFinder, `${consumer}  - crash: { leaderOf\n`, '1000').join(),
      /heartbeat.interval.ms\*\* = \*\*1 s/,
    );
  });

  it("reads a lab's front matter, blocks and text", () => {
    const lab = `---\nconfig: { request.timeout.ms: 9000 }\n---\n## A {#a}\nSee \`linger.ms\`.\n\n\`\`\`yaml run\n${consumer}\`\`\`\n`;
    assert.deepEqual(titles(hover(labFinder, lab, 'request.timeout.ms')), ['broker']);
    assert.match(hover(labFinder, lab, 'heartbeat.interval.ms').join(), /`session.timeout.ms` \(4 s\), 3 heartbeats/);
    assert.match(hover(labFinder, lab, 'linger.ms').join(), /By default/);
  });
});

describe('the language features', () => {
  it('explain every modelled time, and name only settings that Kafka has', () => {
    const names = new Set(SCOPES.flatMap(knownSettings).map(({ name }) => name));
    const times = SCOPES.flatMap(knownSettings).filter(
      ({ name, modelled }) => modelled && /\.(ms|seconds|minutes|hours)$/.test(name),
    );
    for (const setting of times) {
      const { timer, meaning, refusal } = explainSetting(setting, { [setting.name]: setting.default ?? 1000 });
      assert.ok(timer && meaning && !refusal, setting.name);
      const text = JSON.stringify([timer, meaning]);
      assert.doesNotMatch(text, /NaN|undefined/);
      for (const [, cited] of text.matchAll(/`([a-z]+(?:\.[a-z]+)+)[`=]/g)) assert.ok(names.has(cited!), cited);
    }
  });

  it('import nothing of the engine', () => {
    const entryPoints = [join(__dirname, '../../../src/extension/language/index.ts')];
    const { metafile } = buildSync({ entryPoints, bundle: true, packages: 'external', write: false, metafile: true });
    assert.deepEqual(
      Object.keys(metafile.inputs).filter((path) => /src\/(engine|protocol)\//.test(path)),
      [],
    );
  });
});
