import { partitionName } from '../../model/names';
import type { Sim } from '../sim/sim';
import type { TransactionShard, Trigger } from './shard';
import type { Transaction } from './transaction';

/** Follows each transactional id from one coordinator to the next, and records what happens to it. */
export class TransactionWatch {
  /** Each in its latest coordinator, which may since have died. */
  readonly transactions = new Map<string, { shard: TransactionShard; transaction: Transaction }>();
  private readonly shards = new Map<number, TransactionShard>();

  constructor(private readonly sim: Sim) {}

  loaded(shard: TransactionShard): void {
    const { index } = shard.partition;
    if (!shard.supersedes(this.shards.get(index))) return;
    this.shards.set(index, shard);
    for (const [id, known] of this.transactions) {
      if (known.shard.partition.index === index && !shard.transactions.has(id)) this.transactions.delete(id);
    }
    for (const [id, transaction] of shard.transactions) {
      transaction.beginEvent = this.transactions.get(id)?.transaction.beginEvent ?? null;
      this.transactions.set(id, { shard, transaction });
      this.sim.note({
        type: 'transactionLoaded',
        transactionalId: id,
        broker: shard.broker.id,
        state: transaction.record.state,
      });
    }
  }

  changed(shard: TransactionShard, transaction: Transaction, by: Trigger): void {
    if (this.shards.get(shard.partition.index) !== shard) return;
    this.transactions.set(transaction.id, { shard, transaction });
    const { state, producerId, producerEpoch, timeoutMs, partitions } = transaction.record;
    const names = partitions.map(({ topic, partition }) => partitionName(topic, partition));
    this.sim.record({
      type: 'transactionChanged',
      transactionalId: transaction.id,
      state,
      producerId,
      producerEpoch,
      timeoutMs,
      partitions: names,
      by,
    });
  }

  /** A transaction has changed in its coordinator's memory alone, or that has resigned. */
  changedQuietly(): void {
    if (this.sim.marks) this.sim.marks.transactions = true;
  }

  expired(shard: TransactionShard, id: string): void {
    if (this.transactions.get(id)?.shard === shard) this.transactions.delete(id);
    this.changedQuietly();
  }
}
