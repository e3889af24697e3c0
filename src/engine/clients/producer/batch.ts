import { Batch, buildBatch, recordSize, type NewRecord, type ProducerStamp } from '../../../protocol';
import type { Attempt } from '../../ledger/send';
import type { TopicPartition } from '../topic-partition';

/** The batches that wait to be sent to one partition. */
export class PartitionQueue implements TopicPartition {
  readonly batches: ProducerBatch[] = [];
  /** With one request in flight at most, nothing follows a batch until it is answered, even to another leader. */
  muted = false;

  constructor(
    readonly topic: string,
    readonly partition: number,
  ) {}

  /** Whether the next record would start a new batch. */
  get isBetweenBatches(): boolean {
    return this.batches.at(-1)?.full ?? true;
  }
}

/** Records on their way to one partition, over all attempts. */
export class ProducerBatch {
  readonly records: NewRecord[] = [];
  sizeBytes = Batch.BATCH_HEADER_BYTES;
  retries = 0;
  /** After a failed attempt: when it may go again, unless the leader's epoch has passed `sentToEpoch`. */
  retryAtMs = 0;
  sentToEpoch = -1;
  /** Whether the application has been told how it ended. */
  done = false;
  stamp: ProducerStamp | undefined;
  /** Whether it got a new stamp since it was last sent. */
  restamped = false;
  /** The latest. */
  attempt: Attempt | undefined;
  private closed = false;
  private bytes: Uint8Array | undefined;

  constructor(
    readonly queue: PartitionQueue,
    /** Rises with each batch of a producer. */
    readonly ordinal: number,
    readonly capacityBytes: number,
    readonly createdMs: number,
    /** The event behind its last failure, or else behind its first record. */
    public cause: number | null,
  ) {}

  get full(): boolean {
    return this.closed || this.sizeBytes >= this.capacityBytes;
  }

  /** Returns the bytes added. 0 means that the record does not fit, and then no later one is taken either. */
  append(record: NewRecord): number {
    if (this.full) return 0;
    const size = recordSize(record, this.records.length, (this.records[0] ?? record).timestamp);
    this.closed = this.sizeBytes + size > this.capacityBytes;
    if (this.closed) return 0;
    this.records.push(record);
    this.sizeBytes += size;
    return size;
  }

  setStamp(stamp: ProducerStamp): void {
    this.restamped = this.stamp !== undefined;
    this.stamp = stamp;
    this.bytes = undefined;
  }

  /** The bytes for the next attempt. */
  seal(attributes: number): Uint8Array {
    this.closed = true;
    this.restamped = false;
    return (this.bytes ??= buildBatch(this.records, this.stamp, attributes));
  }
}
