import type { EventTypes } from '../../model/events';
import { ErrorCode, readRecords, unlessMalformed } from '../../protocol';
import { InternalShard } from '../broker/internal-topic';
import { spawn, until, type Flow } from '../sim/flow';
import { deliverMarkers } from './markers';
import {
  NO_PRODUCER,
  isEnding,
  readTransactionEntry,
  transactionEntry,
  type Transaction,
  type TransactionRecord,
} from './transaction';

const RETRY_BACKOFF_MS = 100;

export type Trigger = EventTypes['transactionChanged']['by'];

function translate(errorCode: number): number {
  if (errorCode === ErrorCode.NOT_LEADER_OR_FOLLOWER) return ErrorCode.NOT_COORDINATOR;
  if (errorCode === ErrorCode.MESSAGE_TOO_LARGE || errorCode === ErrorCode.RECORD_LIST_TOO_LARGE)
    return ErrorCode.UNKNOWN_SERVER_ERROR;
  return errorCode === ErrorCode.NONE ? errorCode : ErrorCode.COORDINATOR_NOT_AVAILABLE;
}

/** The transactional ids of one `__transaction_state` partition that this broker leads. */
export class TransactionShard extends InternalShard {
  readonly transactions = new Map<string, Transaction>();
  /** False once the broker no longer leads the partition. */
  active = true;

  /** An outcome that the last coordinator had written is final, so its markers are sent again. */
  load(): void {
    const { log } = this.partition;
    const { sim } = this.broker;
    for (const { key, value } of log
      .batchesFrom(log.startOffset)
      .flatMap((batch) => readRecords(batch, sim.decompress))) {
      const [id, record] = (key && unlessMalformed(() => readTransactionEntry({ key, value }))) ?? [];
      if (id !== undefined && record) this.add(id, record);
      else if (id !== undefined) this.transactions.delete(id);
    }
    this.loading = false;
    this.announce();
    for (const transaction of this.transactions.values())
      if (isEnding(transaction.record)) spawn(this.complete(transaction));
  }

  announce(): void {
    this.broker.world.transactionWatch.loaded(this);
  }

  unload(): void {
    this.active = false;
    this.broker.world.transactionWatch.changedQuietly();
    this.transactions.clear();
  }

  add(id: string, record: TransactionRecord): Transaction {
    const transaction = { id, record, pending: false, previous: NO_PRODUCER, fencing: false, beginEvent: null };
    this.transactions.set(id, transaction);
    return transaction;
  }

  /** Writes the change, and makes it once it is replicated. Gives the error code. */
  *change(transaction: Transaction, changes: Partial<TransactionRecord>, by: Trigger): Flow<number> {
    const { sim, world } = this.broker;
    if (!this.active) return ErrorCode.NOT_COORDINATOR;
    const record = { ...transaction.record, ...changes, updateTimestamp: sim.timestampMs };
    transaction.pending = true;
    const errorCode = yield* until<number>((resume) =>
      this.write([transactionEntry(transaction.id, record)], record.timeoutMs, resume),
    );
    transaction.pending = false;
    if (errorCode !== ErrorCode.NONE) return translate(errorCode);
    const begins = record.state === 'Ongoing' && transaction.record.state !== 'Ongoing';
    // A new producer writes no start time, but Kafka 3 goes on showing that of the last transaction.
    const { startTimestamp } = record.state === 'Empty' && world.mode === 'zookeeper' ? transaction.record : record;
    transaction.record = { ...record, startTimestamp };
    world.transactionWatch.changed(this, transaction, by);
    if (begins) transaction.beginEvent = sim.cause;
    return ErrorCode.NONE;
  }

  /** Decides the outcome of an open transaction. The answer does not wait for the markers. */
  *end(transaction: Transaction, commit: boolean, by: Trigger): Flow<number> {
    const errorCode = yield* this.change(transaction, { state: commit ? 'PrepareCommit' : 'PrepareAbort' }, by);
    if (errorCode === ErrorCode.NONE) spawn(this.complete(transaction));
    return errorCode;
  }

  /** Aborts an open transaction under a new epoch. Its markers carry that epoch to the partitions, and fence the producer there too. */
  fence(transaction: Transaction, by: Trigger): Flow<number> {
    const { record } = transaction;
    if (!transaction.fencing) transaction.record = { ...record, producerEpoch: record.producerEpoch + 1 };
    transaction.fencing = true;
    this.broker.world.transactionWatch.changedQuietly();
    transaction.previous = NO_PRODUCER;
    return this.end(transaction, false, by);
  }

  abortTimedOut(): void {
    const { sim } = this.broker;
    for (const transaction of this.transactions.values()) {
      const { state, startTimestamp, timeoutMs } = transaction.record;
      if (state !== 'Ongoing' || transaction.pending || startTimestamp + timeoutMs >= sim.timestampMs) continue;
      sim.cause = transaction.beginEvent;
      spawn(this.fence(transaction, 'timeout'));
    }
  }

  /** Forgets the ids that have no transaction under way, and have not been used since that timestamp. */
  expire(timestamp: number): void {
    for (const transaction of this.transactions.values()) {
      const { id, record } = transaction;
      if (record.state === 'Ongoing' || isEnding(record) || transaction.pending || record.updateTimestamp > timestamp)
        continue;
      transaction.pending = true;
      this.write([transactionEntry(id)], this.broker.config.settings['request.timeout.ms'], (errorCode) => {
        transaction.pending = false;
        if (errorCode !== ErrorCode.NONE) return;
        this.transactions.delete(id);
        this.broker.world.transactionWatch.expired(this, id);
      });
    }
  }

  private *complete(transaction: Transaction): Flow {
    transaction.pending = true;
    transaction.fencing = false;
    if (!(yield* deliverMarkers(this, transaction.record))) return;
    const state = transaction.record.state === 'PrepareCommit' ? 'CompleteCommit' : 'CompleteAbort';
    while (
      (yield* this.change(transaction, { state, partitions: [] }, 'coordinator')) !== ErrorCode.NONE &&
      this.active
    ) {
      yield* this.broker.process.sleep(RETRY_BACKOFF_MS);
    }
  }
}
