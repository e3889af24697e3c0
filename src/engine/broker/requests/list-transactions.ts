import { RE2JS } from 're2js';
import { patternProblem } from '../../../model/topic-pattern';
import { Api, ErrorCode } from '../../../protocol';
import { STATES } from '../../transaction/transaction';
import { defineHandler } from '../handler';

/** Kafka also has two that never last. */
const STATE_NAMES: readonly string[] = [...STATES, 'Dead', 'PrepareEpochFence'];

/** ListTransactions (key 66): the transactional ids that this broker coordinates. */
export const listTransactions = defineHandler({
  api: Api.ListTransactions,
  handle(
    { stateFilters, producerIdFilters, durationFilter, transactionalIdPattern },
    { transactions: { shards }, sim },
  ) {
    const nothing = { unknownStateFilters: [], transactionStates: [] };
    if (shards.anyLoading) return { errorCode: ErrorCode.COORDINATOR_LOAD_IN_PROGRESS, ...nothing };
    if (transactionalIdPattern && patternProblem(transactionalIdPattern))
      return { errorCode: ErrorCode.INVALID_REGULAR_EXPRESSION, ...nothing };
    const pattern = transactionalIdPattern ? RE2JS.compile(transactionalIdPattern) : undefined;
    const transactionStates = shards.all
      .flatMap(({ transactions }) => [...transactions.values()])
      .filter(({ record }) => stateFilters.length === 0 || stateFilters.includes(record.state))
      .filter(({ record }) => producerIdFilters.length === 0 || producerIdFilters.includes(record.producerId))
      .filter(({ record }) => durationFilter < 0 || sim.timestampMs - record.startTimestamp > durationFilter)
      .filter(({ id }) => pattern?.matches(id) ?? true)
      .map(({ id, record }) => ({
        transactionalId: id,
        producerId: record.producerId,
        transactionState: record.state,
      }));
    const unknownStateFilters = [...new Set(stateFilters)].filter((name) => !STATE_NAMES.includes(name));
    return { errorCode: ErrorCode.NONE, unknownStateFilters, transactionStates };
  },
});
