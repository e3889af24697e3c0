import type { Mode } from '../model/quorum';
import type { GroupWatch } from './group/watch';
import type { Ledger } from './ledger/ledger';
import type { MemoryAccount } from './log/memory-account';
import type { Sim } from './sim/sim';
import type { TransactionWatch } from './transaction/watch';

/** What a node is built with. The ledger and the watches only keep books: no node learns anything from them. */
export interface World {
  readonly sim: Sim;
  readonly mode: Mode;
  readonly ledger: Ledger;
  readonly groupWatch: GroupWatch;
  readonly transactionWatch: TransactionWatch;
  /** A fault: the producers whose next request a leader turns down. */
  readonly refusedProducers: Set<string>;
  readonly memory: MemoryAccount;
  /** Every broker's id: a client's `bootstrap.servers`. */
  readonly brokerIds: readonly number[];
  /** By topic, where its new logs begin, as if that many records had come and gone. */
  readonly startOffsets: Map<string, number>;
}
