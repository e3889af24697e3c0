import { OFFSETS_TOPIC } from '../../../model/names';
import { Api, type AddOffsetsToTxnResponse } from '../../../protocol';
import type { Flow } from '../../sim/flow';
import { fencedAs } from '../../transaction/coordinator';
import { defineHandler } from '../handler';

/** AddOffsetsToTxn (key 25): adds the group's `__consumer_offsets` partition, so that it gets the transaction's marker too. */
export const addOffsetsToTxn = defineHandler({
  api: Api.AddOffsetsToTxn,
  *handle(request, { transactions, groups }, { version }): Flow<AddOffsetsToTxnResponse> {
    const place = { topic: OFFSETS_TOPIC, partition: groups.shards.partitionFor(request.groupId) };
    return { errorCode: fencedAs(yield* transactions.addPartitions(request, [place]), version >= 2) };
  },
});
