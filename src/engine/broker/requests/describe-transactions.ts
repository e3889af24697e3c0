import { Api, ErrorCode, type DescribeTransactionsResponseTransactionState as Answer } from '../../../protocol';
import { byTopic } from '../../transaction/transaction';
import { defineHandler } from '../handler';

const BLANK = {
  transactionState: '',
  transactionTimeoutMs: 0,
  transactionStartTimeMs: 0,
  producerId: 0,
  producerEpoch: 0,
  topics: [],
};

/** DescribeTransactions (key 65). */
export const describeTransactions = defineHandler({
  api: Api.DescribeTransactions,
  handle: ({ transactionalIds }, { transactions }) => ({
    transactionStates: transactionalIds.map((transactionalId): Answer => {
      const shard = transactionalId === '' ? ErrorCode.INVALID_REQUEST : transactions.shards.find(transactionalId);
      if (typeof shard === 'number') return { ...BLANK, transactionalId, errorCode: shard };
      const record = shard.transactions.get(transactionalId)?.record;
      if (!record) return { ...BLANK, transactionalId, errorCode: ErrorCode.TRANSACTIONAL_ID_NOT_FOUND };
      return {
        errorCode: ErrorCode.NONE,
        transactionalId,
        transactionState: record.state,
        transactionTimeoutMs: record.timeoutMs,
        transactionStartTimeMs: record.startTimestamp,
        producerId: record.producerId,
        producerEpoch: record.producerEpoch,
        topics: byTopic(record.partitions),
      };
    }),
  }),
});
