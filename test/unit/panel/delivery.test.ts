import assert from 'node:assert/strict';
import { topologyOf } from '../../../src/extension/panel/topology';
import { describeEvent } from '../../../src/model/wording';
import type { Lane } from '../../../webview/cluster/timeline/lane';
import { checkScenario } from '../../support/scenario';
import { lanesOf, titles } from './support';

const play = (...steps: string[]) =>
  checkScenario(
    `steps:\n${['createTopic: { name: t, assignment: [[1, 2], [2, 3]] }', ...steps].map((step) => `  - ${step}`).join('\n')}`,
  );

const legacy = (name: string) => `startConsumer: { name: ${name}, group: g, topics: [t], client: kafka-0.8 }`;

describe('the panel', () => {
  it('shows a slow link until it is healed', () => {
    const cluster = play('slow: { node: broker-3, from: [broker-2], by: 1s }', 'wait: 1s');
    const slowness = () => topologyOf(cluster.state()).brokers.map(({ slowTo }) => slowTo);
    assert.deepEqual(slowness(), [[], ['broker-3'], ['broker-2']]);
    cluster.apply({ heal: 'broker-2' });
    const lane = lanesOf(cluster).nodeLanes.get('broker-3') as Lane;
    assert.deepEqual([titles(lane, 'slow'), lane.open('slow')], [['Network: slow to broker-2'], undefined]);
  });

  it('shows the herd and the conflicts of a group in ZooKeeper on its members’ lanes', () => {
    const cluster = play(legacy('c1'), 'wait: 2s', 'freeze: { node: c1, for: 3s }', legacy('c2'), 'wait: 8s');
    const lanes = lanesOf(cluster);
    const [first, second] = lanes.groups.get('g')?.members.all.map(({ lane }) => lane) as [Lane, Lane];
    assert.deepEqual([first.marks.get('attempt')?.length, second.marks.get('attempt')?.length], [2, 3]);
    assert.deepEqual([titles(second, 'conflict').length, second.open('conflict')], [1, undefined]);

    cluster.apply({ cut: { node: 'c1', from: ['zookeeper'] } });
    cluster.advance(cluster.nowMs + 15_000);
    const after = lanesOf(cluster);
    assert.equal(after.nodeLanes.has('c1'), false);
    assert.equal(titles(after.groups.get('g')?.partitions.get('t')?.[0] as Lane).at(-1), 'Read by c1 + c2');
    const [group] = topologyOf(cluster.state()).groups.shown;
    assert.deepEqual(
      [group?.inZooKeeper, group?.consumers.shown.map(({ member, assignment }) => [member, assignment[0]?.partitions])],
      [
        true,
        [
          [null, [0]],
          ['c2', [0, 1]],
        ],
      ],
    );
  });

  it('gives a transactional id a lane, and makes no group of a producer’s duplicate', () => {
    const cluster = play(
      'startProducer: { name: p1, config: { transactional.id: tx } }',
      'startProducer: { name: p2, config: { enable.idempotence: false } }',
      'beginTransaction: p1',
      'produce: { producer: p1, topic: t, values: [a] }',
      'wait: 3s',
      'loseAck: p2',
      'produce: { producer: p2, topic: t, values: [b] }',
      'commitTransaction: p1',
      'wait: 2s',
      'expect: { ledger: { duplicated: 1 } }',
    );
    const { transactions, groups } = lanesOf(cluster);
    assert.deepEqual(titles(transactions.byId.get('tx') as Lane), [
      'Empty',
      'Ongoing',
      'PrepareCommit',
      'CompleteCommit',
    ]);
    assert.equal(groups.size, 0);
    assert.equal(topologyOf(cluster.state()).clients.shown[0]?.transaction?.state, 'CompleteCommit');
  });

  it('says that no in-sync replica is available only when the last one has gone', () => {
    const leaderless = (...steps: string[]) =>
      play(...steps, 'wait: 30s')
        .sim.history.events.filter((event) => event.type === 'leaderChanged' && event.leader < 0)
        .map(describeEvent);
    assert.deepEqual(leaderless('crash: controller'), [
      't-0 has no leader for now: broker-1 is out, which leaves ISR [2]',
    ]);
    assert.deepEqual(leaderless('stop: broker-3', 'wait: 2s', 'crash: broker-2'), [
      't-1 has no leader: no replica of its ISR [2] is available',
    ]);
  });

  it('says of a real client only that it disconnected', () => {
    assert.equal(describeEvent({ type: 'nodeStatus', node: 'app', status: 'stopped', real: true }), 'app disconnected');
  });
});
