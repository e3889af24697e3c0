// What the cleaner leaves on the disk, and what a consumer makes of it.
import { Batch } from '../../../../src/protocol';
import { claim, type Case } from '../case';
import { onPurpose } from '../deliberate';
import type { Driver } from '../driver';
import { compressed } from '../requests/odd-batches';
import { EARLIEST, fetchFrom, fill, idempotentProducer, keyed, listOffset } from '../requests/records';
import { showSegments, untilUpkeep } from '../requests/storage';
import { configure, createTopic, reassign, untilLeader, type TopicConfig } from '../requests/topics';
import { BUSY, readCommitted, transactor, type Transactor } from '../requests/transactions';
import { RECORD_TIME } from '../transcript';

/** A batch that is this much later than a segment's first starts the next segment. */
const STEP = 2000;
/** Records keep their distance to a delete horizon. From this time, it takes as many bytes on either side's clock. */
const FAR = 1_000_000_000_000;
const ROLLING = { 'segment.ms': STEP / 2, 'min.cleanable.dirty.ratio': 0, 'index.interval.bytes': 100 };

/** A topic becomes compacted only once it is filled, so that one cleaning sees all of it. */
async function clean(t: Driver): Promise<void> {
  await untilUpkeep(t, () => configure(t, { 'cleanup.policy': 'compact' }));
  showSegments(t, 1);
}

/** Rolls the active segment, which gives the cleaner a reason to run. */
async function cleanAgain(t: Driver, afterMs: number): Promise<void> {
  await fill(t, 1, [keyed(afterMs, `roll=${afterMs}`)]);
  await t.wait(4000);
  showSegments(t, 1);
}

/** Each inner list is a segment, and each of its strings a batch. */
const log = (...segments: string[][]): Uint8Array[] =>
  segments.flatMap((batches, index) => batches.map((words) => keyed(FAR + index * STEP, words)));

const cleaned = (
  title: string,
  config: TopicConfig,
  batches: Uint8Array[],
  then?: (t: Driver) => Promise<void>,
): Case =>
  claim(
    title,
    async (t) => {
      await createTopic(t, [[1]], { ...ROLLING, ...config });
      await fill(t, 1, batches);
      await clean(t);
      await then?.(t);
    },
    BUSY,
  );

async function transact(p: Transactor, words: string, baseSequence: number, committed?: boolean): Promise<void> {
  await p.add();
  await p.send(keyed(FAR, words, { ...p.identity, baseSequence }));
  if (committed !== undefined) await p.finish(committed);
}

