import type { Ledger } from './ledger/ledger';
import type { MemoryAccount } from './log/memory-account';
import type { Sim } from './sim/sim';

/** What a node is built with. The ledger and the memory account only keep books: no node learns anything from them. */
export interface World {
  readonly sim: Sim;
  readonly ledger: Ledger;
  readonly memory: MemoryAccount;
  /** Every broker's id: a client's `bootstrap.servers`. */
  readonly brokerIds: readonly number[];
}
