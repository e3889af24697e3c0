import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { defaultsFixture, type DefaultsFixture } from '../../scripts/conformance/defaults';
import { MODES, RELEASES } from '../../scripts/conformance/modes';
import { knownSettings, resolveSettings, SCOPES, topicSettings } from '../../src/settings';

function valueOf([type, printed]: [string, string | null]): unknown {
  if (printed === null || type === 'string') return printed;
  if (type !== 'list') return JSON.parse(printed);
  const assignor = /^class org\.apache\.kafka\.clients\.consumer\.(\w+)Assignor$/;
  return printed.split(',').map(
    (item) =>
      assignor
        .exec(item)?.[1]
        ?.replace(/\B[A-Z]/g, '-$&')
        .toLowerCase() ?? item,
  );
}

for (const mode of MODES) {
  const fixture: DefaultsFixture = JSON.parse(readFileSync(defaultsFixture(mode), 'utf8'));

  describe(`the settings catalogue, against the config definitions of Kafka ${fixture.kafka}`, () => {
    it('was compared with the release that the lab follows', () => assert.equal(fixture.kafka, RELEASES[mode]));

    for (const scope of SCOPES) {
      const kafka = fixture.scopes[scope]!;

      it(`knows every ${scope} setting, with its type and its printed default`, () => {
        const known = knownSettings(scope, { mode }).map((setting) => [setting.name, [setting.type, setting.default]]);
        assert.deepEqual(Object.fromEntries(known), kafka);
      });

      it(`runs a ${scope} that is given no settings on Kafka's defaults`, () => {
        const modelled = knownSettings(scope, { mode }).filter((setting) => setting.modelled);
        const resolved: Record<string, unknown> = resolveSettings(scope, {}, { mode });
        assert.deepEqual(
          Object.fromEntries(modelled.map(({ name }) => [name, resolved[name]])),
          Object.fromEntries(modelled.map(({ name }) => [name, valueOf(kafka[name]!)])),
        );
      });
    }

    it("gives a topic the same values whether the broker's defaults are written out or not", () => {
      const written = Object.entries(fixture.scopes.broker!).flatMap(([name, [, printed]]) =>
        printed === null ? [] : [[name, printed]],
      );
      assert.deepEqual(
        topicSettings(Object.fromEntries(written), {}, { mode }),
        resolveSettings('topic', {}, { mode }),
      );
    });
  });
}
