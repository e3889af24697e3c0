import type { PartitionQueue } from './batch';
import type { ProducerContext } from './context';

/** Places one topic's records without a key: it stays with a partition for about `batch.size` bytes (KIP-794). */
export class StickyPartitioner {
  private current: number | undefined;
  private producedBytes = 0;

  constructor(
    private readonly context: ProducerContext,
    private readonly topic: string,
    private readonly queues: ReadonlyMap<number, PartitionQueue>,
  ) {}

  partition(): number {
    const batchSize = Math.max(1, this.context.settings['batch.size']);
    if (this.current !== undefined && this.producedBytes < batchSize) return this.current;
    // Leaving in the middle of a batch would send a small one, so it stays on, for up to twice the bytes.
    const inBatch = this.current !== undefined && this.queues.get(this.current)?.isBetweenBatches === false;
    if (this.current !== undefined && inBatch && this.producedBytes < 2 * batchSize) return this.current;
    this.producedBytes = 0;
    return (this.current = this.pick());
  }

  count(bytes: number): void {
    this.producedBytes += bytes;
  }

  /** Any partition with a leader, the last one included. Once all have been used, shorter queues are likelier. */
  private pick(): number {
    const { topic, queues } = this;
    const { client, process } = this.context;
    const all = Array.from({ length: client.metadata.partitionCount(topic) }, (_, partition) => partition);
    const available = all.filter((partition) => client.metadata.leader({ topic, partition }));
    const choices = available.length > 0 ? available : all;
    const lengths = choices.map((partition) =>
      queues.size < all.length ? 0 : (queues.get(partition)?.batches.length ?? 0),
    );
    const longest = Math.max(...lengths);
    const weights = lengths.map((length) => longest + 1 - length);
    let draw = process.random.int(
      1,
      weights.reduce((sum, weight) => sum + weight),
    );
    return choices[weights.findIndex((weight) => (draw -= weight) <= 0)] ?? 0;
  }
}
