// Incremental fetches, in which the broker remembers what a client reads.
import { Api, type FetchRequest } from '../../../../src/protocol';
import { claim, type Case } from '../case';
import { onPurpose } from '../deliberate';
import type { Driver, Sparse } from '../driver';
import { FETCH_BY_NAME, fetchRequest, fill, type FetchPartition } from '../requests/records';
import { createTopic } from '../requests/topics';

type Next = (
  epoch: number,
  partitions?: FetchPartition[],
  rest?: Sparse<FetchRequest>,
  version?: number,
) => Promise<unknown>;

/** Opens a session on partitions 0 and 1 of three, and returns a function that sends its later fetches. */
async function openSession(t: Driver, firstVersion = FETCH_BY_NAME): Promise<Next> {
  const topicId = await createTopic(t, [[1], [1], [1]]);
  const first = fetchRequest(t, [{ partition: 0 }, { partition: 1 }], { topicId, sessionEpoch: 0 });
  const { sessionId } = await t.on(1).ask(Api.Fetch, first, firstVersion);
  return (sessionEpoch, partitions = [], rest = {}, version = firstVersion) =>
    t.on(1).ask(Api.Fetch, fetchRequest(t, partitions, { topicId, sessionId, sessionEpoch, ...rest }), version);
}

export const fetchSessions: Case[] = [
  ...[7, 17].map((version) =>
    claim(`an incremental fetch of version ${version} lists only the partitions that changed`, async (t) => {
      const next = await openSession(t, version);
      await next(1);
      await fill(t, 1, ['a'], { partition: 1 });
      await next(2);
      await next(3);
      await next(4, [{ partition: 1, fetchOffset: 1 }]);
    }),
  ),
  claim('a session can add partitions and forget others', async (t) => {
    const next = await openSession(t);
    await next(1, [{ partition: 2 }], { forgottenTopicsData: [{ topic: t.name, partitions: [0] }] });
    for (const partition of [0, 2]) await fill(t, 1, ['a'], { partition });
    await next(2);
  }),
  claim('a session that forgets its last partition ends, and then gets FETCH_SESSION_ID_NOT_FOUND', async (t) => {
    const next = await openSession(t);
    await next(1, [], { forgottenTopicsData: [{ topic: t.name, partitions: [0, 1] }] });
    await next(2);
  }),
  claim('a wrong epoch gets INVALID_FETCH_SESSION_EPOCH, and leaves the session as it was', async (t) => {
    const next = await openSession(t);
    for (const epoch of [2, 1, 1, 2]) await next(epoch);
  }),
  claim('epoch -1 closes a session with a full fetch', async (t) => {
    const next = await openSession(t);
    await next(-1, [{ partition: 2 }]);
    await next(1);
  }),
  claim('epoch 0 replaces a session with a new one', async (t) => {
    const next = await openSession(t);
    await next(0, [{ partition: 2 }]);
    await next(1);
  }),
  claim(
    'even a fetch of no partitions opens a session, and one without an id gets FETCH_SESSION_ID_NOT_FOUND',
    async (t) => {
      await t.on(1).ask(Api.Fetch, { sessionEpoch: 0 });
      await t.on(1).ask(Api.Fetch, { sessionEpoch: 1 });
    },
  ),
  claim('a partition with an error is listed in every incremental fetch', async (t) => {
    const next = await openSession(t);
    await next(1, [{ partition: 0, fetchOffset: 9 }, { partition: 5 }]);
    await next(2);
    await next(3, [{ partition: 0, fetchOffset: 0 }]);
    await next(4);
  }),
  claim('a session that changes from names to ids gets FETCH_SESSION_TOPIC_ID_ERROR', async (t) => {
    const next = await openSession(t);
    await next(1, [], {}, 13);
    await next(1);
  }),
  claim('a partition that returned records moves to the back of its session', async (t) => {
    const next = await openSession(t);
    for (const partition of [0, 1]) await fill(t, 1, ['a'], { partition });
    for (const epoch of [1, 2, 3]) await next(epoch, [], { maxBytes: 1 });
  }),
  onPurpose(
    'sessionsEndWithConnections',
    'FETCH_SESSION_ID_NOT_FOUND',
    claim('a session outlives its connection', async (t) => {
      const next = await openSession(t);
      t.disconnect();
      await t.wait(1000);
      await next(1);
    }),
  ),
  claim(
    'a broker without room for sessions answers in full, with session id 0',
    async (t) => {
      await (
        await openSession(t)
      )(1);
    },
    { brokers: 1, config: { 'max.incremental.fetch.session.cache.slots': 0 } },
  ),
];
