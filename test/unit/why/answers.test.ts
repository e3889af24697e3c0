import assert from 'node:assert/strict';
import { explain } from '../../../src/engine/view/why';
import { checkScenario } from '../../support/scenario';
import { eventsOf } from '../clients/story';
import { ask, says } from './ask';
import { consumer, quickRestart, scenario, topic } from './incidents';

const COOPERATIVE = 'config: { partition.assignment.strategy: cooperative-sticky }';
const NEW_PROTOCOL = 'config: { group.protocol: consumer }';
const KRAFT = 'mode: kraft';

describe('Why?', () => {
  it('follows a leader change back to the crash, through either kind of session', () => {
    const steps = [
      'createTopic: { name: t, assignment: [[2, 3, 1]] }',
      'wait: 1s',
      'crash: { leaderOf: t-0 }',
      'wait: 30s',
    ];
    says(ask(scenario(steps), { topic: 't', partition: 0 }), {
      summary: /^broker-2 crashed → nothing heard from broker-2 for 18 s → broker-3 leads t-0$/,
      chain: /^Crash the leader of t-0\nbroker-2 has crashed\n/,
      settings: /^brokers: zookeeper\.session\.timeout\.ms = 18 s$/,
    });
    says(ask(scenario(steps, KRAFT), { latest: 'leaderChange' }), {
      summary: /^broker-2 crashed → nothing heard from broker-2 for 9 s → broker-2 is fenced → broker-3 leads t-0$/,
      settings: /^brokers: broker\.session\.timeout\.ms = 9 s$/,
    });
  });

  it('says that a crashed leader is still the leader before its session has expired', () => {
    const steps = ['createTopic: { name: t, assignment: [[2, 3, 1]] }', 'crash: broker-2', 'wait: 5s'];
    says(ask(scenario(steps), { topic: 't', partition: 0 }), {
      summary: /^broker-2 crashed → broker-2 is still the leader/,
    });
  });

  it('names who keeps a partition unread before any rebalance has begun, and until when', () => {
    says(ask(scenario([topic(), consumer('c1'), consumer('c2'), 'wait: 20s', 'crash: c2', 'wait: 10s'])), {
      summary: /^c2 crashed → nobody in g reads t-1$/,
      chain: /c2 keeps it until its session runs out, at 01:0\d/,
    });
  });

  it('follows a new partition from its being unread to the rebalance that it causes', () => {
    const cluster = checkScenario(
      scenario([topic(1), consumer('c1'), 'wait: 10s', 'addPartitions: { topic: t, total: 2 }', 'wait: 1m']),
    );
    const settings = /^c1: metadata\.max\.age\.ms = 5 min$/;
    says(ask(cluster), { summary: /now has 2 partitions → nobody in g reads t-1$/, settings });
    cluster.advance(400_000);
    says(ask(cluster), { chain: /^Grow topic t/, summary: /now has 2 partitions → g rebalances$/, settings });
  });

  it('knows the second round of a cooperative rebalance for what it is', () => {
    const steps = [topic(4), consumer('c1', COOPERATIVE), 'wait: 10s', consumer('c2', COOPERATIVE), 'wait: 20s'];
    says(ask(scenario(steps)), {
      summary: /^c2 joined, so g rebalances → c1 has given up partitions, so a second round/,
    });
  });

  it('names the brokers’ session for the consumer protocol, and the member that will not let go', () => {
    const members = [topic(), consumer('c1', NEW_PROTOCOL), 'wait: 10s'];
    says(ask(scenario([...members, 'crash: c1', 'wait: 50s'], KRAFT), { latest: 'rebalance' }), {
      summary: /^c1 crashed → no heartbeat from c1 for 45 s/,
      settings: /^brokers: group\.consumer\.session\.timeout\.ms = 45 s$/,
    });
    const cluster = checkScenario(
      scenario([...members, 'stall: { consumer: c1, for: 40s }', consumer('c2', NEW_PROTOCOL), 'wait: 20s'], KRAFT),
    );
    says(ask(cluster), { summary: /c1 stopped polling → the rebalance waits for c1 to give up partitions/ });
    cluster.advance(90_000);
    says(ask(cluster), { summary: /c1 stopped polling → the rebalance waited \d.* for c1$/ });
  });

  it('advises no clean stop for a static member, which keeps its place through one', () => {
    const members = [topic(), consumer('c1', 'static: true'), 'wait: 10s'];
    for (const fault of ['stop: c1', 'crash: c1']) {
      const answer = ask(scenario([...members, fault, consumer('c2'), 'wait: 5s']));
      says(answer, { summary: /c1 (was stopped|crashed) → the rebalance waits for c1/, remedies: /^$/ });
    }
  });

  it('gives the setting that a client had at the time, whatever it has now', () => {
    const steps = [
      topic(),
      consumer('c1', 'client: kafkajs'),
      'wait: 10s',
      'crash: c1',
      'wait: 40s',
      'restartWith: { node: c1, client: java }',
      'wait: 10s',
    ];
    const cluster = checkScenario(scenario(steps));
    const [removal] = eventsOf(cluster, 'memberRemoved');
    says(ask(cluster, { event: removal!.id }), { settings: /^c1: sessionTimeout = 30 s$/ });
  });

  it('answers for a past moment with what had happened by then', () => {
    const cluster = checkScenario(quickRestart('10s'));
    const [then, state, timers] = [explain(cluster, { group: 'g' }), cluster.state(), cluster.timers()];
    cluster.advance(120_000);
    assert.deepEqual(explain(cluster, { group: 'g' }, state, timers), then);
    const event = cluster.sim.history.nextEventId - 1;
    assert.deepEqual(explain(cluster, { event }, state, timers).summary, ['That has not happened yet']);
  });

  it('says so when it has nothing to tell, or has forgotten', () => {
    const cluster = checkScenario(quickRestart('1m'));
    const summaries = [
      { group: '__proto__' },
      { topic: 't', partition: 9 },
      { node: 'constructor' },
      { latest: 'lost' } as const,
    ].map((question) => ask(cluster, question).summary);
    assert.deepEqual(summaries, [
      'No coordinator knows this group',
      'There is no such partition',
      'Nothing has gone wrong for it',
      'No record has been lost',
    ]);
    const { events } = cluster.sim.history;
    const [removal] = eventsOf(cluster, 'memberRemoved');
    events.splice(0, events.indexOf(removal!));
    says(ask(cluster, { event: removal!.id }), { chain: /^Earlier events are no longer remembered\n/ });
    says(ask(cluster, { event: 2 }), { summary: /no longer remembered/ });
  });

  it('finds the ISR that keeps a group from storing anything, and keeps short a chain that goes round in a circle', () => {
    const steps = [
      topic(),
      consumer('c1', 'commit: after'),
      'wait: 10s',
      'stop: broker-2',
      'stop: broker-3',
      'wait: 10s',
      consumer('c2', 'commit: after'),
      'wait: 20s',
    ];
    const cluster = checkScenario(scenario(steps, 'config: { min.insync.replicas: 2 }'));
    assert.ok(cluster.state().groups.g!.cost.rebalances > 20);
    const answer = ask(cluster);
    says(answer, {
      summary:
        /can store neither commits nor assignments[^]*Of its last \d+ rebalances, \d+ began because the assignment could not be stored/,
      chain: /^Stop broker-\d/,
      settings: /__consumer_offsets: min\.insync\.replicas = 2/,
    });
    assert.ok(answer.chain.split('\n').length < 40);
  });
});
