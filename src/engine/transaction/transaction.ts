// A transactional id's state, and its record in `__transaction_state`.
import type { TransactionStateName } from '../../model/state';
import { Data, decodeVersioned, encodeVersioned } from '../../protocol';
import type { Entry } from '../broker/internal-topic';
import { groupBy } from '../collections';

export interface Place {
  readonly topic: string;
  readonly partition: number;
}

/** What is written. It is replaced as a whole, once the ISR has it. */
export interface TransactionRecord {
  readonly producerId: number;
  readonly producerEpoch: number;
  readonly timeoutMs: number;
  readonly state: TransactionStateName;
  readonly partitions: readonly Place[];
  readonly startTimestamp: number;
  readonly updateTimestamp: number;
}

export interface Transaction {
  readonly id: string;
  record: TransactionRecord;
  /** Whether a change is being written. Other requests get CONCURRENT_TRANSACTIONS meanwhile. */
  pending: boolean;
  /** What the producer had before its own last InitProducerId, so that a retry of that is recognised. */
  previous: { producerId: number; producerEpoch: number };
  /** The epoch was raised to fence a producer, but that is not written yet. A second try must not raise it again. */
  fencing: boolean;
  /** The event that opened the current transaction. */
  beginEvent: number | null;
}

/** By their number in the record. */
export const STATES: readonly TransactionStateName[] = [
  'Empty',
  'Ongoing',
  'PrepareCommit',
  'PrepareAbort',
  'CompleteCommit',
  'CompleteAbort',
];

export const NO_PRODUCER = { producerId: -1, producerEpoch: -1 };

export const isEnding = ({ state }: TransactionRecord): boolean =>
  state === 'PrepareCommit' || state === 'PrepareAbort';

export const includes = ({ partitions }: TransactionRecord, { topic, partition }: Place): boolean =>
  partitions.some((added) => added.topic === topic && added.partition === partition);

export function byTopic(places: readonly Place[]): { topic: string; partitions: number[] }[] {
  return [...groupBy(places, ({ topic }) => topic)].map(([topic, members]) => ({
    topic,
    partitions: members.map(({ partition }) => partition),
  }));
}

/** Without a record, a tombstone. */
export function transactionEntry(transactionalId: string, record?: TransactionRecord): Entry {
  const key = encodeVersioned(Data.TransactionLogKey, 0, { transactionalId });
  if (!record) return { key, value: null };
  const partitions = byTopic(record.partitions).map(({ topic, partitions: partitionIds }) => ({ topic, partitionIds }));
  const value = encodeVersioned(Data.TransactionLogValue, 0, {
    producerId: record.producerId,
    producerEpoch: record.producerEpoch,
    transactionTimeoutMs: record.timeoutMs,
    transactionStatus: STATES.indexOf(record.state),
    transactionPartitions: record.state === 'Empty' ? null : partitions,
    transactionLastUpdateTimestampMs: record.updateTimestamp,
    transactionStartTimestampMs: record.startTimestamp,
  });
  return { key, value };
}

export function readTransactionEntry({ key, value }: Entry): [id: string, record: TransactionRecord | undefined] {
  const { transactionalId } = decodeVersioned(Data.TransactionLogKey, key);
  if (!value) return [transactionalId, undefined];
  const stored = decodeVersioned(Data.TransactionLogValue, value);
  const partitions = (stored.transactionPartitions ?? []).flatMap(({ topic, partitionIds }) =>
    partitionIds.map((partition) => ({ topic, partition })),
  );
  return [
    transactionalId,
    {
      producerId: stored.producerId,
      producerEpoch: stored.producerEpoch,
      timeoutMs: stored.transactionTimeoutMs,
      state: STATES[stored.transactionStatus] ?? 'Empty',
      partitions,
      startTimestamp: stored.transactionStartTimestampMs,
      updateTimestamp: stored.transactionLastUpdateTimestampMs,
    },
  ];
}
