import { Batch } from '../../protocol';
import { totalLength } from '../../protocol/bytes';
import type { Settings } from '../../settings';
import type { Segment } from './segment';

/** Whether the batches need a new segment. */
export function mustRoll(active: Segment, settings: Settings<'topic'>, batches: readonly Uint8Array[]): boolean {
  const first = active.batches[0];
  if (!first) return false;
  // A compacted topic also rolls by its longest compaction lag, as the cleaner never touches the active segment.
  const compactionLagMs = settings['cleanup.policy'].includes('compact') ? settings['max.compaction.lag.ms'] : Infinity;
  const lastTimestamp = Batch.maxTimestamp(first) + Math.min(settings['segment.ms'], compactionLagMs);
  return (
    active.sizeBytes + totalLength(batches) > settings['segment.bytes'] ||
    batches.some((batch) => Batch.maxTimestamp(batch) > lastTimestamp) ||
    active.hasFullIndex(settings['segment.index.bytes']) ||
    Batch.lastOffset(batches.at(-1) as Uint8Array) - active.baseOffset > 2 ** 31 - 1
  );
}
