import { ErrorCode, type InitProducerIdRequest } from '../../protocol';
import type { Broker } from '../broker/broker';
import { Shards } from '../broker/internal-topic';
import type { Flow } from '../sim/flow';
import { TransactionShard } from './shard';
import { NO_PRODUCER, includes, isEnding, type Place, type Transaction } from './transaction';

/** One epoch is kept in hand, so that the last producer of an id can still be fenced. */
const LAST_EPOCH = 2 ** 15 - 2;

export interface Producer {
  producerId: number;
  producerEpoch: number;
}

export interface Claim extends Producer {
  transactionalId: string;
}

/** Every broker has one. It serves the transactional ids whose `__transaction_state` partitions that broker leads. */
export class TransactionCoordinator {
  readonly shards: Shards<TransactionShard>;

  constructor(private readonly broker: Broker) {
    const { process, sim } = broker;
    const { settings } = broker.config;
    this.shards = new Shards(broker, (partition) => new TransactionShard(broker, partition));
    process.every(settings['transaction.abort.timed.out.transaction.cleanup.interval.ms'], () => {
      for (const shard of this.shards.all) shard.abortTimedOut();
    });
    process.every(settings['transaction.remove.expired.transaction.cleanup.interval.ms'], () => {
      for (const shard of this.shards.all) shard.expire(sim.timestampMs - settings['transactional.id.expiration.ms']);
    });
  }

  /** Gives the id's producer its next epoch, or the error code. A transaction that is still open is aborted first. */
  *initProducer(id: string, request: InitProducerIdRequest): Flow<Producer | number> {
    const { config, controllerLink, sim } = this.broker;
    const { transactionTimeoutMs: timeoutMs } = request;
    if (id === '') return ErrorCode.INVALID_REQUEST;
    if (timeoutMs <= 0 || timeoutMs > config.settings['transaction.max.timeout.ms'])
      return ErrorCode.INVALID_TRANSACTION_TIMEOUT;
    const shard = this.shards.find(id);
    if (typeof shard === 'number') return shard;
    const blank = { timeoutMs, state: 'Empty', partitions: [], startTimestamp: -1 } as const;
    let transaction = shard.transactions.get(id);
    if (!transaction) {
      const producerId = controllerLink.nextProducerId();
      if (producerId === undefined) return ErrorCode.COORDINATOR_LOAD_IN_PROGRESS;
      transaction = shard.add(id, { ...blank, producerId, producerEpoch: -1, updateTimestamp: sim.timestampMs });
    }

    const { record, previous } = transaction;
    // A producer that names itself is recovering from an error, and must be the id's current one.
    const claims = request.producerId >= 0 && record.producerEpoch >= 0;
    const isRetry =
      claims && request.producerId === previous.producerId && request.producerEpoch === previous.producerEpoch;
    if (transaction.pending) return ErrorCode.CONCURRENT_TRANSACTIONS;
    if (claims && !isRetry && request.producerId !== record.producerId) return ErrorCode.PRODUCER_FENCED;
    if (isEnding(record)) return ErrorCode.CONCURRENT_TRANSACTIONS;
    if (record.state === 'Ongoing')
      return (yield* shard.fence(transaction, 'new-producer')) || ErrorCode.CONCURRENT_TRANSACTIONS;
    if (claims && !isRetry && request.producerEpoch !== record.producerEpoch) return ErrorCode.PRODUCER_FENCED;

    const rotates = !isRetry && record.producerEpoch >= LAST_EPOCH;
    const producerId = rotates ? controllerLink.nextProducerId() : record.producerId;
    if (producerId === undefined) return ErrorCode.COORDINATOR_LOAD_IN_PROGRESS;
    const producer = { producerId, producerEpoch: rotates ? 0 : record.producerEpoch + (isRetry ? 0 : 1) };
    const errorCode = yield* shard.change(transaction, { ...blank, ...producer }, 'producer');
    if (errorCode !== ErrorCode.NONE) return errorCode;
    if (!isRetry) transaction.previous = claims ? record : NO_PRODUCER;
    return producer;
  }

  *addPartitions(claim: Claim, places: readonly Place[]): Flow<number> {
    const found = this.find(claim);
    if (typeof found === 'number') return found;
    const [shard, transaction] = found;
    const { record } = transaction;
    if (transaction.pending || isEnding(record)) return ErrorCode.CONCURRENT_TRANSACTIONS;
    const added = places.filter((place) => !includes(record, place));
    const isOpen = record.state === 'Ongoing';
    if (isOpen && added.length === 0) return ErrorCode.NONE;
    const startTimestamp = isOpen ? record.startTimestamp : this.broker.sim.timestampMs;
    return yield* shard.change(
      transaction,
      { state: 'Ongoing', partitions: [...record.partitions, ...added], startTimestamp },
      'producer',
    );
  }

  /** For a partition's leader: whether the producer's open transaction has that partition. Gives the error code. */
  verify(claim: Claim, place: Place): number {
    const found = this.find(claim);
    if (typeof found === 'number') return found;
    const [, { record }] = found;
    if (isEnding(record)) return ErrorCode.CONCURRENT_TRANSACTIONS;
    return includes(record, place) ? ErrorCode.NONE : ErrorCode.TRANSACTION_ABORTABLE;
  }

  *end(claim: Claim, commit: boolean): Flow<number> {
    const found = this.find(claim);
    if (typeof found === 'number') return found;
    const [shard, transaction] = found;
    const { state } = transaction.record;
    if (transaction.pending) return ErrorCode.CONCURRENT_TRANSACTIONS;
    if (state === 'Ongoing') return yield* shard.end(transaction, commit, 'producer');
    // Asking again for the outcome that it already has is a retry.
    if (state === (commit ? 'CompleteCommit' : 'CompleteAbort')) return ErrorCode.NONE;
    return state === (commit ? 'PrepareCommit' : 'PrepareAbort')
      ? ErrorCode.CONCURRENT_TRANSACTIONS
      : ErrorCode.INVALID_TXN_STATE;
  }

  private find({ transactionalId, producerId, producerEpoch }: Claim): [TransactionShard, Transaction] | number {
    if (transactionalId === '') return ErrorCode.INVALID_REQUEST;
    const shard = this.shards.find(transactionalId);
    if (typeof shard === 'number') return shard;
    const transaction = shard.transactions.get(transactionalId);
    if (transaction?.record.producerId !== producerId) return ErrorCode.INVALID_PRODUCER_ID_MAPPING;
    return transaction.record.producerEpoch === producerEpoch ? [shard, transaction] : ErrorCode.PRODUCER_FENCED;
  }
}

/** Versions from before PRODUCER_FENCED existed get the error that it replaced. */
export const fencedAs = (errorCode: number, knowsFenced: boolean): number =>
  errorCode === ErrorCode.PRODUCER_FENCED && !knowsFenced ? ErrorCode.INVALID_PRODUCER_EPOCH : errorCode;