export const compaction: Case[] = [
  cleaned(
    'a batch keeps its bounds, segments merge under the first name, and a fetch in a gap gets the next batch',
    {},
    log(['k=a l=a', 'm=a n=a o=a'], ['k=b', 'm=b'], ['l=b o=b', 'k=c'], ['n=b']),
    async (t) => {
      for (const fetchOffset of [0, 4, 5, 10]) await fetchFrom(t, 1, { fetchOffset });
      for (const timestamp of [EARLIEST, RECORD_TIME, RECORD_TIME + FAR + 1]) await listOffset(t, 1, timestamp);
    },
  ),
  cleaned(
    'segments merge by their size before a cleaning, so an emptied one stays until the next',
    { 'segment.bytes': 200 },
    log(['k=a', 'l=a'], ['k=b', 'm=a'], ['k=c', 'l=b'], ['n=a']),
    async (t) => {
      await fetchFrom(t, 1);
      await listOffset(t, 1, EARLIEST);
      await cleanAgain(t, FAR + 9 * STEP);
    },
  ),
  cleaned(
    'segments do not merge if their indexes would not fit in one',
    { 'segment.index.bytes': 36 },
    log(['k=a'], ['k=b'], ['l=a'], ['m=a'], ['n=a'], ['o=a']),
  ),
  cleaned(
    'a tombstone gets a delete horizon, outlasts cleanings before it, and goes in the first one after',
    { 'delete.retention.ms': 16_000 },
    log(['k=a l=a', 'k= m=a', 'l='], ['n=a']),
    async (t) => {
      await cleanAgain(t, FAR + 2 * STEP);
      await t.wait(16_000);
      showSegments(t, 1);
      await cleanAgain(t, FAR + 3 * STEP);
    },
  ),
  cleaned(
    'a log is not cleaned again until enough of it is dirty',
    { 'min.cleanable.dirty.ratio': 0.5 },
    log(['k=a', 'k=b', 'l=a', 'm=a'], ['k=c']),
    async (t) => {
      for (const step of [2, 3, 4]) await cleanAgain(t, FAR + step * STEP);
    },
  ),
  cleaned(
    'min.compaction.lag.ms spares the segments from the first young one on',
    { 'min.compaction.lag.ms': 60_000, 'retention.ms': -1 },
    [keyed(1000 - RECORD_TIME, 'k=a k=b'), ...log(['k=c', 'k=d'], ['k=e'])],
  ),
  cleaned(
    'a new follower copies the gaps, and names each segment by the first offset that it gets',
    { 'segment.bytes': 150 },
    log(['k=a', 'l=a'], ['k=b', 'm=a'], ['k=c', 'k=d'], ['n=a']),
    async (t) => {
      await configure(t, { 'cleanup.policy': 'delete' });
      await t.wait(2000);
      await reassign(t, [1, 2]);
      await untilLeader(t, 1, 2);
      showSegments(t, 2);
    },
  ),
  onPurpose(
    'uncompressedCleaning',
    'attributes 1',
    cleaned('a compressed batch that loses a record is compressed again', {}, [
      compressed(keyed(0, 'k=a k=b'), 'gzip'),
      keyed(STEP, 'l=a'),
    ]),
  ),
  claim(
    "a producer's last batch stays as an empty one",
    async (t) => {
      await createTopic(t, [[1]], ROLLING);
      await idempotentProducer(t);
      const stamp = { producerId: Batch.producerId((await idempotentProducer(t))('a', 0)), producerEpoch: 0 };
      const own = [0, 1].map((baseSequence) => keyed(0, 'k=a', { ...stamp, baseSequence }));
      await fill(t, 1, [...own, keyed(0, 'k=b'), keyed(STEP, 'l=a')]);
      await clean(t);
      await fetchFrom(t, 1);
    },
    BUSY,
  ),
  claim(
    'aborted records go and shadow nothing, and a marker goes only a horizon after its records',
    async (t) => {
      const p = await transactor(t, [[1]], { ...ROLLING, 'delete.retention.ms': 12_000 });
      await transact(p, 'k=a l=a', 0, true);
      await transact(p, 'k=b', 2, false);
      await transact(p, 'm=a', 3, true);
      await transact(p, 'l=b', 4, false);
      await fill(t, 1, [keyed(FAR, 'm=b'), keyed(FAR + STEP, 'n=a')]);
      await clean(t);
      await readCommitted(t);
      await cleanAgain(t, FAR + 2 * STEP);
      await readCommitted(t);
      await t.wait(13_000);
      await cleanAgain(t, FAR + 3 * STEP);
      await readCommitted(t);
    },
    BUSY,
  ),
  claim(
    'the cleaner stops before the segment of an open transaction',
    async (t) => {
      const p = await transactor(t, [[1]], ROLLING);
      await fill(t, 1, [keyed(0, 'k=a k=b'), keyed(FAR, 'k=c')]);
      await transact(p, 'k=d', 0);
      await fill(t, 1, [keyed(FAR + STEP, 'k=e')]);
      await clean(t);
      await untilUpkeep(t, () => p.finish(true));
      showSegments(t, 1);
    },
    BUSY,
  ),
  cleaned(
    'max.compaction.lag.ms has a log cleaned that is not dirty enough',
    { 'min.cleanable.dirty.ratio': 1, 'max.compaction.lag.ms': 60_000, 'retention.ms': -1 },
    [keyed(1000 - RECORD_TIME, 'k=a k=b'), keyed(0, 'k=c')],
  ),
  claim(
    'max.compaction.lag.ms also rolls the segments of a compacted topic',
    async (t) => {
      await createTopic(t, [[1]], { 'cleanup.policy': 'compact', 'max.compaction.lag.ms': 1000 });
      await fill(t, 1, [keyed(0, 'k=a'), keyed(1000, 'l=a'), keyed(1001, 'm=a')]);
      await t.wait(3000);
      showSegments(t, 1);
    },
    BUSY,
  ),
  claim(
    'each replica compacts for itself, and drops records without a key',
    async (t) => {
      await createTopic(t, [[1, 2]], ROLLING);
      await fill(t, 1, ['x', ...log(['k=a', 'k=b l=a'], ['l=b'], ['k=c'])]);
      await clean(t);
      showSegments(t, 2);
    },
    BUSY,
  ),
  cleaned(
    'with compact and delete, retention takes even the latest record of a key',
    { 'segment.bytes': 100 },
    log(['k=a'], ['l=a'], ['k=b'], ['m=a']),
    async (t) => {
      await untilUpkeep(t, () => configure(t, { 'cleanup.policy': 'compact,delete', 'retention.bytes': 140 }));
      showSegments(t, 1);
      await listOffset(t, 1, EARLIEST);
    },
  ),
];
