import assert from 'node:assert/strict';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { hoverParts } from '../../../src/extension/language/hover-text';
import type { Finder } from '../../../src/extension/language/mention';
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

const titles = (parts: string[]): string[] => parts.map((part) => /Kafka 3\.9 (.*)/.exec(part)![1]!);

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
