import type { LabEvent } from '../../../src/model/events';
import { getOrCreate } from '../../../src/model/maps';
import { Lane } from './lane';
import { expiredLook, transactionLook } from './looks';

/** The state of each transactional id over time. */
export class TransactionLanes {
  readonly byId = new Map<string, Lane>();

  add(event: Extract<LabEvent, { transactionalId: string }>): void {
    const { transactionalId: id, timeMs } = event;
    const lane = getOrCreate(this.byId, id, () => new Lane(id, null, timeMs));
    if (event.type === 'transactionLoaded') lane.mark('leader', event);
    else if (event.by === 'new-producer' && event.state === 'PrepareAbort') lane.mark('warning', event);
    else if (event.by === 'timeout') {
      const startMs = lane.open('main')?.startMs ?? timeMs - event.timeoutMs;
      lane.expire('transaction', expiredLook('transaction', event.timeoutMs), startMs, event);
    }
    lane.show('main', transactionLook(event.state), event);
  }
}
