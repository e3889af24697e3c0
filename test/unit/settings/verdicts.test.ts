// Holds the rules to what real clients and brokers said. `npm run verdicts` asks them again.
import assert from 'node:assert/strict';
import { casesFor, type Fixture, isMisspelt, type Judge, JUDGES } from '../../../scripts/verdicts/judges';
import { checkSettings } from '../../../src/settings';
import { findConflicts } from '../../../src/settings/conflicts';
import recorded from './fixtures/verdicts.json';

const { answers, minIsr } = recorded as unknown as Fixture;

describe('the rules agree with', () => {
  for (const judge of Object.keys(JUDGES) as Judge[]) {
    it(judge, () => {
      const target = JUDGES[judge];
      const disagreements = [...casesFor(judge)].flatMap(([line, { scope, config, connects }]) => {
        const outcomes = findConflicts(scope, config, target).map(({ outcome }) => outcome);
        const isInvalid = checkSettings(scope, config, target).some(({ kind }) => kind === 'invalid');
        // A scenario refuses both of these, whatever the client does.
        const isOfFiles = Object.keys(config).some(isMisspelt) || (judge === 'librdkafka' && /=\d+m?s$/.test(line));
        const expected =
          isInvalid || outcomes.includes('refused')
            ? 'refused'
            : connects && outcomes.includes('rejected')
              ? 'rejected'
              : 'accepted';
        const answer = answers[judge][line] ?? 'not asked';
        return isOfFiles || answer.startsWith(expected) ? [] : `${line}: expected ${expected}, but ${answer}`;
      });
      assert.deepEqual(disagreements, []);
    });
  }

  it('librdkafka, which reads 20s as 20 ms, so that the broker finds the session too short', () => {
    assert.match(answers.librdkafka['consumer+ session.timeout.ms=20s']!, /^rejected: .*Invalid session timeout/);
  });

  it('the clients that refuse a misspelt name, and those that ignore it', () => {
    const refusing = Object.entries(answers).filter(([, each]) =>
      Object.entries(each).some(([line, answer]) => isMisspelt(line) && answer !== 'accepted'),
    );
    assert.deepEqual(
      refusing.map(([judge]) => judge),
      ['librdkafka', 'kafka-python', 'aiokafka'],
    );
  });

  it('brokers, which take an acks=all write although min ISR is above the number of replicas', () => {
    assert.deepEqual(minIsr, { '3.9': 'accepted', '4.4': 'accepted' });
    const [conflict] = findConflicts('topic', { 'min.insync.replicas': 2, 'replication.factor': 1 });
    assert.equal(conflict?.outcome, 'mistake');
  });
});
