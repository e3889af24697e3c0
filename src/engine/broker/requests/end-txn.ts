import { Api, type EndTxnResponse } from '../../../protocol';
import type { Flow } from '../../sim/flow';
import { fencedAs } from '../../transaction/coordinator';
import { defineHandler } from '../handler';

/** EndTxn (key 26): answered once the outcome is replicated, which is before any marker is written. */
export const endTxn = defineHandler({
  api: Api.EndTxn,
  *handle(request, { transactions }, { version }): Flow<EndTxnResponse> {
    return { errorCode: fencedAs(yield* transactions.end(request, request.committed), version >= 2) };
  },
});
