import type { Log } from './log';
import type { Segment } from './segment';

/** Deletes the oldest segments that the log start, `retention.bytes` or `retention.ms` has passed. */
export function applyRetention(log: Log, timestampMs: number): void {
  const { 'cleanup.policy': policy, 'retention.bytes': maxBytes, 'retention.ms': maxAgeMs } = log.settings;
  deleteWhile(log, (segment) => segment !== log.segments.at(-1) && segment.endOffset <= log.startOffset);
  if (!policy.includes('delete')) return;

  let surplusBytes = log.sizeBytes - maxBytes;
  if (maxBytes >= 0) deleteWhile(log, (segment) => (surplusBytes -= segment.sizeBytes) >= 0);
  // Records without timestamps would look as old as can be.
  if (maxAgeMs >= 0) deleteWhile(log, ({ maxTimestamp }) => maxTimestamp >= 0 && timestampMs - maxTimestamp > maxAgeMs);
}

function deleteWhile(log: Log, isDue: (segment: Segment) => boolean): void {
  const survivor = log.segments.findIndex(
    (segment) => segment.sizeBytes === 0 || segment.endOffset > log.highWatermark || !isDue(segment),
  );
  log.deleteSegments(survivor < 0 ? log.segments.length : survivor);
}
