// What a leader checks before it appends a client's batch.
import {
  Batch,
  ErrorCode,
  MalformedError,
  RecordCursor,
  type ProduceResponseBatchIndexAndErrorMessage,
} from '../../protocol';
import { concat, setInt16, setInt64 } from '../../protocol/bytes';
import type { Settings } from '../../settings';
import { KafkaError } from '../kafka-error';
import type { Sim } from '../sim/sim';

const ATTRIBUTES_AT = 21;
const MAX_TIMESTAMP_AT = 35;

/** A refusal that names the records at fault. */
export class RecordsError extends KafkaError {
  constructor(
    readonly recordErrors: ProduceResponseBatchIndexAndErrorMessage[],
    forTimestamps: boolean,
  ) {
    const quoted = recordErrors
      .slice(0, 3)
      .map((error) => `RecordError(batchIndex=${error.batchIndex}, message='${error.batchIndexErrorMessage ?? ''}')`);
    super(
      forTimestamps ? ErrorCode.INVALID_TIMESTAMP : ErrorCode.INVALID_RECORD,
      forTimestamps
        ? 'One or more records have been rejected due to invalid timestamp'
        : `One or more records have been rejected due to ${recordErrors.length} record errors in total, and only showing the first three errors at most: [${quoted.join(', ')}]`,
    );
  }
}

export function sizeError(batch: Uint8Array, settings: Settings<'topic'>): KafkaError | undefined {
  if (batch.length > settings['max.message.bytes']) return new KafkaError(ErrorCode.MESSAGE_TOO_LARGE);
  return batch.length > settings['segment.bytes'] ? new KafkaError(ErrorCode.RECORD_LIST_TOO_LARGE) : undefined;
}

/** The leader's own copy of a valid batch. The client may send its buffer again, so that is never stamped. */
export function validatedCopy(
  batch: Uint8Array,
  partitionName: string,
  settings: Settings<'topic'>,
  sim: Sim,
): Uint8Array | KafkaError {
  if (batch.length < Batch.BATCH_HEADER_BYTES) return new KafkaError(ErrorCode.CORRUPT_MESSAGE);
  if (Batch.baseOffset(batch) !== 0) return new KafkaError(ErrorCode.INVALID_RECORD);
  const tooLarge = sizeError(batch, settings);
  if (tooLarge) return tooLarge;
  if (!Batch.hasValidCrc(batch)) return new KafkaError(ErrorCode.CORRUPT_MESSAGE);

  const count = Batch.recordCount(batch);
  const lacksSequence = Batch.producerId(batch) >= 0 && Batch.baseSequence(batch) < 0;
  if (count <= 0 || count !== Batch.lastOffsetDelta(batch) + 1 || lacksSequence || Batch.isControl(batch)) {
    return new KafkaError(ErrorCode.INVALID_RECORD);
  }
  const maxTimestamp = checkRecords(batch, partitionName, settings, sim);
  if (maxTimestamp instanceof KafkaError) return maxTimestamp;

  const copy = concat([batch]);
  if (settings['message.timestamp.type'] === 'LogAppendTime') {
    Batch.stampLogAppendTime(copy, sim.timestampMs);
  } else if (Batch.maxTimestamp(copy) !== maxTimestamp || Batch.hasLogAppendTime(copy)) {
    // The topic decides the timestamp type, whatever the client claimed.
    setInt16(copy, ATTRIBUTES_AT, Batch.attributes(copy) & ~Batch.LOG_APPEND_TIME);
    setInt64(copy, MAX_TIMESTAMP_AT, maxTimestamp);
    Batch.seal(copy);
  }
  return copy;
}

const LONG_MAX = 2n ** 63n - 1n;

/** The timestamps that a topic takes, in Java's arithmetic: without a limit, the upper bound overflows. */
function timestampBounds(nowMs: number, beforeMs: number, afterMs: number): string {
  const long = (ms: number): bigint => (ms > LONG_MAX ? LONG_MAX : BigInt(ms));
  return `[${long(nowMs) - long(beforeMs)}, ${BigInt.asIntN(64, long(nowMs) + long(afterMs))}]`;
}

/** The records' largest timestamp. */
function checkRecords(
  batch: Uint8Array,
  partitionName: string,
  settings: Settings<'topic'>,
  sim: Sim,
): number | KafkaError {
  const needsKeys = settings['cleanup.policy'].includes('compact');
  const keepsTime = settings['message.timestamp.type'] === 'CreateTime';
  const { 'message.timestamp.before.max.ms': beforeMs, 'message.timestamp.after.max.ms': afterMs } = settings;
  const nowMs = sim.timestampMs;
  const refused: ProduceResponseBatchIndexAndErrorMessage[] = [];
  let forTimestamps = false;
  let maxTimestamp = -1;
  let cursor: RecordCursor | undefined;
  try {
    cursor = new RecordCursor(batch, sim.decompress);
    for (let batchIndex = 0; cursor.next(); batchIndex++) {
      if (cursor.offsetDelta !== batchIndex)
        return new KafkaError(ErrorCode.INVALID_RECORD, `record ${batchIndex} has offset delta ${cursor.offsetDelta}`);
      const { createTime } = cursor;
      if (createTime > maxTimestamp) maxTimestamp = createTime;
      if (needsKeys && !cursor.hasKey) {
        const batchIndexErrorMessage = `Compacted topic cannot accept message without key in topic partition ${partitionName}`;
        refused.push({ batchIndex, batchIndexErrorMessage });
      } else if (keepsTime && createTime !== -1 && (nowMs - createTime > beforeMs || createTime - nowMs > afterMs)) {
        const batchIndexErrorMessage = `Timestamp ${createTime} of message with offset ${batchIndex} is out of range. The timestamp should be within ${timestampBounds(nowMs, beforeMs, afterMs)}`;
        refused.push({ batchIndex, batchIndexErrorMessage });
        forTimestamps = true;
      }
    }
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    // Kafka gives no reason for bad framing. What cannot be unpacked gets one here, as the lab's limit may be the cause.
    return new KafkaError(ErrorCode.INVALID_RECORD, cursor ? null : error.message);
  }
  return refused.length > 0 ? new RecordsError(refused, forTimestamps) : maxTimestamp;
}
