// Brokers that pause, come back, or stop without handing over.
import { Api } from '../../../../src/protocol';
import { ALONE, claim, inKraft, onlyIn, type Case } from '../case';
import { batchOf, fetchFrom, fetchRequest, fill, produce } from '../requests/records';
import { createTopic, showMetadata, stopBroker, untilLeader } from '../requests/topics';

export const failover: Case[] = [
  claim(
    'a leader that pauses for longer than its session comes back as a follower',
    async (t) => {
      await createTopic(t, [[2, 3, 1]]);
      await fill(t, 2, ['a']);
      await t.fault('pause', 2);
      await untilLeader(t, 3, 2);
      await produce(t, 3, batchOf('b'));
      await t.recover('resume', 2);
      await untilLeader(t, 3, 3);
      await t.wait(1500);
      await showMetadata(t, 2);
      await produce(t, 2, batchOf('c'));
      await fetchFrom(t, 2);
    },
    ALONE,
  ),
  onlyIn(
    'zookeeper',
    claim(
      'a controller that pauses for longer than its session is replaced, and then answers NOT_CONTROLLER',
      async (t) => {
        await stopBroker(t, 3);
        await createTopic(t, [[1, 2]]);
        await t.fault('pause', 1);
        await untilLeader(t, 2, 1);
        await t.recover('resume', 1);
        await untilLeader(t, 2, 2);
        await showMetadata(t, 1);
        await t.on(1).ask(Api.DeleteTopics, { topics: [{ name: t.name }], timeoutMs: 60_000 });
      },
      ALONE,
    ),
  ),
  inKraft(
    'without controlled shutdown, a stop is noticed only when the session ends',
    claim(
      'without controlled shutdown, a stop closes the session and the leader moves at once',
      async (t) => {
        await createTopic(t, [[2, 3, 1]]);
        await t.fault('stop', 2);
        const took = t.stopwatch();
        await untilLeader(t, 3, 2);
        if (t.kraft) took(10_000, 25_000);
        else took(0, 9000);
        await showMetadata(t);
      },
      { alone: true, config: { 'controlled.shutdown.enable': false } },
    ),
  ),
  claim(
    'the periodic check gives a partition back to its preferred leader',
    async (t) => {
      await createTopic(t, [[2, 3, 1]]);
      await stopBroker(t, 2);
      await t.recover('start', 2);
      await untilLeader(t, 2, 3);
      await showMetadata(t);
    },
    { alone: true, config: { 'auto.leader.rebalance.enable': true, 'leader.imbalance.check.interval.seconds': 5 } },
  ),
  claim(
    'a new leader epoch ends a held fetch with NOT_LEADER_OR_FOLLOWER or FENCED_LEADER_EPOCH',
    async (t) => {
      await createTopic(t, [[2, 3, 1]]);
      await stopBroker(t, 2);
      await t.recover('start', 2);
      await untilLeader(t, 3, 3);
      const wait = { maxWaitMs: 600_000, minBytes: 1 };
      const old = t.connect(3, 'old').send(Api.Fetch, fetchRequest(t, [{}], wait), 8);
      const fenced = t.connect(3, 'fenced').send(Api.Fetch, fetchRequest(t, [{ currentLeaderEpoch: 1 }], wait), 12);
      const unfenced = t.connect(3, 'unfenced').send(Api.Fetch, fetchRequest(t, [{}], wait), 12);
      await unfenced.observe();
      await t.on(1).ask(Api.ElectLeaders, { topicPartitions: [{ topic: t.name, partitions: [0] }], timeoutMs: 60_000 });
      await old.answer();
      await fenced.answer();
      await unfenced.observe();
    },
    ALONE,
  ),
  claim(
    'after every broker has stopped and started, logs and epochs go on',
    async (t) => {
      await createTopic(t, [[3, 2]]);
      await fill(t, 3, ['ab']);
      for (const brokerId of [3, 2, 1]) await stopBroker(t, brokerId);
      for (const brokerId of [1, 3, 2]) await t.recover('start', brokerId);
      await untilLeader(t, 2, 2);
      await showMetadata(t);
      await produce(t, 2, batchOf('c'));
      await fetchFrom(t, 2);
    },
    ALONE,
  ),
];
