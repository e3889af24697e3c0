// The control batch that ends a transaction in a partition. It takes up one offset.
import { Batch, buildBatch, readRecords, type ProducerStamp } from '../../protocol';
import { getInt16, getInt32, setInt16, setInt32 } from '../../protocol/bytes';

const ABORT = 0;
const COMMIT = 1;

export interface Marker {
  commit: boolean;
  coordinatorEpoch: number;
}

export function markerBatch(
  { commit, coordinatorEpoch }: Marker,
  producer: Omit<ProducerStamp, 'baseSequence'>,
  timestamp: number,
): Uint8Array {
  // Each starts with a two-byte version, which is 0.
  const [key, value] = [new Uint8Array(4), new Uint8Array(6)];
  setInt16(key, 2, commit ? COMMIT : ABORT);
  setInt32(value, 2, coordinatorEpoch);
  return buildBatch(
    [{ timestamp, key, value }],
    { ...producer, baseSequence: -1 },
    Batch.TRANSACTIONAL | Batch.CONTROL,
  );
}

/** Undefined for a control batch that compaction has emptied. */
export function readMarker(batch: Uint8Array): Marker | undefined {
  // Only coordinators write control batches, and they never compress.
  const [record] = readRecords(batch, (_, data) => data);
  if (!record?.key || !record.value) return undefined;
  return { commit: getInt16(record.key, 2) === COMMIT, coordinatorEpoch: getInt32(record.value, 2) };
}
