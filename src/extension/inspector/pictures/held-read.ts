import type { Cluster } from '../../../engine/cluster';
import type { Log } from '../../../engine/log/log';
import { aroundIndex } from '../../../model/excerpt';
import type { Subjects } from '../../../model/inspector';
import type { HeldRead } from '../../../model/inspector-storage';
import { latestEvent } from './logs';

const FILES_SHOWN = 12;
/** An ended read stays in the picture for this long. */
const LINGER_MS = 5 * 60_000;

/** The replica's newest held read: the segments that it saw, beside what has become of them. */
export function heldRead(cluster: Cluster, subject: Subjects['replica'], log: Log): HeldRead | null {
  const { nowMs } = cluster;
  const began = latestEvent(
    cluster,
    subject,
    ['lookedUp'],
    ({ broker, holdMs }) => broker === subject.broker && holdMs !== null,
  );
  const { segment = null, found } = began?.lookup ?? {};
  if (!began?.trace || !began.holdMs || segment === null || !found) return null;
  const endMs = began.timeMs + began.holdMs;
  if (nowMs > endMs + LINGER_MS) return null;

  const ended = latestEvent(
    cluster,
    subject,
    ['readEnded'],
    (event) => event.timeMs >= endMs && event.fromOffset === found.offset,
  );
  const then = new Set(began.segments);
  const listed = new Set(log.segments.map(({ baseOffset }) => baseOffset));
  const renamed = new Set(log.deletedFiles.flatMap((file) => (file.removedAtMs > nowMs ? file.baseOffset : [])));
  const files = [...new Set([...then, ...listed])]
    .sort((a, b) => a - b)
    .map((baseOffset): HeldRead['files']['items'][number] => ({
      baseOffset,
      listedThen: then.has(baseOffset),
      now: listed.has(baseOffset) ? 'listed' : renamed.has(baseOffset) ? 'renamed' : 'removed',
    }));
  // A frozen broker ends the read late, and one that went down never does.
  const host = cluster.nodes.brokers.get(subject.broker);
  const isCutShort = !host?.process || (nowMs > endMs && host.status !== 'frozen');
  return {
    startMs: began.timeMs,
    holdMs: began.holdMs,
    segment,
    fromOffset: found.offset,
    toOffset: began.trace.segmentEndOffset,
    ending: ended?.file ?? (isCutShort ? 'brokerDown' : null),
    files: aroundIndex(
      files,
      files.findIndex(({ baseOffset }) => baseOffset === segment),
      FILES_SHOWN,
    ),
  };
}
