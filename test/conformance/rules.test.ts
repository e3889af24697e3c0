import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { MODES, RELEASES } from '../../scripts/conformance/modes';
import { RULE_NAMES, casesOf, digestOf, rulesFixture, type RulesFixture } from '../../scripts/conformance/rules/rules';

const CLAIMS: Record<string, string> = {
  coordinator: 'hashes a group id to the same offsets partition',
  murmur2: 'hashes a key to the same partition',
  placement: 'places replicas on the same brokers',
  bytes: 'writes the same subscription, user data and assignment bytes',
};

for (const mode of MODES) {
  describe(`the lab, against the classes of Kafka ${RELEASES[mode]}`, () => {
    const { kafka, rules } = JSON.parse(readFileSync(rulesFixture(mode), 'utf8')) as RulesFixture;

    for (const name of RULE_NAMES[mode]) {
      it(CLAIMS[name] ?? `gives each partition to the same member under ${name}`, () => {
        const cases = casesOf(name);
        const recorded = rules[name];
        assert.equal(kafka, RELEASES[mode]);
        assert.equal(
          digestOf(cases),
          recorded?.questionsDigest,
          'the questions have changed: run `npm run conformance`',
        );
        cases.forEach(({ question, labAnswer }, index) => {
          const answer = recorded?.answers[index];
          assert.equal(labAnswer, answer, `Kafka says "${answer}" and the lab "${labAnswer}" to: ${question}`);
        });
      });
    }
  });
}
