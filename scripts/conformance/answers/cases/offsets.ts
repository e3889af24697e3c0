// Committed offsets: how they are stored, read, deleted and expired.
import { Api, Batch, Data, decodeVersioned, readRecords, type Layout } from '../../../../src/protocol';
import { getInt16 } from '../../../../src/protocol/bytes';
import { decompress } from '../../../../src/wire/compression';
import { claim, inKraft, onlyIn, type Case } from '../case';
import type { Driver } from '../driver';
import { Group, OFFSETS_TOPIC, protocols, stablePair } from '../requests/groups';
import { FETCH_BY_NAME, fetchRequest } from '../requests/records';
import { CONTROLLER, createTopic } from '../requests/topics';

const SHORT_RETENTION = {
  brokers: 1,
  config: { 'offsets.retention.minutes': 1, 'offsets.retention.check.interval.ms': 1000 },
};

function untilOffsetIsGone(group: Group): Promise<void> {
  return group.t.until('the offset is gone', async () => {
    const request = { groupId: group.id, topics: [{ name: group.t.name, partitionIndexes: [0] }] };
    const { topics } = await group.admin.send(Api.OffsetFetch, request, 7).quietly();
    return topics[0]?.partitions[0]?.committedOffset === -1;
  });
}

async function showOffsetsLog(t: Driver): Promise<void> {
  const request = fetchRequest(t, [{}], { topic: OFFSETS_TOPIC });
  const { responses } = await t.on(1).send(Api.Fetch, request, FETCH_BY_NAME).quietly();
  const show = (layout: Layout, bytes: Uint8Array | null): void => {
    if (!bytes) return t.note(layout.name, null);
    const stored = decodeVersioned(layout, bytes) as { generation?: number };
    // Kafka 4 also writes a group when it creates it, which may be in the same millisecond as the first generation.
    const shown = stored.generation === 0 ? { ...stored, currentStateTimestamp: -1 } : stored;
    t.transcript.message(`${layout.name} v${getInt16(bytes, 0)}`, layout, shown);
  };
  for (const batch of Batch.split(responses[0]?.partitions[0]?.records ?? [])) {
    for (const { key, value } of readRecords(batch, decompress)) {
      const isGroup = getInt16(key as Uint8Array, 0) === 2;
      show(isGroup ? Data.GroupMetadataKey : Data.OffsetCommitKey, key);
      show(isGroup ? Data.GroupMetadataValue : Data.OffsetCommitValue, value);
    }
  }
}

