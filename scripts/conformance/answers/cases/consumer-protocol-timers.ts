// The timers of a consumer group, and a change of its coordinator.
import { claim, type Case } from '../case';
import { ConsumerGroup, cluster, settledPair, type Consumer } from '../requests/consumer-protocol';
import { OFFSETS_TOPIC } from '../requests/groups';
import { stopBroker, untilLeader } from '../requests/topics';

const SESSION_MS = 8000;
const HURRIED = cluster({
  'group.consumer.session.timeout.ms': SESSION_MS,
  'group.consumer.min.session.timeout.ms': SESSION_MS,
  'group.consumer.heartbeat.interval.ms': 1000,
  'group.consumer.min.heartbeat.interval.ms': 1000,
});
const PATIENT = cluster({ 'group.consumer.assignment.interval.ms': 6000, 'group.initial.rebalance.delay.ms': 10_000 });
const THREE = cluster({}, { brokers: 3, alone: true });

/** The others heartbeat meanwhile. */
function untilSize(group: ConsumerGroup, size: number, ...others: Consumer[]): Promise<void> {
  return group.t.until(`the group has ${size} members`, async () => {
    for (const other of others) await other.quietly();
    return (await group.size()) === size;
  });
}

export const consumerProtocolTimers: Case[] = [
  claim(
    "a silent member is removed after the broker's session timeout, and then gets UNKNOWN_MEMBER_ID",
    async (t) => {
      const { group, a, b } = await settledPair(t);
      const took = t.stopwatch();
      await b.beat();
      await untilSize(group, 1, a);
      took(SESSION_MS, SESSION_MS + 4000);
      await a.quietly();
      await group.show();
      await b.beat();
    },
    HURRIED,
  ),
  claim(
    'a static member that has left is removed once its session has run out',
    async (t) => {
      const { group, a, b } = await settledPair(t, {}, { instanceId: 'two' });
      const took = t.stopwatch();
      await b.beat();
      await t.wait(3000);
      await b.leave(-2);
      await untilSize(group, 1, a);
      took(SESSION_MS, SESSION_MS + 2800);
    },
    HURRIED,
  ),
  claim(
    'a member that heartbeats but does not revoke is removed after its rebalance timeout',
    async (t) => {
      const group = await ConsumerGroup.withTopic(t);
      const [a, b] = [group.consumer('a', { rebalanceTimeoutMs: 3000 }), group.consumer('b')];
      await group.settle(a);
      await b.join();
      const took = t.stopwatch();
      await a.beat();
      await t.wait(1000);
      await a.beat(a.owning(0, 1));
      await untilSize(group, 1, b);
      took(3000, 6000);
      await b.quietly();
      await group.show();
    },
    HURRIED,
  ),
  claim(
    'a classic member is removed when it does not sync, or does not rejoin, within its rebalance timeout',
    async (t) => {
      const { group, a, b } = await settledPair(t);
      for (const name of ['c', 'd']) {
        const member = group.member(name, { memberId: name, rebalanceTimeoutMs: 3000 });
        const took = t.stopwatch();
        await member.join().answer();
        if (name === 'd') {
          await member.sync().answer();
          await a.quietly({ serverAssignor: 'range' });
          await member.heartbeat();
        }
        await untilSize(group, 2, a, b);
        took(3000, 7000);
      }
    },
    HURRIED,
  ),
  claim(
    'the assignor waits for group.consumer.assignment.interval.ms, and a newcomer for the assignor',
    async (t) => {
      const group = await ConsumerGroup.withTopic(t);
      const [a, b] = [group.consumer('a'), group.consumer('b')];
      await a.join();
      await b.join();
      await a.acknowledge();
      await group.show();
      await t.wait(6000);
      await group.show();
      await b.beat();
      await group.show();
    },
    PATIENT,
  ),
  claim(
    'a topic that a member no longer wants is taken away before the assignor runs',
    async (t) => {
      const group = await ConsumerGroup.withTopic(t);
      const a = group.consumer('a');
      await a.join();
      await a.beat({ subscribedTopicNames: ['other'], ...a.acknowledging });
      await group.show();
      await a.acknowledge();
      await group.show();
    },
    PATIENT,
  ),
  claim(
    'a classic group in its very first join phase fails an upgrade with UNKNOWN_SERVER_ERROR',
    async (t) => {
      const group = await ConsumerGroup.withTopic(t);
      const held = (await group.member('a').identify()).join();
      await group.untilState('PreparingRebalance');
      await group.consumer('b').join();
      await held.observe();
      await group.describe();
    },
    PATIENT,
  ),
  claim(
    'a new coordinator goes on in the middle of a reconciliation, and the old one answers NOT_COORDINATOR',
    async (t) => {
      const group = await ConsumerGroup.withTopic(t);
      const [a, b] = [group.consumer('a'), group.consumer('b')];
      await group.settle(a);
      await b.join();
      await a.beat();
      await a.commit([0, 1]);
      await stopBroker(t, 2);
      await group.moveTo(3);
      await group.show();
      await b.beat();
      await a.acknowledge();
      await b.beat();
      await b.fetchOffsets();
      await t.recover('start', 2);
      await untilLeader(t, 3, 3, OFFSETS_TOPIC);
      group.coordinator = 2;
      await a.beat();
      await group.show();
    },
    THREE,
  ),
  claim(
    'while a write waits for the ISR, even a plain heartbeat gets COORDINATOR_NOT_AVAILABLE',
    async (t) => {
      const { group, a, b } = await settledPair(t);
      await t.fault('pause', 3);
      await a.beat();
      await b.commit([1]);
      await a.beat();
      await t.recover('resume', 3);
      await a.beat();
      await group.fetchOffsets([1]);
    },
    cluster({ 'broker.session.timeout.ms': 60_000, 'offsets.commit.timeout.ms': 3000 }, { brokers: 3, alone: true }),
  ),
];
