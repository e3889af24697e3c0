import assert from 'node:assert/strict';
import { checkScenario } from '../../support/scenario';
import { chainOf, eventsOf } from './support';

const TWO_MEMBERS = `
      steps:
        - createTopic: { name: t, partitions: 2, replicas: 3 }
        - startConsumer: { name: c1, group: g, topics: [t] }
        - startConsumer: { name: c2, group: g, topics: [t] }
        - wait: 10s`;

describe('the group coordinator', () => {
  it('is replaced by replay, without a rebalance', () => {
    const cluster = checkScenario(`${TWO_MEMBERS}
        - produce: { topic: t, values: [a, b], spread: round-robin }
        - wait: 10s
        - crash: { coordinatorOf: g }
        - wait: 2m
        - expect: { groups: { g: { state: Stable, generation: 1, committed: { t: { 0: 1, 1: 1 } }, rebalances: [{}] } } }
    `);
    assert.deepEqual(
      eventsOf(cluster, 'groupLoaded').map(({ members }) => members.toSorted()),
      [['c1', 'c2']],
    );
  });

  it('sees a restarted consumer as a second member, until the session of the first has run out', () => {
    const cluster = checkScenario(`${TWO_MEMBERS}
        - crash: c2
        - restart: c2
        - wait: 30s
        - expect: { groups: { g: { state: PreparingRebalance, members: { c2: { held: null }, c2#2: { held: JoinGroup } } } } }
        - wait: 20s
        - expect: { groups: { g: { state: Stable, generation: 2, members: { c2: { node: c2 }, c2#2: null } } } }
    `);
    const [removal] = eventsOf(cluster, 'memberRemoved');
    assert.deepEqual(chainOf(cluster, removal), ['memberRemoved', 'nodeStatus', 'action']);
  });

  it('forgets an Empty group once its offsets have expired', () => {
    checkScenario(`
      config: { offsets.retention.minutes: 30 }${TWO_MEMBERS}
        - stop: c1
        - stop: c2
        - wait: 29m
        - expect: { groups: { g: { state: Empty } } }
        - wait: 12m
        - expect: { groups: { g: null } }
    `);
  });

  it('keeps names such as __proto__ as names', () => {
    const { groups } = checkScenario(`
      steps:
        - createTopic: { name: __proto__ }
        - startConsumer: { name: constructor, group: __proto__, topics: [__proto__] }
        - wait: 10s
    `).state();
    assert.match(JSON.stringify(groups), /^\{"__proto__":.*"constructor":.*"assignment":\{"__proto__":\[0\]\}/);
  });
});
