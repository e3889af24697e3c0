import { Api, ErrorCode, isRetriable } from '../../../protocol';
import { getOrCreate } from '../../collections';
import type { PartitionQueue, ProducerBatch } from './batch';
import type { ProducerContext } from './context';
import type { Identity, Transactions } from './transactions';

const MAX_EPOCH = 0x7fff;

/** The sequence numbers of one partition. */
class Sequence {
  identity: Identity | undefined;
  next = 0;
  lastAcked = -1;
  /** The batches that have a number and no outcome yet, in order. */
  readonly open: ProducerBatch[] = [];

  stamp(batch: ProducerBatch, { producerId, producerEpoch }: Identity): void {
    batch.setStamp({ producerId, producerEpoch, baseSequence: this.next });
    this.next = (this.next + batch.records.length) & 0x7fffffff;
  }

  /** The batches behind one that was refused move up into its numbers. */
  closeGap(refused: ProducerBatch): void {
    if (!this.identity) return;
    this.next = firstOf(refused);
    for (const batch of this.open) if (batch.ordinal > refused.ordinal) this.stamp(batch, this.identity);
  }

  restart(identity: Identity): void {
    this.identity = identity;
    this.next = 0;
    this.lastAcked = -1;
    for (const batch of this.open) this.stamp(batch, identity);
  }
}

const firstOf = (batch: ProducerBatch): number => batch.stamp?.baseSequence ?? -1;

/** Numbers an idempotent producer's batches, so that a leader can tell a retry from a new batch, and see a gap. */
export class Idempotence {
  private identity: Identity | undefined;
  private asking = false;
  private readonly sequences = new Map<PartitionQueue, Sequence>();
  /** Where a batch expired that may or may not be stored, with the number that follows it. */
  private readonly unresolved = new Map<Sequence, number>();
  /** These have a gap, and start again from 0 under the next epoch. */
  private readonly broken = new Set<Sequence>();

  constructor(
    private readonly context: ProducerContext,
    private readonly transactions: Transactions | undefined,
  ) {}

  /** Says whether it has a producer id. If not, it is getting one. */
  prepare(): boolean {
    if (this.unresolved.size > 0) this.resolve();
    const { transactions } = this;
    if (transactions) {
      // Only the coordinator can raise a transactional producer's epoch, and only between transactions.
      if (this.broken.size > 0) transactions.onSendFailed('REQUEST_TIMED_OUT', true);
      this.broken.clear();
      this.identity = transactions.identity;
      return transactions.proceed();
    }
    if (this.identity && this.broken.size > 0) this.bumpEpoch(this.identity);
    if (!this.identity && !this.asking) this.askForId();
    return this.identity !== undefined;
  }

  /** Retries go one at a time, oldest first, and a new batch waits until the numbers before it are certain. */
  maySend(batch: ProducerBatch): boolean {
    const sequence = this.sequenceOf(batch);
    if (batch.stamp) return sequence.open[0] === batch;
    if (this.transactions?.includes(batch.queue) === false) return false;
    return !this.unresolved.has(sequence) && (sequence.open.length === 0 || sequence.identity === this.identity);
  }

  onSending(batch: ProducerBatch): void {
    const { identity } = this;
    if (batch.stamp || !identity) return;
    const sequence = this.sequenceOf(batch);
    if (sequence.identity !== identity) sequence.restart(identity);
    sequence.stamp(batch, identity);
    sequence.open.push(batch);
  }

  onStored(batch: ProducerBatch): void {
    const sequence = this.close(batch);
    sequence.lastAcked = Math.max(sequence.lastAcked, firstOf(batch) + batch.records.length - 1);
  }

  /** `refused`: it is known not to be stored. Otherwise time or retries ran out. */
  onFailed(batch: ProducerBatch, refused: boolean): void {
    if (!batch.stamp) return;
    const sequence = this.close(batch);
    if (refused && this.transactions) sequence.closeGap(batch);
    else if (refused) this.broken.add(sequence);
    else if (batch.retries > 0) {
      const following = firstOf(batch) + batch.records.length;
      this.unresolved.set(sequence, Math.max(following, this.unresolved.get(sequence) ?? 0));
    }
  }

  /** Says whether the batch is worth another attempt, and arranges a new epoch if it needs one for that. */
  recover(batch: ProducerBatch, errorCode: number, logStartOffset: number): boolean {
    const sequence = this.sequenceOf(batch);
    if (errorCode === ErrorCode.UNKNOWN_PRODUCER_ID) {
      if (logStartOffset !== -1 && !batch.restamped) this.broken.add(sequence);
      return true;
    }
    if (errorCode !== ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER) return isRetriable(errorCode);
    // If an earlier batch is still being retried, that explains the gap, and this one only has to wait its turn.
    const expected = this.unresolved.get(sequence) ?? (batch.restamped ? undefined : sequence.lastAcked + 1);
    if (this.transactions) return !this.unresolved.has(sequence) && firstOf(batch) !== expected;
    if (firstOf(batch) === expected) this.broken.add(sequence);
    return true;
  }

  private sequenceOf({ queue }: ProducerBatch): Sequence {
    return getOrCreate(this.sequences, queue, () => new Sequence());
  }

  private close(batch: ProducerBatch): Sequence {
    const sequence = this.sequenceOf(batch);
    const index = sequence.open.indexOf(batch);
    if (index >= 0) sequence.open.splice(index, 1);
    return sequence;
  }

  /** If the last batch sent was acknowledged, so was everything before it. */
  private resolve(): void {
    for (const sequence of this.unresolved.keys()) {
      if (sequence.open.length > 0) continue;
      this.unresolved.delete(sequence);
      if (sequence.next !== sequence.lastAcked + 1) this.broken.add(sequence);
    }
  }

  /** Without transactions a producer raises its epoch by itself. */
  private bumpEpoch({ producerId, producerEpoch }: Identity): void {
    this.identity = producerEpoch < MAX_EPOCH ? { producerId, producerEpoch: producerEpoch + 1 } : undefined;
    if (!this.identity) return;
    for (const sequence of this.broken) {
      sequence.restart(this.identity);
      this.unresolved.delete(sequence);
    }
    this.broken.clear();
  }

  private askForId(): void {
    const { client, process, wake } = this.context;
    const link = client.leastLoaded();
    if (!link) return;
    const finish = (): void => {
      this.asking = false;
      wake();
    };
    this.asking = true;
    const request = { transactionalId: null, transactionTimeoutMs: 0x7fffffff, producerId: -1, producerEpoch: -1 };
    link.send(Api.InitProducerId, request, (answer) => {
      if (typeof answer === 'number' || answer.errorCode !== ErrorCode.NONE) {
        return void process.after(client.retryBackoffMs, finish);
      }
      this.identity = { producerId: answer.producerId, producerEpoch: answer.producerEpoch };
      finish();
    });
  }
}
