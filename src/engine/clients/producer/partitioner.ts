import type { PartitionQueue } from './batch';
import type { ProducerContext } from './context';

/** Places one topic's records without a key: it stays with a partition for about `batch.size` bytes (KIP-794). */
export class StickyPartitioner {
  private current: number | undefined;
  private producedBytes = 0;
  private known: { version: number; choices: readonly number[] } | undefined;
  private queueLengths = { shortest: 0, longest: 0 };
  private picksUntilMeasure = 0;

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
    const { random } = this.context.process;
    const choices = this.choices();
    const draw = (): number => random.pick(choices) ?? 0;
    if (this.queues.size < this.context.client.metadata.partitionCount(this.topic)) return draw();
    const lengthOf = (partition: number): number => this.queues.get(partition)?.batches.length ?? 0;
    // Measuring every queue for every batch would be quadratic. Java, too, works from a measure that is a little old.
    if (--this.picksUntilMeasure <= 0) {
      const lengths = choices.map(lengthOf);
      this.queueLengths = { shortest: Math.min(...lengths), longest: Math.max(...lengths) };
      this.picksUntilMeasure = Math.ceil(choices.length / 16);
    }
    const { shortest, longest } = this.queueLengths;
    for (;;) {
      const partition = draw();
      const weight = Math.max(1, longest + 1 - lengthOf(partition));
      if (random.int(0, longest - shortest) < weight) return partition;
    }
  }

  /** The partitions with a leader, or all if none has one. */
  private choices(): readonly number[] {
    const { topic } = this;
    const { metadata } = this.context.client;
    if (this.known?.version !== metadata.version) {
      const all = Array.from({ length: metadata.partitionCount(topic) }, (_, partition) => partition);
      const led = all.filter((partition) => metadata.leader({ topic, partition }));
      this.known = { version: metadata.version, choices: led.length > 0 ? led : all };
    }
    return this.known.choices;
  }
}
