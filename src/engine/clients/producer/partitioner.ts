import type { PartitionQueue } from './batch';
import type { ProducerContext } from './context';

/** Places one topic's records without a key. Java stays with a partition for about `batch.size` bytes (KIP-794). */
export class KeylessPartitioner {
  private current: number | undefined;
  private pickedAtMs = 0;
  private turn: number | undefined;
  private producedBytes = 0;
  private known: { version: number; choices: readonly number[] } | undefined;
  private queueLengths = { shortest: 0, longest: 0 };
  private picksUntilMeasure = 0;

  constructor(
    private readonly context: ProducerContext,
    private readonly topic: string,
    private readonly queues: ReadonlyMap<number, PartitionQueue>,
  ) {}

  /** The answer stays the same until a record has been counted. */
  partition(): number {
    if (this.current !== undefined && this.staysWith(this.current)) return this.current;
    this.producedBytes = 0;
    this.pickedAtMs = this.context.sim.nowMs;
    return (this.current = this.pick());
  }

  count(bytes: number): void {
    this.producedBytes += bytes;
  }

  private staysWith(partition: number): boolean {
    const { settings, profile, sim } = this.context;
    const { producedBytes } = this;
    switch (profile.keyless) {
      case 'sticky-batch': {
        // Leaving in the middle of a batch would send a small one, so it stays on, for up to twice the bytes.
        const inBatch = this.queues.get(partition)?.isBetweenBatches === false;
        return producedBytes < (inBatch ? 2 : 1) * Math.max(1, settings['batch.size']);
      }
      case 'sticky-64KiB':
        return producedBytes < 65_536;
      case 'sticky-10ms':
        return sim.nowMs < this.pickedAtMs + 10;
      default:
        return producedBytes === 0;
    }
  }

  /** Any partition with a leader, the last one included. For Java, once all have been used, shorter queues are likelier. */
  private pick(): number {
    const { random } = this.context.process;
    const choices = this.choices();
    const draw = (): number => random.pick(choices) ?? 0;
    const { keyless } = this.context.profile;
    if (keyless === 'round-robin') {
      this.turn = (this.turn ?? draw()) + 1;
      return choices[this.turn % choices.length] ?? 0;
    }
    if (keyless !== 'sticky-batch' || this.queues.size < this.context.client.metadata.partitionCount(this.topic))
      return draw();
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
