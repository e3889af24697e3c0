// The log cleaner: of each key it keeps the latest record. Offsets and order never change.
import { Batch, readRecords, rebuildBatch, type Decompress, type StoredRecord } from '../../protocol';
import type { Log } from './log';
import type { Segment } from './segment';

export interface Cleaning {
  /** Compaction has now seen everything below. */
  upToOffset: number;
  recordsBefore: number;
  recordsAfter: number;
}

const sum = (segments: readonly Segment[], of: 'sizeBytes' | 'recordCount'): number =>
  segments.reduce((total, segment) => total + segment[of], 0);

/** Neighbours merge while their sizes before cleaning fit in one segment. Index entries take 8 and 12 bytes. */
function runsOf(segments: readonly Segment[], { settings }: Log): Segment[][] {
  const runs: Segment[][] = [];
  let [bytes, offsets, times] = [0, 0, 0];
  for (const segment of segments) {
    const { sizeBytes, offsetIndex, timeIndex } = segment;
    [bytes, offsets, times] = [bytes + sizeBytes, offsets + offsetIndex.length, times + timeIndex.length];
    const fits =
      bytes <= settings['segment.bytes'] && Math.max(8 * offsets, 12 * times) <= settings['segment.index.bytes'];
    const run = runs.at(-1);
    if (run && fits) run.push(segment);
    else {
      runs.push([segment]);
      [bytes, offsets, times] = [sizeBytes, offsetIndex.length, timeIndex.length];
    }
  }
  return runs;
}

/** The segments that may be cleaned, if enough of their bytes are dirty or some have waited too long. */
function dueSegments(log: Log, timestampMs: number): Segment[] | undefined {
  const { settings, segments, cleanedUpTo, lastStableOffset } = log;
  const minLagMs = settings['min.compaction.lag.ms'];
  const isDirty = ({ endOffset }: Segment): boolean => endOffset > cleanedUpTo;
  const isTooYoung = (segment: Segment): boolean =>
    minLagMs > 0 && isDirty(segment) && segment.largestTimestamp > timestampMs - minLagMs;
  const cleanable = segments.slice(
    0,
    segments.findIndex(
      (segment) => segment === log.active || segment.endOffset > lastStableOffset || isTooYoung(segment),
    ),
  );
  const dirty = cleanable.filter(isDirty);
  const oldest = dirty[0]?.batches[0];
  if (!oldest) return undefined;
  const overdue = timestampMs - Batch.maxTimestamp(oldest) > settings['max.compaction.lag.ms'];
  return overdue || sum(dirty, 'sizeBytes') / sum(cleanable, 'sizeBytes') > settings['min.cleanable.dirty.ratio']
    ? cleanable
    : undefined;
}

/** Cleans the log if it is due. */
export function compact(log: Log, timestampMs: number, decompress: Decompress): Cleaning | undefined {
  if (log.segments.length < 2 || !log.settings['cleanup.policy'].includes('compact')) return undefined;
  const cleanable = dueSegments(log, timestampMs);
  if (!cleanable) return undefined;
  const upToOffset = (log.segments[cleanable.length] as Segment).baseOffset;
  const cleaner = new Cleaner(
    log,
    cleanable.flatMap(({ batches }) => batches),
    upToOffset,
    timestampMs,
    decompress,
  );

  // A merged segment keeps the first one's name.
  const cleaned = runsOf(cleanable, log).map((run) => {
    const kept = run.flatMap(({ batches }) => batches.flatMap((batch) => cleaner.clean(batch) ?? []));
    const segment = log.segmentOf((run[0] as Segment).baseOffset, kept);
    segment.indexTime();
    segment.lastModified = (run.at(-1) as Segment).lastModified;
    return segment;
  });
  log.retire(cleanable, cleaned);
  log.producers.aborted = log.producers.aborted.filter(({ markerOffset }) => !cleaner.spentMarkers.has(markerOffset));
  log.cleanedUpTo = upToOffset;
  return { upToOffset, recordsBefore: sum(cleanable, 'recordCount'), recordsAfter: sum(cleaned, 'recordCount') };
}

const keyText = (key: Uint8Array): string => key.join();

/** One pass over a log's batches, in order. */
class Cleaner {
  /** The markers of transactions that have no batch left. */
  readonly spentMarkers = new Set<number>();
  private readonly latestOffsets = new Map<string, number>();
  private readonly aborted = new Set<Uint8Array>();
  /** The producers whose current transaction has shown a batch in this pass. */
  private readonly inTransaction = new Set<number>();

  constructor(
    private readonly log: Log,
    batches: readonly Uint8Array[],
    private readonly upToOffset: number,
    private readonly timestampMs: number,
    private readonly decompress: Decompress,
  ) {
    const upcoming = log.producers.abortedWithin(0, upToOffset).sort((a, b) => b.firstOffset - a.firstOffset);
    const abortedUpTo = new Map<number, number>();
    for (const batch of batches) {
      const offset = Batch.lastOffset(batch);
      for (let next = upcoming.at(-1); next && next.firstOffset <= offset; next = upcoming.at(-1)) {
        abortedUpTo.set(next.producerId, next.markerOffset);
        upcoming.pop();
      }
      if (Batch.isControl(batch)) continue;
      if (Batch.isTransactional(batch) && offset < (abortedUpTo.get(Batch.producerId(batch)) ?? -1))
        this.aborted.add(batch);
      if (offset < log.cleanedUpTo || this.aborted.has(batch)) continue;
      for (const record of readRecords(batch, decompress))
        if (record.key) this.latestOffsets.set(keyText(record.key), record.offset);
    }
  }

  /** What is left of the batch. */
  clean(batch: Uint8Array): Uint8Array | undefined {
    const records = readRecords(batch, this.decompress);
    const horizon = Batch.deleteHorizon(batch);
    const pastHorizon = horizon !== undefined && horizon <= this.timestampMs;
    const isSpent = Batch.isControl(batch) && !this.inTransaction.delete(Batch.producerId(batch));
    if (isSpent) this.spentMarkers.add(Batch.baseOffset(batch));
    if (Batch.isTransactional(batch) && !Batch.isControl(batch)) this.inTransaction.add(Batch.producerId(batch));

    const survives = ({ key, value, offset }: StoredRecord): boolean =>
      Batch.isControl(batch)
        ? !(isSpent && pastHorizon)
        : key !== null && offset >= (this.latestOffsets.get(keyText(key)) ?? -1) && (value !== null || !pastHorizon);
    const kept = this.aborted.has(batch) ? [] : records.filter(survives);
    if (kept.length === 0) return this.mustStay(batch) ? rebuildBatch(batch, []) : undefined;
    // A tombstone stays through this cleaning. Only one at or after its horizon removes it.
    const needsHorizon = horizon === undefined && (isSpent || kept.some(({ value }) => value === null));
    if (needsHorizon) return rebuildBatch(batch, kept, this.timestampMs + this.log.settings['delete.retention.ms']);
    return kept.length === records.length ? batch : rebuildBatch(batch, kept, horizon);
  }

  /** An empty batch still carries a producer's last sequence, or the end of what was cleaned. */
  private mustStay(batch: Uint8Array): boolean {
    if (Batch.lastOffset(batch) + 1 === this.upToOffset) return true;
    const producer = this.log.producers.producers.get(Batch.producerId(batch));
    const last = producer?.batches.at(-1);
    return last
      ? Batch.lastOffset(last) === Batch.lastOffset(batch)
      : Batch.isControl(batch) && Batch.producerEpoch(batch) === producer?.epoch;
  }
}
