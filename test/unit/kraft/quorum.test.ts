import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { KEPT_RECORDS } from '../../../src/engine/kraft/raft/metadata-log';
import { checkScenario } from '../../support/scenario';
import { chainOf, eventsOf } from '../engine/support';

describe('the controller quorum', () => {
  it('does as the scenario in docs/kraft.md expects', () => {
    const page = readFileSync(join(__dirname, '../../../docs/kraft.md'), 'utf8');
    assert.equal(checkScenario(/```yaml\n([^`]+)```/.exec(page)![1]!).state().mode, 'kraft');
  });

  it('is up at time 0, with every broker unfenced and no znode', () => {
    for (const controllers of [1, 2, 3, 9]) {
      const state = checkScenario(`
        mode: kraft
        controllers: ${controllers}
        steps:
          - expect:
              controller: 1001
              quorum: { epoch: 1, voters: { 1001: { role: Leader, active: true } } }
              brokers: { 1: { registered: true, fenced: false }, 3: { registered: true, fenced: false } }
      `).state();
      assert.deepEqual(Object.keys(state.znodes), []);
      assert.equal(Object.keys(state.quorum!.voters).length, controllers);
    }
  });

  it('elects a new leader a fetch timeout after the old one crashed, and fences nobody', () => {
    const cluster = checkScenario(`
      mode: kraft
      steps:
        - wait: 10s
        - crash: controller
        - wait: 1400ms
        - expect: { controller: 1001, quorum: { epoch: 1 } }
        - wait: 30s
        - expect: { controller: { min: 1002 } }
    `);
    assert.deepEqual(eventsOf(cluster, 'brokerRegistration'), []);
    assert.deepEqual(chainOf(cluster, eventsOf(cluster, 'controllerActivated').at(-1)), [
      'controllerActivated',
      'quorumLeaderElected',
      'voteCast',
      'electionStarted',
      'voteCast',
      'electionStarted',
      'nodeStatus',
      'action',
    ]);
  });

  it('hands over within milliseconds when the leader stops cleanly', () => {
    checkScenario(`
      mode: kraft
      steps:
        - wait: 1s
        - stop: controller
        - wait: 50ms
        - expect: { controller: { min: 1002 }, quorum: { epoch: 2 }, nodes: { controller-1: { status: stopped } } }
    `);
  });

  it('is not disturbed by a follower that was cut off, because pre-votes raise no epoch', () => {
    const cluster = checkScenario(`
      mode: kraft
      steps:
        - cut: { node: controller-3 }
        - wait: 10m
        - expect: { quorum: { voters: { 1003: { epoch: 1 } } } }
        - heal: all
        - wait: 10s
        - expect: { controller: 1001, quorum: { epoch: 1, voters: { 1003: { role: Follower } } } }
    `);
    assert.equal(eventsOf(cluster, 'electionStarted').length, 1);
  });

  it('has a leader without a majority resign, and drop what it could not commit', () => {
    const cluster = checkScenario(`
      mode: kraft
      steps:
        - createTopic: { name: t, assignment: [[1, 2]] }
        - wait: 1s
        - cut: { node: controller-1, from: [controller-2, controller-3] }
        - alterTopic: { topic: t, config: { retention.ms: 5000 } }
        - wait: 1s
        - expect: { topics: { t: { config: { retention.ms: null } } } }
        - wait: 10s
        - expect: { controller: { min: 1002 }, topics: { t: { config: { retention.ms: '5000' } } } }
        - heal: all
        - wait: 10s
    `);
    const [resigned] = eventsOf(cluster, 'quorumLeaderResigned');
    assert.deepEqual([resigned?.why, resigned?.timeoutMs], ['no-majority', 3000]);
    assert.deepEqual(chainOf(cluster, resigned), ['quorumLeaderResigned', 'linkCut', 'action']);
    const dropped = eventsOf(cluster, 'metadataTruncated').find(({ node }) => node === 'controller-1');
    assert.equal(dropped!.fromOffset - dropped!.toOffset, 1);
  });

  it('never elects a voter that lacks committed records', () => {
    for (let seed = 1; seed <= 5; seed++) {
      const scenario = `
        mode: kraft
        steps:
          - crash: controller-2
          - createTopic: { name: t }
          - crash: controller-1
          - restart: controller-2
          - wait: 10s
          - expect: { controller: 1003 }
      `;
      checkScenario(scenario, { seed });
    }
  });

  it('keeps records flowing without a majority, but moves no leadership until it has one again', () => {
    checkScenario(`
      mode: kraft
      steps:
        - createTopic: { name: t, assignment: [[1, 2], [3, 1]] }
        - produce: { topic: t, partition: 0, values: [a] }
        - wait: 1s
        - crash: controller-2
        - crash: controller-3
        - crash: broker-3
        - wait: 5m
        - produce: { topic: t, partition: 0, values: [b] }
        - wait: 1s
        - expect: { controller: null, topics: { t: { partitions: [{ highWatermark: 2 }, { leader: 3 }] } } }
        - restart: controller-2
        - wait: 8s
        - expect: { controller: { min: 1001 }, brokers: { 3: { fenced: false } } }
        - wait: 10s
        - expect: { brokers: { 1: { fenced: false }, 3: { fenced: true } }, topics: { t: { partitions: [{}, { leader: 1 }] } } }
    `);
  });

  it('bounds its log, and sends a snapshot to a node that is too far behind', () => {
    const cluster = checkScenario(`
      mode: kraft
      config: { metadata.max.idle.interval.ms: 1 }
      brokers: 2
      steps:
        - createTopic: { name: old, assignment: [[1, 2]] }
        - crash: broker-2
        - crash: controller-3
        - deleteTopic: old
        - createTopic: { name: t, assignment: [[1, 2]] }
        - wait: ${2.2 * KEPT_RECORDS}ms
        - restart: broker-2
        - restart: controller-3
        - wait: 1s
        - expect: { topics: { t: { partitions: [{ isr: [1, 2] }] } }, quorum: { logStartOffset: { min: 1 } } }
    `);
    const fetched = eventsOf(cluster, 'snapshotFetched').map(({ node }) => node);
    assert.deepEqual(fetched.sort(), ['broker-2', 'controller-3']);
    assert.deepEqual([...cluster.nodes.disks.get(2)!.logs.keys()], ['t-0']);
    const { logStartOffset, logEndOffset } = cluster.state().quorum!;
    assert.ok(logEndOffset - logStartOffset <= 2 * KEPT_RECORDS);
  });

  it('sends nothing but heartbeats while it is idle', () => {
    const cluster = checkScenario('{ mode: kraft, steps: [{ wait: 5s }] }');
    const names = new Set<string>();
    cluster.sim.network.onMessage = ({ name }) => names.add(name);
    cluster.advance(600_000);
    assert.deepEqual([...names], ['BrokerHeartbeat']);
  });
});
