// Looking offsets up by position, time and epoch, and moving the start of a log.
import { Api, buildBatch } from '../../../../src/protocol';
import { claim, onlyIn, type Case } from '../case';
import type { Driver } from '../driver';
import {
  EARLIEST,
  EARLIEST_LOCAL,
  LATEST,
  LATEST_TIERED,
  MAX_TIMESTAMP,
  batchOf,
  deleteRecords,
  endOfEpoch,
  fill,
  listOffset,
  listOffsetsRequest,
  produce,
  record,
} from '../requests/records';
import { createTopic } from '../requests/topics';
import { RECORD_TIME } from '../transcript';

/** Offsets 0 to 4 at the times 10, 30, 20 | 50, 40. */
async function timedLog(t: Driver, config = {}): Promise<void> {
  await createTopic(t, [[1]], config);
  for (const times of [
    [10, 30, 20],
    [50, 40],
  ])
    await produce(t, 1, buildBatch(times.map((time) => record('a', time))));
}

export const logOffsets: Case[] = [
  claim('ListOffsets on an empty log finds both ends at 0, and no time', async (t) => {
    await createTopic(t);
    for (const timestamp of [EARLIEST, LATEST, MAX_TIMESTAMP, RECORD_TIME]) await listOffset(t, 1, timestamp);
  }),
  claim('ListOffsets finds both ends and the largest timestamp', async (t) => {
    await timedLog(t);
    for (const timestamp of [EARLIEST, LATEST, MAX_TIMESTAMP, EARLIEST_LOCAL, LATEST_TIERED])
      await listOffset(t, 1, timestamp);
    await t.on(1).ask(Api.ListOffsets, { ...listOffsetsRequest(t, LATEST), isolationLevel: 1 });
  }),
  ...[1 << 20, 100].map((segmentBytes) =>
    claim(`ListOffsets finds the first record at or after a time, in segments of ${segmentBytes} bytes`, async (t) => {
      await timedLog(t, { 'segment.bytes': segmentBytes });
      for (const time of [0, 10, 15, 30, 31, 50, 51]) await listOffset(t, 1, RECORD_TIME + time);
    }),
  ),
  claim('a special timestamp that the version lacks gets UNSUPPORTED_VERSION', async (t) => {
    await timedLog(t);
    await listOffset(t, 1, MAX_TIMESTAMP, 6);
    await listOffset(t, 1, EARLIEST_LOCAL, 7);
    await listOffset(t, 1, LATEST_TIERED, 8);
    await listOffset(t, 1, -9);
  }),
  onlyIn(
    'zookeeper',
    claim('version 0 of ListOffsets lists the starts of segments', async (t) => {
      await timedLog(t, { 'segment.bytes': 100 });
      for (const timestamp of [LATEST, EARLIEST, 0, RECORD_TIME]) {
        await t.on(1).ask(Api.ListOffsets, listOffsetsRequest(t, timestamp, { maxNumOffsets: 9 }), 0);
      }
    }),
  ),
  claim('ListOffsets gets NOT_LEADER_OR_FOLLOWER, UNKNOWN_TOPIC_OR_PARTITION and UNKNOWN_LEADER_EPOCH', async (t) => {
    await listOffset(t, 1, LATEST);
    await createTopic(t, [[1, 2]]);
    await listOffset(t, 2, LATEST);
    await listOffset(t, 3, LATEST);
    await listOffset(t, 2, LATEST, t.kraft ? 1 : 0);
    await t.on(1).ask(Api.ListOffsets, listOffsetsRequest(t, LATEST, { partitionIndex: 1 }));
    await t.on(1).ask(Api.ListOffsets, listOffsetsRequest(t, LATEST, { currentLeaderEpoch: 1 }));
  }),
  claim(
    'without tiered storage no offset awaits its upload, and asking before version 11 gets UNSUPPORTED_VERSION',
    async (t) => {
      await timedLog(t);
      for (const version of [10, 11]) await listOffset(t, 1, -6, version);
    },
    { only: 'kraft' },
  ),
  claim('a follower answers ListOffsets from a debugging client', async (t) => {
    await createTopic(t, [[1, 2]]);
    await fill(t, 1, ['ab']);
    await t.on(2).ask(Api.ListOffsets, { ...listOffsetsRequest(t, LATEST), replicaId: -2 });
  }),
  claim('a partition that ListOffsets names twice gets INVALID_REQUEST', async (t) => {
    await createTopic(t);
    const partitions = [{ timestamp: LATEST }, { timestamp: EARLIEST }];
    await t.on(1).ask(Api.ListOffsets, { replicaId: -1, topics: [{ name: t.name, partitions }] });
  }),
  claim('the current epoch ends at the end of the log, and other epochs are unknown', async (t) => {
    await createTopic(t);
    await endOfEpoch(t, 1, { leaderEpoch: 0 });
    await fill(t, 1, ['abc']);
    for (const leaderEpoch of [0, 1, -1]) await endOfEpoch(t, 1, { leaderEpoch });
  }),
  claim(
    'OffsetForLeaderEpoch gets NOT_LEADER_OR_FOLLOWER, UNKNOWN_TOPIC_OR_PARTITION and UNKNOWN_LEADER_EPOCH',
    async (t) => {
      await createTopic(t, [[1, 2]]);
      await endOfEpoch(t, 2, { leaderEpoch: 0 });
      await endOfEpoch(t, 3, { leaderEpoch: 0 });
      await endOfEpoch(t, 1, { leaderEpoch: 0, partition: 1 });
      await endOfEpoch(t, 1, { leaderEpoch: 0, currentLeaderEpoch: 1 });
    },
  ),
  claim('DeleteRecords moves the start of the log on every replica, and never back', async (t) => {
    await createTopic(t, [[1, 2, 3]]);
    await fill(t, 1, ['ab', 'cd']);
    await deleteRecords(t, 1, 3);
    await t.on(3).ask(Api.ListOffsets, { ...listOffsetsRequest(t, EARLIEST), replicaId: -2 });
    await deleteRecords(t, 1, 1);
    await listOffset(t, 1, RECORD_TIME);
    await deleteRecords(t, 1, -1);
    await listOffset(t, 1, EARLIEST);
    await produce(t, 1, batchOf('e'));
  }),
  claim('DeleteRecords gets OFFSET_OUT_OF_RANGE, NOT_LEADER_OR_FOLLOWER and UNKNOWN_TOPIC_OR_PARTITION', async (t) => {
    await deleteRecords(t, 1, 0);
    await createTopic(t, [[1, 2]]);
    await fill(t, 1, ['ab']);
    await deleteRecords(t, 1, 3);
    await deleteRecords(t, 1, -2);
    await deleteRecords(t, 2, 1);
    await deleteRecords(t, 3, 1);
  }),
  claim('DeleteRecords gets POLICY_VIOLATION from a compacted topic', async (t) => {
    await createTopic(t, [[1]], { 'cleanup.policy': 'compact' });
    await deleteRecords(t, 1, 0);
  }),
];
