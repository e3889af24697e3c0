// Leaders that are lost or cut off and come back, seen in their files and in the state znode.
import { Api } from '../../../../src/protocol';
import { claim, inKraft, onlyIn, type Case } from '../case';
import { batchOf, endOfEpoch, fetchFrom, fill, keyed, produce } from '../requests/records';
import { showSegments, showState, showZnode } from '../requests/storage';
import { CONTROLLER, createTopic, showMetadata, stopBroker, untilLeader } from '../requests/topics';

const timed = (...times: number[]): Uint8Array[] => times.map((afterMs) => keyed(afterMs, 'k=a'));

export const truncation: Case[] = [
  claim(
    'a crashed leader drops what only it had, with its segments and index entries',
    async (t) => {
      await createTopic(t, [[2, 3]], { 'segment.bytes': 500, 'index.interval.bytes': 100 });
      await fill(t, 2, timed(0, 1, 2, 3));
      await t.fault('pause', 3);
      // The follower's last fetch must be answered first, or it would carry the next record.
      await t.wait(2000);
      await fill(t, 2, timed(4, 5, 6, 7), { acks: 1 });
      await t.fault('crash', 2);
      await t.recover('resume', 3);
      await untilLeader(t, 3, 1);
      await showState(t);
      await fill(t, 3, timed(10, 11, 12));
      await endOfEpoch(t, 3, { leaderEpoch: 0 });
      await t.recover('start', 2);
      await untilLeader(t, 3, 2);
      await showState(t);
      for (const brokerId of [3, 2]) showSegments(t, brokerId);
    },
    { alone: true },
  ),
  inKraft(
    'an unclean election by setting or by request leaves the new leader alone in the ISR',
    claim(
      'an unclean election by setting or by request leaves the new leader alone in the state znode',
      async (t) => {
        const topics = [t.name, `${t.name}-asked`];
        for (const topic of topics) {
          await createTopic(t, [[2, 3]], { 'unclean.leader.election.enable': topic === t.name }, topic);
          await fill(t, 2, ['a'], { topic });
        }
        await stopBroker(t, 3);
        for (const topic of topics) await fill(t, 2, ['b', 'c'], { topic });
        await stopBroker(t, 2);
        await t.wait(1500);
        for (const topic of topics) await showState(t, topic);
        await t.recover('start', 3);
        const topicPartitions = [{ topic: topics[1], partitions: [0] }];
        await t.on(CONTROLLER).ask(Api.ElectLeaders, { electionType: 1, topicPartitions, timeoutMs: 60_000 });
        for (const topic of topics) {
          await untilLeader(t, 3, 1, topic);
          await fill(t, 3, ['x'], { topic });
          await t.wait(3000);
          await showState(t, topic);
        }
        await t.recover('start', 2);
        for (const topic of topics) {
          await untilLeader(t, 3, 2, topic);
          await showState(t, topic);
          showSegments(t, 2, topic);
        }
      },
      { alone: true },
    ),
  ),
  onlyIn(
    'zookeeper',
    claim(
      'a leader that is cut off from ZooKeeper takes acks=1 and loses it, while acks=all gets REQUEST_TIMED_OUT',
      async (t) => {
        await createTopic(t, [[2, 3, 1]]);
        await t.fault('cut', 2);
        await produce(t, 2, batchOf('a'));
        await untilLeader(t, 3, 2);
        await showState(t);
        await produce(t, 3, batchOf('b'));
        await t.wait(1500);
        await showMetadata(t, 2);
        await produce(t, 2, batchOf('x'), { acks: 1 });
        await produce(t, 2, batchOf('y'), { timeoutMs: 2000 });
        await fetchFrom(t, 2);
        await t.recover('heal', 2);
        await untilLeader(t, 3, 3);
        await showState(t);
        showSegments(t, 2);
      },
      { alone: true, cuttable: true },
    ),
  ),
  inKraft(
    "a leader's own changes of the ISR do not raise the leader epoch",
    claim(
      "a leader's own changes of the ISR raise the state znode's version, but not the leader epoch",
      async (t) => {
        await createTopic(t, [[1, 3, 2]]);
        await showState(t);
        await t.fault('pause', 3);
        await fill(t, 1, ['a']);
        await showState(t);
        await t.recover('resume', 3);
        await untilLeader(t, 1, 3);
        await showState(t);
      },
      { alone: true, config: { 'replica.lag.time.max.ms': 6000, 'zookeeper.session.timeout.ms': 60_000 } },
    ),
  ),
  onlyIn(
    'zookeeper',
    claim(
      'a controller that is cut off from ZooKeeper is replaced under the next controller epoch, and rejoins as a follower',
      async (t) => {
        await stopBroker(t, 3);
        await createTopic(t, [[1, 2]]);
        await t.fault('cut', 1);
        await untilLeader(t, 2, 1);
        await t.wait(2000);
        await showZnode(t, '/controller_epoch');
        await showState(t);
        for (const brokerId of [1, 2]) await showMetadata(t, brokerId);
        await t.recover('heal', 1);
        await untilLeader(t, 2, 2);
        await showState(t);
        await showMetadata(t, 1);
      },
      { alone: true, cuttable: true },
    ),
  ),
];