export const offsets: Case[] = [
  claim('a commit keeps its leader epoch and metadata, and any offset is taken', async (t) => {
    await createTopic(t, [[1], [1], [1]]);
    const group = new Group(t);
    const commits = [
      { partitionIndex: 0, committedOffset: 2 ** 35, committedLeaderEpoch: 7, committedMetadata: 'é note' },
      { partitionIndex: 1, committedOffset: -5, committedMetadata: null },
      { partitionIndex: 2, committedOffset: 0 },
    ];
    await group.admin.ask(Api.OffsetCommit, group.commitRequest(commits));
    await group.fetchOffsets([0, 1, 2]);
    await group.describe();
    await group.list();
  }),
  claim('UNKNOWN_TOPIC_OR_PARTITION and OFFSET_METADATA_TOO_LARGE fail only their own partition', async (t) => {
    await createTopic(t, [[1], [1]]);
    const group = new Group(t);
    const partitions = [
      { partitionIndex: 0, committedOffset: 1, committedMetadata: 'x'.repeat(4097) },
      { partitionIndex: 1, committedOffset: 2, committedMetadata: 'x'.repeat(4096) },
      { partitionIndex: 2, committedOffset: 3 },
    ];
    const topics = [
      { name: t.name, partitions },
      { name: `${t.name}-absent`, partitions: [{ committedOffset: 4 }] },
    ];
    await group.admin.ask(Api.OffsetCommit, { groupId: group.id, topics });
    await group.admin.ask(Api.OffsetCommit, group.commitRequest(partitions.slice(0, 1)));
    await group.admin.ask(Api.OffsetCommit, group.commitRequest([{ partitionIndex: 1, committedOffset: 5 }]));
    await group.fetchOffsets(null);
  }),
  claim('a commit for an unknown topic creates no group', async (t) => {
    const group = new Group(t);
    await group.commit(1);
    await group.describe();
    await group.fetchOffsets();
  }),
  claim('a member may commit a partition that it does not own, and may go backwards', async (t) => {
    await createTopic(t, [[1], [1]]);
    const { group, a, b } = await stablePair(t);
    await a.commit(9);
    await b.commit(3);
    await group.fetchOffsets();
  }),
  claim('one OffsetFetch reads several groups', async (t) => {
    await createTopic(t);
    const [first, second] = [new Group(t), new Group(t, `${t.name}-2`)];
    await first.commit(1);
    await second.commit(2);
    const groups = [second.id, `${t.name}-absent`, first.id].map((groupId) => ({ groupId, topics: null }));
    await first.admin.ask(Api.OffsetFetch, { groups, requireStable: true });
  }),
  claim(
    'version 1 of OffsetFetch repeats NOT_COORDINATOR for each partition, and later ones say it once',
    async (t) => {
      const group = new Group(t);
      group.coordinator = 3;
      for (const version of [1, 2, 7, 8]) await group.fetchOffsets([0, 1], version);
    },
  ),
  claim('OffsetDelete gets GROUP_SUBSCRIBED_TO_TOPIC only for the topics that members read', async (t) => {
    const other = `${t.name}-other`;
    await createTopic(t);
    await createTopic(t, [[1]], {}, other);
    const { group, a } = await stablePair(t, { protocols: protocols(other, 'range') });
    await a.commit(1);
    await group.deleteOffset(other);
    await group.deleteOffset(t.name, 5);
    await group.deleteOffset(`${t.name}-absent`);
    await group.deleteOffset();
    await group.fetchOffsets();
  }),
  claim('OffsetDelete gets NON_EMPTY_GROUP from a group that is not made of consumers', async (t) => {
    await createTopic(t);
    const { group } = await stablePair(t, { protocolType: 'connect' });
    await group.deleteOffset();
  }),
  claim('deleting a topic deletes its committed offsets', async (t) => {
    await createTopic(t);
    const { group, a } = await stablePair(t);
    await a.commit(1);
    await t.on(CONTROLLER).ask(Api.DeleteTopics, { topics: [{ name: t.name }], timeoutMs: 60_000 });
    await untilOffsetIsGone(group);
    await group.fetchOffsets(null);
  }),
  claim(
    'the offsets log holds each assignment, each commit, the emptying and the tombstones of a deletion',
    async (t) => {
      await createTopic(t);
      const group = new Group(t);
      const a = group.member('a', { groupInstanceId: 'one' });
      await group.form(a);
      await t.wait(50);
      await a.commit(7);
      await t.wait(50);
      await a.leave();
      await group.delete();
      await t.wait(2000);
      await showOffsetsLog(t);
    },
    { alone: true, brokers: 1 },
  ),
  claim(
    'the offsets of an Empty group expire from when it became Empty, and the group goes with them',
    async (t) => {
      await createTopic(t);
      const group = new Group(t);
      const a = group.member('a');
      await group.form(a);
      await a.commit(1);
      await t.wait(8000);
      const took = t.stopwatch();
      await a.leave();
      await untilOffsetIsGone(group);
      took(60_000, 67_000);
      await group.untilState('Dead');
    },
    SHORT_RETENTION,
  ),
  claim(
    'a Stable group loses only the offsets of topics that it no longer reads',
    async (t) => {
      const other = `${t.name}-other`;
      await createTopic(t);
      await createTopic(t, [[1]], {}, other);
      const { group, a } = await stablePair(t, { protocols: protocols(other, 'range') });
      const topics = [other, t.name].map((name) => ({ name, partitions: [{ committedOffset: 1 }] }));
      const took = t.stopwatch();
      await group.admin.ask(Api.OffsetCommit, { ...a.identity, generationIdOrMemberEpoch: 2, topics });
      await untilOffsetIsGone(group);
      took(60_000, 67_000);
      await group.fetchOffsets(null);
    },
    SHORT_RETENTION,
  ),
  claim(
    'a retention time in an old commit overrides that of the broker',
    async (t) => {
      await createTopic(t);
      const group = new Group(t);
      const took = t.stopwatch();
      await group.commit(1, { retentionTimeMs: 3000 }, 2);
      await untilOffsetIsGone(group);
      took(3000, 9000);
    },
    SHORT_RETENTION,
  ),
  claim(
    'an Empty group without offsets is deleted at the next check, and starts again at generation 1',
    async (t) => {
      const group = new Group(t);
      const [a, b] = [group.member('a', { groupInstanceId: 'one' }), group.member('b', { groupInstanceId: 'two' })];
      await group.form(a);
      await a.leave();
      await group.untilState('Dead');
      await b.join().answer();
    },
    SHORT_RETENTION,
  ),
  onlyIn(
    'zookeeper',
    claim(
      'the offset of a group without members expires from the time of its commit',
      async (t) => {
        await createTopic(t);
        const group = new Group(t);
        const took = t.stopwatch();
        await group.admin.ask(
          Api.OffsetCommit,
          group.commitRequest([{ committedOffset: 1, commitTimestamp: 1000 }]),
          1,
        );
        await untilOffsetIsGone(group);
        took(0, 9000);
      },
      SHORT_RETENTION,
    ),
  ),
  inKraft(
    'what is too large for the offsets log gets UNKNOWN_SERVER_ERROR',
    claim(
      'what is too large for the offsets log gets INVALID_COMMIT_OFFSET_SIZE, or for an assignment UNKNOWN_SERVER_ERROR',
      async (t) => {
        await createTopic(t);
        const { group, a, b } = await stablePair(t);
        const commit = group.commitRequest([{ committedOffset: 1, committedMetadata: 'x'.repeat(3000) }]);
        await group.admin.ask(Api.OffsetCommit, { ...commit, ...a.identity, generationIdOrMemberEpoch: 2 });
        await group.rebalance(a, b);
        await a
          .sync([], { assignments: [{ memberId: a.identity.memberId, assignment: new Uint8Array(3000) }] })
          .answer();
        await group.describe();
      },
      { brokers: 1, config: { 'message.max.bytes': 2000 } },
    ),
  ),
];
