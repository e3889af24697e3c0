// What clients are told while followers lag or are gone.
import { Api } from '../../../../src/protocol';
import { ALONE, claim, type Case } from '../case';
import {
  LATEST,
  batchOf,
  deleteRecords,
  endOfEpoch,
  fetchFrom,
  fill,
  idempotentProducer,
  listOffset,
  produce,
  produceRequest,
  untilHighWatermark,
} from '../requests/records';
import { createTopic, showMetadata, stopBroker, untilLeader } from '../requests/topics';
import { RECORD_TIME } from '../transcript';

/** A paused follower leaves the ISR well before ZooKeeper gives up on it. */
const SHORT_LAG = { alone: true, config: { 'replica.lag.time.max.ms': 6000, 'zookeeper.session.timeout.ms': 60_000 } };

export const replication: Case[] = [
  claim(
    'acks=all gets REQUEST_TIMED_OUT while one follower is silent, and the records appear when it is back',
    async (t) => {
      await createTopic(t, [[1, 2, 3]]);
      const batch = await idempotentProducer(t);
      await t.fault('pause', 3);
      const took = t.stopwatch();
      await produce(t, 1, batch('a', 0), { timeoutMs: 2000 });
      took(2000, 5000);
      await produce(t, 1, batch('a', 0), { timeoutMs: 500 });
      await produce(t, 1, batchOf('b'), { acks: 1 });
      await t.recover('resume', 3);
      await untilHighWatermark(t, 1, 2);
      await fetchFrom(t, 1);
    },
    ALONE,
  ),
  claim(
    'nothing above the high watermark can be fetched, found or deleted',
    async (t) => {
      await createTopic(t, [[1, 3]]);
      await t.fault('pause', 3);
      await fill(t, 1, ['ab'], { acks: 1 });
      for (const fetchOffset of [0, 1, 2, 3]) await fetchFrom(t, 1, { fetchOffset });
      await listOffset(t, 1, LATEST);
      await listOffset(t, 1, RECORD_TIME);
      await endOfEpoch(t, 1, { leaderEpoch: 0 });
      await deleteRecords(t, 1, 1);
    },
    ALONE,
  ),
  claim(
    'a waiting write succeeds once the silent follower has left the ISR, in the same leader epoch',
    async (t) => {
      await createTopic(t, [[1, 3, 2]], { 'min.insync.replicas': 2 });
      await fill(t, 1, ['a']);
      await t.fault('pause', 3);
      const took = t.stopwatch();
      await produce(t, 1, batchOf('b'));
      took(4000, 14_000);
      await untilLeader(t, 1, 2);
      await showMetadata(t);
      await t.recover('resume', 3);
      await untilLeader(t, 1, 3);
      await showMetadata(t);
    },
    SHORT_LAG,
  ),
  claim(
    'a silent follower of an idle partition stays in the ISR',
    async (t) => {
      await createTopic(t, [[1, 3]]);
      await fill(t, 1, ['a']);
      await t.fault('pause', 3);
      await t.wait(12_000);
      await showMetadata(t);
      await fill(t, 1, ['b'], { acks: 1 });
      const took = t.stopwatch();
      await untilLeader(t, 1, 1);
      took(0, 5900);
    },
    SHORT_LAG,
  ),
  claim(
    'when the ISR shrinks below its minimum, a waiting write gets REQUEST_TIMED_OUT and the next NOT_ENOUGH_REPLICAS',
    async (t) => {
      await createTopic(t, [[1, 3]], { 'min.insync.replicas': 2 });
      await fill(t, 1, ['a']);
      await t.fault('pause', 3);
      await produce(t, 1, batchOf('b'), { timeoutMs: 16_000 });
      await showMetadata(t);
      await produce(t, 1, batchOf('c'));
      await fetchFrom(t, 1);
    },
    SHORT_LAG,
  ),
  claim(
    'below min ISR, acks=all gets NOT_ENOUGH_REPLICAS, and acks=1 is stored but cannot be read',
    async (t) => {
      await createTopic(t, [[1, 3]], { 'min.insync.replicas': 2 });
      await fill(t, 1, ['a']);
      await stopBroker(t, 3);
      await untilLeader(t, 1, 1);
      await produce(t, 1, batchOf('b'));
      await produce(t, 1, batchOf('c'), { acks: 1 });
      await t.wait(1000);
      await fetchFrom(t, 1);
      await listOffset(t, 1, LATEST);
      await t.recover('start', 3);
      await untilHighWatermark(t, 1, 2);
      await fetchFrom(t, 1);
    },
    ALONE,
  ),
  claim(
    'DeleteRecords gets REQUEST_TIMED_OUT while a live follower has not followed',
    async (t) => {
      await createTopic(t, [[1, 3]]);
      await fill(t, 1, ['ab']);
      await t.fault('pause', 3);
      const topics = [{ name: t.name, partitions: [{ offset: 1 }] }];
      await t.on(1).ask(Api.DeleteRecords, { topics, timeoutMs: 1000 });
      await fetchFrom(t, 1);
    },
    ALONE,
  ),
  claim(
    'a leader that is deposed answers a waiting write with NOT_LEADER_OR_FOLLOWER',
    async (t) => {
      await createTopic(t, [[2, 1, 3]]);
      await stopBroker(t, 2);
      await t.recover('start', 2);
      await untilLeader(t, 1, 3);
      await t.fault('pause', 3);
      const held = t.connect(1).send(Api.Produce, produceRequest(t, batchOf('a')));
      await held.observe();
      await t.on(1).ask(Api.ElectLeaders, { topicPartitions: [{ topic: t.name, partitions: [0] }], timeoutMs: 60_000 });
      await held.answer();
      await untilLeader(t, 2, 3);
      await listOffset(t, 2, LATEST);
      await listOffset(t, 2, LATEST, 4);
      await t.recover('resume', 3);
      await untilHighWatermark(t, 2, 1);
      await fetchFrom(t, 2);
    },
    ALONE,
  ),
  claim(
    'lowering min ISR lets the high watermark move again, with the next write',
    async (t) => {
      await createTopic(t, [[1, 3]], { 'min.insync.replicas': 2 });
      await stopBroker(t, 3);
      await untilLeader(t, 1, 1);
      await fill(t, 1, ['a'], { acks: 1 });
      const configs = [{ name: 'min.insync.replicas', value: '1' }];
      await t
        .on(1)
        .ask(Api.IncrementalAlterConfigs, { resources: [{ resourceType: 2, resourceName: t.name, configs }] });
      await t.wait(2000);
      await listOffset(t, 1, LATEST);
      await produce(t, 1, batchOf('b'));
      await listOffset(t, 1, LATEST);
    },
    ALONE,
  ),
  claim(
    'a follower that is behind the start of the log begins again from there',
    async (t) => {
      await createTopic(t, [[1, 3]]);
      await fill(t, 1, ['a']);
      await stopBroker(t, 3);
      await fill(t, 1, ['b', 'c', 'd']);
      await deleteRecords(t, 1, 3);
      await t.recover('start', 3);
      await untilLeader(t, 1, 2);
      await t.wait(1500);
      for (const fetchOffset of [2, 3]) await fetchFrom(t, 3, { fetchOffset });
    },
    ALONE,
  ),
];
