import assert from 'node:assert/strict';
import { Feed } from '../../../src/extension/panel/feed';
import { topologyOf } from '../../../src/extension/panel/topology';
import { messageKey } from '../../../src/model/panel-messages';
import { checkScenario } from '../../support/scenario';

const GROUP = `
  steps:
    - createTopic: { name: __proto__, assignment: [[1, 2, 3]] }
    - startConsumer: { name: constructor, group: __proto__, topics: [__proto__] }
    - wait: 10s`;

describe('what the panel is sent', () => {
  it('holds each event once, and the topology only when it changes', () => {
    const cluster = checkScenario(GROUP);
    const feed = new Feed(cluster);
    const first = feed.next(cluster.state());
    cluster.advance(cluster.nowMs + 10_000);
    const idle = feed.next(cluster.state());
    cluster.apply({ crash: 'broker-3' });
    const crashed = feed.next(cluster.state());
    assert.deepEqual([idle.topology, idle.events], [null, []]);
    assert.ok(idle.traffic.some(({ kind }) => kind === 'heartbeat'));
    assert.equal(crashed.topology?.brokers[2]?.status, 'crashed');
    assert.deepEqual([...first.events, ...crashed.events], cluster.sim.history.events);
  });

  it('holds each kind of message once, and tells those that a cut swallows', () => {
    const cluster = checkScenario(GROUP);
    const feed = new Feed(cluster);
    feed.watchMessages(true);
    cluster.advance(cluster.nowMs + 30_000);
    cluster.apply({ cut: { node: 'constructor' } });
    cluster.advance(cluster.nowMs + 5000);
    const { messages } = feed.next(cluster.state());
    assert.equal(new Set(messages.map(messageKey)).size, messages.length);
    const heartbeats = messages.filter(({ name, direction }) => name === 'Heartbeat' && direction === 'request');
    assert.deepEqual(
      heartbeats.map(({ arrives }) => arrives),
      [true, false],
    );
    assert.deepEqual(feed.next(cluster.state()).messages, []);
  });

  it('tells leaders from followers in and out of sync, and only counts __consumer_offsets', () => {
    const { brokers, groups } = topologyOf(checkScenario(`${GROUP}\n    - crash: broker-3\n    - wait: 60s`).state());
    assert.deepEqual(
      brokers.map(({ topics }) => topics.shown[0]?.replicas?.[0]?.role),
      ['leader', 'inSync', 'outOfSync'],
    );
    const offsets = brokers[2]!.topics.shown[1]!;
    assert.deepEqual([offsets.topic, offsets.replicas, offsets.counts.outOfSync], ['__consumer_offsets', null, 50]);
    assert.deepEqual(groups.shown[0]?.consumers.shown[0]?.assignment, [{ topic: '__proto__', partitions: [0] }]);
  });

  it('stays small for a large cluster, and keeps the member that is in trouble', () => {
    const consumers = Array.from({ length: 40 }, (_, n) => `- startConsumer: { name: c${n}, group: g, topics: [t] }`);
    const steps = [
      '- createTopic: { name: t, partitions: 1000, replicas: 3 }',
      ...consumers,
      '- wait: 10s',
      '- crash: c39',
    ];
    const topology = topologyOf(checkScenario(`brokers: 30\nsteps:\n${steps.join('\n')}`).state());
    assert.ok(JSON.stringify(topology).length < 30_000);
    assert.equal(topology.groups.shown[0]?.consumers.shown.at(-1)?.status, 'crashed');
  });
});
