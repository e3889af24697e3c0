import { Batch, ErrorCode } from '../../protocol';
import { KafkaError } from '../kafka-error';

/** A retry is recognised among this many of a producer's latest batches. */
const BATCHES_KEPT = 5;

/** What one replica remembers of idempotent producers. */
export class ProducerState {
  /** By producer id: its latest batches, all of one epoch, oldest first. */
  private readonly producers = new Map<number, Uint8Array[]>();

  /** The stored batch that this one repeats, a refusal, or undefined if it is to be appended. */
  check(batch: Uint8Array): Uint8Array | KafkaError | undefined {
    const stored = this.producers.get(Batch.producerId(batch));
    const last = stored?.[stored.length - 1];
    // Its state may have expired, so an unknown producer is accepted at any sequence.
    if (!stored || !last) return undefined;
    const epochGain = Batch.producerEpoch(batch) - Batch.producerEpoch(last);
    if (epochGain < 0) return new KafkaError(ErrorCode.INVALID_PRODUCER_EPOCH);

    const sequence = Batch.baseSequence(batch);
    if (sequence === (epochGain > 0 ? 0 : (Batch.lastSequence(last) + 1) & 0x7fffffff)) return undefined;
    const isSame = (other: Uint8Array): boolean =>
      epochGain === 0 &&
      Batch.baseSequence(other) === sequence &&
      Batch.lastSequence(other) === Batch.lastSequence(batch);
    return stored.find(isSame) ?? new KafkaError(ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);
  }

  add(batch: Uint8Array): void {
    const id = Batch.producerId(batch);
    if (id < 0) return;
    const stored = this.producers.get(id);
    if (!stored?.[0] || Batch.producerEpoch(stored[0]) !== Batch.producerEpoch(batch)) this.producers.set(id, [batch]);
    else if (stored.push(batch) > BATCHES_KEPT) stored.shift();
  }

  /** Forgets the producers whose last batch has this timestamp or an older one. */
  expire(timestamp: number): void {
    for (const [id, stored] of this.producers) {
      if (Batch.maxTimestamp(stored.at(-1) as Uint8Array) <= timestamp) this.producers.delete(id);
    }
  }
}
