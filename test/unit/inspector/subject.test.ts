import assert from 'node:assert/strict';
import { chooseSubject, narrowed, wantedBy } from '../../../src/extension/inspector/subject';
import { checkScenario } from '../../support/scenario';

describe('the Inspector’s subject', () => {
  const state = checkScenario(`
    steps:
      - createTopic: { name: a, assignment: [[2, 1], [1, 2]] }
      - createTopic: { name: constructor, assignment: [[3]] }
      - createTopic: { name: wide, partitions: 300 }
      - startProducer: { name: p1 }
  `).state();

  it('is the first partition’s leader until something else is asked for', () => {
    for (const wanted of [{}, { topic: 'toString', partition: 1 }, { topic: 'a', partition: 9 }]) {
      assert.deepEqual(chooseSubject(state, 'replica', wanted).subject, { topic: 'a', partition: 0, broker: 2 });
    }
  });

  it('moves to a log that a selected broker has, if the picture is of one replica', () => {
    const wanted = narrowed({ topic: 'a', partition: 1 }, wantedBy({ kind: 'node', node: 'broker-3' }, state));
    assert.deepEqual(chooseSubject(state, 'replica', wanted).subject, {
      topic: 'constructor',
      partition: 0,
      broker: 3,
    });
    assert.deepEqual(chooseSubject(state, 'partition', wanted).subject, { topic: 'a', partition: 1 });
  });

  it('lets go of the partition and the broker with their topic', () => {
    const { topic, partition, broker, producer } = narrowed(
      { topic: 'a', partition: 1, broker: 1, producer: 'p1' },
      { topic: 'wide' },
    );
    assert.deepEqual([topic, partition, broker, producer], ['wide', undefined, undefined, 'p1']);
  });

  it('offers a hundred partitions around the chosen one', () => {
    const options = chooseSubject(state, 'partition', { topic: 'wide', partition: 200 }).choosers[1]?.options;
    assert.deepEqual([options?.length, options?.[0]?.value], [100, 150]);
  });

  it('is a sentence while the cluster has nothing of the kind', () => {
    const { subject } = chooseSubject(checkScenario('steps: [{ wait: 1s }]').state(), 'replica', {});
    assert.equal(subject, 'There is no topic yet. Create one in the Topics view.');
  });
});
