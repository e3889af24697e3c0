import type { RunningTimer } from '../../model/activity';
import { TRANSACTIONS_TOPIC } from '../../model/names';
import { stateMap, type TransactionState } from '../../model/state';
import type { Nodes } from '../nodes';
import { byTopic } from '../transaction/transaction';

export function transactionStates(nodes: Nodes): Record<string, TransactionState> {
  return stateMap(
    [...nodes.transactionWatch.transactions].map(([id, { shard, transaction }]) => {
      const { state, producerId, producerEpoch, timeoutMs, partitions } = transaction.record;
      const statePartition = shard.partition.index;
      const leader = nodes.leadership(TRANSACTIONS_TOPIC, statePartition)?.leader ?? -1;
      const added = stateMap(byTopic(partitions).map((each) => [each.topic, each.partitions.sort((a, b) => a - b)]));
      return [
        id,
        {
          statePartition,
          coordinator: leader < 0 ? null : leader,
          state,
          producerId,
          producerEpoch,
          timeoutMs,
          partitions: added,
        },
      ];
    }),
  );
}

/** The abort comes at the coordinator's first check after `dueMs`. */
export function transactionTimers({ transactionWatch, sim }: Nodes): RunningTimer[] {
  return [...transactionWatch.transactions].flatMap(([id, { shard, transaction }]): RunningTimer[] => {
    const { state, startTimestamp, timeoutMs } = transaction.record;
    const { process } = shard.broker;
    if (state !== 'Ongoing' || !process.alive || !shard.active) return [];
    const startMs = startTimestamp - sim.epochMs;
    const place = { owner: process.name, node: null, group: null, member: null, transactionalId: id };
    return [
      {
        kind: 'transaction',
        setting: 'transaction.timeout.ms',
        ...place,
        startMs,
        dueMs: startMs + timeoutMs,
        neglected: true,
      },
    ];
  });
}
