// Reading a log: positions, limits and long polls.
import { Api, type FetchRequest } from '../../../../src/protocol';
import { claim, type Case } from '../case';
import { onPurpose } from '../deliberate';
import type { Driver, Sparse } from '../driver';
import { FETCH_BY_NAME, deleteRecords, fetchFrom, fetchRequest, fill, type FetchPartition } from '../requests/records';
import { CONTROLLER, createTopic } from '../requests/topics';

/** The size of a batch of one one-letter record. */
const ONE = 69;

const send = (t: Driver, partitions: FetchPartition[], rest: Sparse<FetchRequest> = {}) =>
  t.connect(1).send(Api.Fetch, fetchRequest(t, partitions, rest), FETCH_BY_NAME);

export const fetching: Case[] = [
  claim('a fetch from inside a batch returns the whole batch', async (t) => {
    await createTopic(t);
    await fill(t, 1, ['ab', 'cde', 'f']);
    for (const fetchOffset of [3, 5, 6]) await fetchFrom(t, 1, { fetchOffset });
  }),
  claim('a fetch outside the log gets OFFSET_OUT_OF_RANGE at once', async (t) => {
    await createTopic(t);
    await fill(t, 1, ['ab', 'cd']);
    await deleteRecords(t, 1, 3);
    for (const fetchOffset of [5, -1, 2, 3])
      await send(t, [{ fetchOffset }], { maxWaitMs: 600_000, minBytes: 1 }).answer();
  }),
  claim('a fetch gets UNKNOWN_TOPIC_OR_PARTITION, listed after the partitions that exist', async (t) => {
    await fetchFrom(t, 1);
    await createTopic(t, [[1], [1]]);
    await send(t, [{ partition: 7 }, { partition: 1 }, { partition: 0 }]).answer();
  }),
  claim('a fetch by an id that no topic has gets UNKNOWN_TOPIC_ID', async (t) => {
    await t.on(1).ask(Api.Fetch, fetchRequest(t, [{}], { topicId: 'q6urq6urq6urq6urq6urqw' }));
  }),
  claim(
    'before version 11 a follower answers a consumer with NOT_LEADER_OR_FOLLOWER, and later it serves',
    async (t) => {
      const topicId = await createTopic(t, [[1, 2]]);
      for (const version of [10, 11, 17]) {
        for (const brokerId of [2, 3]) await t.on(brokerId).ask(Api.Fetch, fetchRequest(t, [{}], { topicId }), version);
      }
      await fill(t, 1, ['a']);
      await t.on(2).ask(Api.Fetch, fetchRequest(t, [{}], { topicId, maxWaitMs: 60_000, minBytes: 1 }));
    },
  ),
  claim('a fetch from a leader epoch that is still to come gets UNKNOWN_LEADER_EPOCH', async (t) => {
    await createTopic(t);
    await fetchFrom(t, 1, { currentLeaderEpoch: 1 });
    await fetchFrom(t, 1, { currentLeaderEpoch: 0 });
  }),
  claim('the first batch is returned even when it is above the limits', async (t) => {
    await createTopic(t);
    await fill(t, 1, ['abc', 'd']);
    await send(t, [{ partitionMaxBytes: 1 }]).answer();
    await send(t, [{}], { maxBytes: 1 }).answer();
    await send(t, [{ partitionMaxBytes: 0 }]).answer();
  }),
  claim('the limit of a response is spent on partitions in the order of the request', async (t) => {
    await createTopic(t, [[1], [1], [1]]);
    for (const partition of [0, 1, 2]) await fill(t, 1, ['a', 'b'], { partition });
    await send(t, [{ partition: 2 }, { partition: 0 }, { partition: 1 }], { maxBytes: 3 * ONE }).answer();
    await send(t, [
      { partition: 1, partitionMaxBytes: ONE },
      { partition: 0, partitionMaxBytes: 10 },
    ]).answer();
  }),
  onPurpose(
    'wholeBatches',
    '30 bytes of a batch',
    claim('a limit that falls inside a later batch cuts that batch short', async (t) => {
      await createTopic(t);
      await fill(t, 1, ['a', 'b']);
      await send(t, [{ partitionMaxBytes: ONE + 30 }]).answer();
    }),
  ),
  claim('one fetch reads from one segment', async (t) => {
    await createTopic(t, [[1]], { 'segment.bytes': 2 * ONE });
    await fill(t, 1, ['a', 'b', 'c', 'd', 'e']);
    for (const fetchOffset of [0, 3, 4]) await fetchFrom(t, 1, { fetchOffset });
  }),
  claim('an empty fetch is held for its wait time', async (t) => {
    await createTopic(t);
    const took = t.stopwatch();
    await send(t, [{}], { maxWaitMs: 3000, minBytes: 1 }).answer();
    took(3000, 5900);
  }),
  claim('a fetch that needs no bytes, or names no partition, is not held', async (t) => {
    await createTopic(t);
    await send(t, [{}], { maxWaitMs: 600_000, minBytes: 0 }).answer();
    await send(t, [], { maxWaitMs: 600_000, minBytes: 1 }).answer();
  }),
  claim('a held fetch is answered when its minimum of bytes is committed', async (t) => {
    await createTopic(t, [[1, 2, 3]]);
    const held = send(t, [{}], { maxWaitMs: 600_000, minBytes: ONE + 1 });
    await fill(t, 1, ['a']);
    await held.observe();
    await fill(t, 1, ['b']);
    await held.answer();
  }),
  claim('a fetch whose minimum is not reached returns what there is after its wait time', async (t) => {
    await createTopic(t);
    await fill(t, 1, ['a']);
    const took = t.stopwatch();
    await send(t, [{}], { maxWaitMs: 3000, minBytes: 1000 }).answer();
    took(3000, 5900);
  }),
  claim('a held fetch ends when its topic is deleted', async (t) => {
    await createTopic(t);
    const held = send(t, [{}], { maxWaitMs: 600_000, minBytes: 1 });
    await held.observe();
    await t.on(CONTROLLER).ask(Api.DeleteTopics, { topics: [{ name: t.name }], timeoutMs: 60_000 });
    await held.answer();
  }),
  claim('without transactions, read_committed sees everything below the high watermark', async (t) => {
    await createTopic(t);
    await fill(t, 1, ['ab']);
    for (const fetchOffset of [0, 2, 3]) await send(t, [{ fetchOffset }], { isolationLevel: 1 }).answer();
  }),
  claim('a fetch from an older segment does not wait for its minimum of bytes', async (t) => {
    await createTopic(t, [[1]], { 'segment.bytes': 2 * ONE });
    await fill(t, 1, ['a', 'b', 'c']);
    await send(t, [{}], { maxWaitMs: 600_000, minBytes: 1000 }).observe();
    await send(t, [{ fetchOffset: 2 }], { maxWaitMs: 600_000, minBytes: 1000 }).observe();
  }),
  claim('a held fetch is answered when the segment that it reads is rolled', async (t) => {
    await createTopic(t, [[1]], { 'segment.bytes': 2 * ONE });
    await fill(t, 1, ['a']);
    const held = send(t, [{}], { maxWaitMs: 600_000, minBytes: 1000 });
    await held.observe();
    await fill(t, 1, ['b', 'c']);
    await held.observe();
  }),
  claim(
    'a client that poses as a broker without a replica gets NOT_LEADER_OR_FOLLOWER or UNKNOWN_LEADER_EPOCH',
    async (t) => {
      await createTopic(t);
      for (const currentLeaderEpoch of [-1, 0]) await send(t, [{ currentLeaderEpoch }], { replicaId: 3 }).answer();
    },
  ),
];
