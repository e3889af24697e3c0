import assert from 'node:assert/strict';
import { freeName, typedList, typedNumber, typedSettings } from '../../../src/extension/commands/typed-values';
import { plainText } from '../../../src/extension/plain-text';
import { checkStep } from '../../../src/scenario/steps';

describe('text typed into a prompt', () => {
  it('keeps the commas inside the value of a setting', () => {
    assert.deepEqual(typedSettings('cleanup.policy=compact,delete, retention.ms = 5;a.b=x=y  c=1'), {
      'cleanup.policy': 'compact,delete',
      'retention.ms': '5',
      'a.b': 'x=y',
      c: '1',
    });
  });

  it('is refused by name when it is no number or no setting', () => {
    const problem = (fields: object): string => {
      const checked = checkStep({ createTopic: { name: 'orders', ...fields } });
      return checked.ok ? 'accepted' : checked.problems[0]!.message;
    };
    assert.equal(
      problem({ partitions: typedNumber('6'), replicas: typedNumber(''), config: typedSettings('') }),
      'accepted',
    );
    assert.match(problem({ partitions: typedNumber('six') }), /six/);
    assert.match(problem({ config: typedSettings('retention') }), /retention/);
  });

  it('reads a list without its blanks', () => {
    assert.deepEqual(typedList(' a, b c ,,'), ['a', 'b c']);
  });

  it('is offered a name that nothing has', () => {
    assert.equal(freeName('c', { c1: 1, c2: 1, c4: 1 }), 'c3');
  });

  it('becomes neither a link nor an icon in a notification', () => {
    const text = plainText('[a](command:x) $(zap) f(x)');
    assert.doesNotMatch(text, /\]\(|\$\(/);
    assert.equal(text.replaceAll('\u200b', ''), '[a](command:x) $(zap) f(x)');
  });
});
