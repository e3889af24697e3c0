// Looking behind the brokers: at the segments on their disks, and at the znodes.
import { isDeepStrictEqual } from 'node:util';
import { statePath, topicPath, type TopicZnode } from '../../../../src/engine/zookeeper/paths';
import type { Json } from '../../../../src/model/state';
import type { Driver } from '../driver';
import type { SegmentFiles } from '../target';
import { describePartitions } from './topics';

/** For cases that wait for retention or the cleaner. Retention first runs 30 s after a broker starts. */
export const OFTEN = { 'log.retention.check.interval.ms': 500, 'log.cleaner.backoff.ms': 500 };

export const segmentsOf = (t: Driver, brokerId: number, topic = t.name): SegmentFiles[] =>
  t.target.segments(brokerId, `${topic}-0`);

export function showSegments(t: Driver, brokerId: number, topic = t.name): void {
  const segments = segmentsOf(t, brokerId, topic);
  t.note(`segments on ${brokerId}`, segments.length);
  for (const segment of segments) t.transcript.segment(segment);
}

/** Does something, and waits until each replica has then rewritten or deleted its first segment. */
export async function untilUpkeep(t: Driver, cause: () => Promise<unknown>): Promise<void> {
  const firstSegments = t.target.brokerIds.map((brokerId) => ({ brokerId, before: segmentsOf(t, brokerId)[0] }));
  await cause();
  await t.until('the first segment has changed', async () =>
    firstSegments.every(({ brokerId, before }) => !before || !isDeepStrictEqual(segmentsOf(t, brokerId)[0], before)),
  );
  // It works through the other segments one at a time.
  await t.wait(3000);
}

export async function showZnode(t: Driver, path: string): Promise<void> {
  t.note(path, (await t.target.readZnode(path))?.data ?? 'absent');
}

/** The state znode with its version, which is the partition's epoch. In KRaft mode, what a broker describes. */
export async function showState(t: Driver, topic = t.name): Promise<void> {
  if (t.kraft) return describePartitions(t, Math.min(...t.responsive), topic);
  t.note(statePath(topic, 0), (await t.target.readZnode(statePath(topic, 0))) ?? 'absent');
}

export async function showAssignment(t: Driver): Promise<void> {
  const znode = await t.target.readZnode(topicPath(t.name));
  t.note(topicPath(t.name), znode ? { ...(znode.data as TopicZnode), topic_id: '<topicId>' } : 'absent');
}

/** Creates the znode, as soon as no other case's request is in its place. */
export const createZnode = (t: Driver, path: string, data?: Json): Promise<void> =>
  t.until(`${path} is free`, () => t.target.createZnode(path, data));

/** Waits until the znode is gone, or is the request of another case. */
export const untilDone = (t: Driver, path: string): Promise<void> =>
  t.until(`${path} is done`, async () => {
    const znode = await t.target.readZnode(path);
    return !znode || !`${path} ${JSON.stringify(znode.data)}`.includes(t.name);
  });
