// The files of a log: where segments roll, and what their indexes hold.
import { buildBatch } from '../../../../src/protocol';
import { claim, type Case } from '../case';
import type { Driver } from '../driver';
import { MAX_TIMESTAMP, deleteRecords, fill, listOffset, record } from '../requests/records';
import { showSegments, untilUpkeep } from '../requests/storage';
import { configure, createTopic, reassign, untilLeader, type TopicConfig } from '../requests/topics';
import { BUSY } from '../requests/transactions';
import { RECORD_TIME } from '../transcript';

/** A batch of 69 bytes for each time. */
const at = (...times: number[]): Uint8Array[] => times.map((afterMs) => buildBatch([record('a', afterMs)]));
const rising = (count: number, from = 0): Uint8Array[] =>
  at(...Array.from({ length: count }, (_, index) => from + index));
const DENSE = { 'index.interval.bytes': 100 };

const layout = (title: string, config: TopicConfig, batches: Uint8Array[], then?: (t: Driver) => Promise<void>): Case =>
  claim(
    title,
    async (t) => {
      await createTopic(t, [[1, 2]], config);
      await fill(t, 1, batches);
      await then?.(t);
      for (const brokerId of [1, 2]) showSegments(t, brokerId);
    },
    BUSY,
  );

async function retain(t: Driver, config: TopicConfig): Promise<void> {
  await untilUpkeep(t, () => configure(t, config));
}

export const segments: Case[] = [
  layout('a segment rolls before the batch that would not fit, and is named by its offset', { 'segment.bytes': 207 }, [
    ...rising(4),
    buildBatch([record('b', 5), record('c', 4), record('d', 3)]),
    ...rising(2, 6),
  ]),
  layout(
    'a segment rolls once a batch is more than segment.ms later than its first',
    { 'segment.ms': 1000 },
    at(500, 0, 1500, 1501, 5, 2502),
  ),
  layout(
    'a segment rolls when its time index is full',
    { 'index.interval.bytes': 1, 'segment.index.bytes': 40 },
    rising(8),
  ),
  layout(
    'a segment rolls when its offset index is full',
    { 'index.interval.bytes': 1, 'segment.index.bytes': 40 },
    at(...Array<number>(8).fill(0)),
  ),
  layout('an index entry follows more than index.interval.bytes', { 'index.interval.bytes': 138 }, rising(8)),
  layout(
    'by default an entry follows 4 KiB, and names the last offset of its batch',
    {},
    [0, 1, 2, 3, 4, 5].map((afterMs) =>
      buildBatch([record('a'.repeat(1000), afterMs + 9), record('b'.repeat(1000), afterMs)]),
    ),
  ),
  layout(
    'the time index holds the largest timestamp so far, and a lookup finds the first record at or after a time',
    { ...DENSE, 'segment.bytes': 500 },
    at(10, 50, 20, 30, 40, 45, 70, 60, 5, 90, 80, 90),
    async (t) => {
      for (const afterMs of [0, 11, 45, 50, 51, 60, 71, 90, 91]) await listOffset(t, 1, RECORD_TIME + afterMs);
      await listOffset(t, 1, MAX_TIMESTAMP);
    },
  ),
  layout('retention by size deletes the same segments on a follower', { 'segment.bytes': 150 }, rising(7), (t) =>
    retain(t, { 'retention.bytes': 207 }),
  ),
  layout(
    'retention.bytes of 0 deletes the active segment, and leaves an empty one',
    { 'segment.bytes': 150 },
    rising(3),
    (t) => retain(t, { 'retention.bytes': 0 }),
  ),
  layout(
    'a segment is as young as its latest record',
    { 'segment.bytes': 150, 'retention.ms': -1, 'segment.ms': RECORD_TIME * 2 },
    at(1000 - RECORD_TIME, 2000 - RECORD_TIME, 0, 3000 - RECORD_TIME, 4000 - RECORD_TIME),
    (t) => retain(t, { 'retention.ms': 60_000 }),
  ),
  layout('records without a timestamp expire by the time of their file', {}, at(-1 - RECORD_TIME), (t) =>
    retain(t, { 'retention.ms': 1000 }),
  ),
  layout(
    'DeleteRecords removes only the segments that lie wholly below the new start',
    { 'segment.bytes': 150 },
    rising(5),
    (t) => untilUpkeep(t, () => deleteRecords(t, 1, 3)),
  ),
  claim(
    'a follower that catches up rolls for a whole fetch, not for each batch',
    async (t) => {
      await createTopic(t, [[1]], { ...DENSE, 'segment.bytes': 300 });
      await fill(t, 1, rising(10));
      await deleteRecords(t, 1, 3);
      await reassign(t, [1, 2]);
      await untilLeader(t, 1, 2);
      showSegments(t, 2);
    },
    BUSY,
  ),
  claim(
    'a clean stop closes the time index and the count to the next entry starts again, but a crash rebuilds both',
    async (t) => {
      await createTopic(t, [[1]], { 'index.interval.bytes': 150 });
      for (const [round, fault] of (['stop', 'crash'] as const).entries()) {
        await fill(t, 1, rising(5, 10 * round));
        showSegments(t, 1);
        await t.fault(fault, 1);
        // A crashed broker cannot start while its old session lives.
        if (fault === 'crash' && !t.kraft)
          await t.until('the session has expired', async () => !(await t.target.readZnode('/brokers/ids/1')));
        await t.recover('start', 1);
        await untilLeader(t, 1, 1);
        showSegments(t, 1);
      }
      await fill(t, 1, rising(4, 20));
      showSegments(t, 1);
    },
    { alone: true, brokers: 1 },
  ),
];
