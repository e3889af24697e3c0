import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { defaultsFixture, type DefaultsFixture } from '../../scripts/conformance/defaults';
import { KAFKA_VERSION, KRAFT_VERSION } from '../../scripts/lib/maven';
import { changed, removed } from '../../src/settings/generated/kafka4';
import { knownSettings, resolveSettings, SCOPES, topicSettings } from '../../src/settings';

const fixture: DefaultsFixture = JSON.parse(readFileSync(defaultsFixture('zookeeper'), 'utf8'));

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

describe(`the settings catalogue, against the config definitions of Kafka ${fixture.kafka}`, () => {
  it('was compared with the release that the lab follows', () => assert.equal(fixture.kafka, KAFKA_VERSION));

  for (const scope of SCOPES) {
    const kafka = fixture.scopes[scope]!;

    it(`knows every ${scope} setting, with its type and its printed default`, () => {
      const known = knownSettings(scope).map((setting) => [setting.name, [setting.type, setting.default]]);
      assert.deepEqual(Object.fromEntries(known), kafka);
    });

    it(`runs a ${scope} that is given no settings on Kafka's defaults`, () => {
      const modelled = knownSettings(scope).filter((setting) => setting.modelled);
      assert.deepEqual(
        resolveSettings(scope, {}),
        Object.fromEntries(modelled.map(({ name }) => [name, valueOf(kafka[name]!)])),
      );
    });
  }

  it("gives a topic the same values whether the broker's defaults are written out or not", () => {
    const written = Object.entries(fixture.scopes.broker!).flatMap(([name, [, printed]]) =>
      printed === null ? [] : [[name, printed]],
    );
    assert.deepEqual(topicSettings(Object.fromEntries(written), {}), resolveSettings('topic', {}));
  });
});

const kraft: DefaultsFixture = JSON.parse(readFileSync(defaultsFixture('kraft'), 'utf8'));

describe(`the settings catalogue, against the config definitions of Kafka ${kraft.kafka}`, () => {
  it('was compared with the release that the lab follows', () => assert.equal(kraft.kafka, KRAFT_VERSION));

  for (const scope of SCOPES) {
    it(`knows every ${scope} setting, with its type and its printed default`, () => {
      const kept = knownSettings(scope).filter(({ name }) => !(removed[scope] as readonly string[]).includes(name));
      const known = { ...Object.fromEntries(kept.map((setting) => [setting.name, setting])), ...changed[scope] };
      const printed = Object.entries(known).map(([name, setting]) => [name, [setting.type, setting.default]]);
      assert.deepEqual(Object.fromEntries(printed), kraft.scopes[scope]);
    });
  }
});
