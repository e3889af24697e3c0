// A consumer group's offsets, and its records in `__consumer_offsets`.
import { readRow } from '../../../../src/engine/group/consumer/records';
import { Api, Batch, readRecords } from '../../../../src/protocol';
import { decompress } from '../../../../src/wire/compression';
import { claim, type Case } from '../case';
import type { Driver } from '../driver';
import { ConsumerGroup, cluster, settledPair } from '../requests/consumer-protocol';
import { OFFSETS_TOPIC } from '../requests/groups';
import { segmentsOf } from '../requests/storage';
import { TRANSACTIONAL, transactor } from '../requests/transactions';

const BY_ID = 10;
const UNKNOWN_ID = 'AAAAAAAAAAAAAAAAAAAABw';

/** Without what is random: the topic's id, its hash and the time. */
function showRecords(t: Driver): void {
  const plain = (key: string, value: unknown): unknown =>
    /hash|timestamp/i.test(key) ? undefined : value instanceof Map || value instanceof Set ? [...value] : value;
  for (const batch of Batch.split(segmentsOf(t, 1, OFFSETS_TOPIC).flatMap(({ log }) => log))) {
    for (const { key, value } of Batch.isControl(batch) ? [] : readRecords(batch, decompress)) {
      const read = key && readRow(key, value);
      if (read?.groupId !== t.name) continue;
      const { kind, name, value: row = null } = read.row;
      t.note(`${kind} ${name}`.trim(), JSON.stringify(row, plain).replaceAll(t.topicId, 'topic'));
    }
  }
}

const cases: Case[] = [
  claim(
    'a commit at the member epoch counts for any partition, and a later epoch gets STALE_MEMBER_EPOCH',
    async (t) => {
      const { group, a } = await settledPair(t);
      await a.commit([0, 1]);
      await a.commit([0], a.epoch + 1);
      await group.fetchOffsets(null);
    },
  ),
  claim('an older epoch still commits what the member has held since, and else gets STALE_MEMBER_EPOCH', async (t) => {
    const { a, b } = await settledPair(t);
    await a.commit([0], 2);
    await a.commit([0], 1);
    await a.commit([0, 1], 2);
    await b.commit([1], 2);
  }),
  claim('a member commits a partition that it has been told to give up', async (t) => {
    const group = await ConsumerGroup.withTopic(t);
    const a = group.consumer('a');
    await group.settle(a);
    await group.consumer('b').join();
    await a.beat();
    await a.commit([0, 1]);
  }),
  claim('a commit before version 9 gets UNSUPPORTED_VERSION, and a stranger UNKNOWN_MEMBER_ID', async (t) => {
    const { group, a, b } = await settledPair(t);
    await a.commit([0], a.epoch, 8);
    await group.consumer('c').commit([0], 3);
    await group.commit(5);
    await a.leave();
    await b.leave();
    await group.commit(5);
    await group.show();
  }),
  claim('a commit for an absent group gets GROUP_ID_NOT_FOUND from version 9 on', async (t) => {
    const a = (await ConsumerGroup.withTopic(t)).consumer('a');
    await a.commit([0], 2);
    await a.commit([0], 2, 8);
  }),
  claim('a member fetches offsets only at its own epoch, else it gets STALE_MEMBER_EPOCH', async (t) => {
    const { group, a } = await settledPair(t);
    await a.commit([0]);
    await a.fetchOffsets();
    await a.fetchOffsets(2);
    await a.fetchOffsets(3, 'c');
    await group.fetchOffsets();
  }),
  claim('version 10 commits and fetches by topic id, and an unknown one gets UNKNOWN_TOPIC_ID', async (t) => {
    const { group, a } = await settledPair(t);
    const member = { groupId: group.id, memberId: a.name };
    for (const topicId of [t.topicId, UNKNOWN_ID]) {
      const topics = [{ topicId, partitions: [{ committedOffset: 7 }, { partitionIndex: 9 }] }];
      await group.admin.ask(Api.OffsetCommit, { ...member, generationIdOrMemberEpoch: a.epoch, topics }, BY_ID);
      const asked = { ...member, memberEpoch: a.epoch, topics: [{ topicId, partitionIndexes: [0, 1] }] };
      await group.admin.ask(Api.OffsetFetch, { groups: [asked] }, BY_ID);
    }
    await group.admin.ask(Api.OffsetFetch, { groups: [{ groupId: group.id, topics: null }] }, BY_ID);
  }),
  claim('a transaction commits by the same rule, but a stale epoch gets ILLEGAL_GENERATION', async (t) => {
    const p = await transactor(t);
    const group = new ConsumerGroup(t);
    await group.untilKnown(t.name, 2);
    await group.settle(group.consumer('a'), group.consumer('b'));
    await p.addOffsets();
    for (const generationId of [4, 1, 2, 3]) await p.commitOffset(5, { memberId: 'a', generationId });
    await p.commitOffset(5, { memberId: 'c', generationId: 3 });
    await p.commitOffset(6);
    await group.consumer('a').fetchOffsets(3);
  }),
  claim(
    'offsets of a subscribed topic stay with GROUP_SUBSCRIBED_TO_TOPIC, and the group with NON_EMPTY_GROUP',
    async (t) => {
      const { group, a, b } = await settledPair(t);
      await a.commit([0, 1]);
      await group.deleteOffset();
      await group.delete();
      await a.leave();
      await b.leave();
      await group.deleteOffset();
      await group.fetchOffsets(null);
      await group.delete(3);
      await group.show();
      await a.join();
    },
  ),
  claim('every step of a member is a record of the offsets topic', async (t) => {
    const { a, b } = await settledPair(t);
    await b.leave();
    await a.leave();
    showRecords(t);
  }),
];

export const consumerProtocolOffsets = cases.map((each) => ({ ...each, ...cluster(TRANSACTIONAL.config) }));
