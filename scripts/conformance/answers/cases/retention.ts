// When segments roll, and what retention and compaction remove.
import { Api, buildBatch } from '../../../../src/protocol';
import { claim, type Case } from '../case';
import type { Driver } from '../driver';
import {
  EARLIEST,
  LATEST,
  batchOf,
  fetchFrom,
  fill,
  keyed,
  listOffset,
  listOffsetsRequest,
  produce,
  record,
} from '../requests/records';
import { OFTEN } from '../requests/storage';
import { configList, createTopic } from '../requests/topics';

const SINGLE = { brokers: 1, config: OFTEN };
const ONE_BATCH_EACH = { 'segment.bytes': 100 };
/** A record from 1970. */
const ancient = (value: string): Uint8Array => buildBatch([{ ...record(value), timestamp: 1000 }]);

async function showLogAfterRetention(t: Driver): Promise<void> {
  await t.until('the log start has moved', async () => {
    const { topics } = await t.on(1).send(Api.ListOffsets, listOffsetsRequest(t, EARLIEST)).quietly();
    return topics[0]?.partitions[0]?.offset !== 0;
  });
  await t.wait(2000);
  await listOffset(t, 1, EARLIEST);
  await listOffset(t, 1, LATEST);
  await fetchFrom(t, 1);
}

export const retention: Case[] = [
  claim('a segment rolls by the time of its records, not by the clock', async (t) => {
    await createTopic(t, [[1]], { 'segment.ms': 1000 });
    for (const afterMs of [0, 1000, 1001, 2001, 5]) await produce(t, 1, buildBatch([record('a', afterMs)]));
    for (const fetchOffset of [0, 2]) await fetchFrom(t, 1, { fetchOffset });
  }),
  claim(
    'retention by size deletes whole segments, and leaves the log at or above the limit',
    async (t) => {
      await createTopic(t, [[1]], { ...ONE_BATCH_EACH, 'retention.bytes': 140 });
      await fill(t, 1, [...'abcde']);
      await showLogAfterRetention(t);
    },
    SINGLE,
  ),
  claim(
    'retention by time stops at the first segment that is young enough',
    async (t) => {
      await createTopic(t, [[1]], ONE_BATCH_EACH);
      for (const batch of [ancient('a'), batchOf('b'), ancient('c'), batchOf('d')]) await produce(t, 1, batch);
      await showLogAfterRetention(t);
    },
    SINGLE,
  ),
  claim(
    'the active segment expires too, and the offsets go on',
    async (t) => {
      await createTopic(t);
      await produce(t, 1, ancient('a'));
      await showLogAfterRetention(t);
      await produce(t, 1, batchOf('b'));
    },
    SINGLE,
  ),
  claim(
    'compaction keeps the latest record of each key at its offset, and spares the active segment',
    async (t) => {
      await createTopic(t, [[1]], { 'segment.ms': 1000 });
      await produce(t, 1, keyed(0, 'k=a l=b k=c'));
      await produce(t, 1, keyed(0, 'm=d'));
      await produce(t, 1, keyed(0, 'm=e'));
      await produce(t, 1, keyed(2000, 'l=f'));
      const configs = configList({ 'cleanup.policy': 'compact' });
      await t.on(1).ask(Api.AlterConfigs, { resources: [{ resourceType: 2, resourceName: t.name, configs }] });
      await t.wait(8000);
      for (const fetchOffset of [0, 3, 5]) await fetchFrom(t, 1, { fetchOffset });
      await listOffset(t, 1, EARLIEST);
    },
    SINGLE,
  ),
];
