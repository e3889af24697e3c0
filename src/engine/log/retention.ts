import type { Log } from './log';
import type { Segment } from './segment';

export interface Deletion {
  rule: 'log-start' | 'retention.bytes' | 'retention.ms';
  /** The segments' base offsets. */
  segments: number[];
  logStartOffset: number;
}

/** Deletes the oldest segments that the log start, `retention.bytes` or `retention.ms` has passed, in that order. */
export function applyRetention(log: Log, timestampMs: number): Deletion[] {
  const { 'cleanup.policy': policy, 'retention.bytes': maxBytes, 'retention.ms': maxAgeMs } = log.settings;
  const deletions = deleteWhile(
    log,
    'log-start',
    // Compaction may have emptied a segment's end, so it reaches up to where the next one starts.
    (_, index) => (log.segments[index + 1]?.baseOffset ?? Infinity) <= log.startOffset,
  );
  if (!policy.includes('delete')) return deletions;

  let surplusBytes = log.sizeBytes - maxBytes;
  if (maxBytes >= 0)
    deletions.push(...deleteWhile(log, 'retention.bytes', (segment) => (surplusBytes -= segment.sizeBytes) >= 0));
  const isOld = ({ largestTimestamp }: Segment): boolean => timestampMs - largestTimestamp > maxAgeMs;
  if (maxAgeMs >= 0) deletions.push(...deleteWhile(log, 'retention.ms', isOld));
  return deletions;
}

function deleteWhile(
  log: Log,
  rule: Deletion['rule'],
  isDue: (segment: Segment, index: number) => boolean,
): Deletion[] {
  const survivor = log.segments.findIndex(
    (segment, index) =>
      (segment === log.active && segment.sizeBytes === 0) ||
      segment.endOffset > log.highWatermark ||
      !isDue(segment, index),
  );
  const segments = log.segments.slice(0, survivor < 0 ? undefined : survivor).map(({ baseOffset }) => baseOffset);
  log.deleteSegments(segments.length);
  return segments.length > 0 ? [{ rule, segments, logStartOffset: log.startOffset }] : [];
}
