import assert from 'node:assert/strict';
import { checkScenario } from '../../support/scenario';

describe('topic steps', () => {
  it('take effect in their order without a wait between them', () => {
    for (let seed = 1; seed <= 10; seed++) {
      const cluster = checkScenario(
        `
        steps:
          - createTopic: { name: t, partitions: 2, replicas: 3 }
          - deleteTopic: t
          - createTopic: { name: t, partitions: 1, replicas: 3, startOffset: 7 }
          - alterTopic: { topic: t, config: { retention.ms: 1000 } }
          - alterTopic: { topic: t, config: { retention.ms: 2000 } }
          - wait: 1s
          - expect: { topics: { t: { config: { retention.ms: 2000 }, partitions: [{ logEndOffset: 7 }] } } }`,
        { seed },
      );
      assert.ok(cluster.nowMs < 2000);
    }
  });

  it('do not wait for a step on another topic', () => {
    checkScenario(`
      steps:
        - createTopic: { name: t, assignment: [[3]] }
        - stop: broker-3
        - wait: 20s
        - deleteTopic: t
        - createTopic: { name: u }
        - expect: { timeMs: { max: 21000 } }`);
  });
});
