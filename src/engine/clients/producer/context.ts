import type { Settings } from '../../../settings';
import type { Ledger } from '../../ledger/ledger';
import type { Process } from '../../sim/process';
import type { Sim } from '../../sim/sim';
import type { NetworkClient } from '../net/network-client';
import type { ClientProfile } from '../profile';

/** What a producer is started with. */
export interface ProducerSetup {
  /** The settings that it was given, as text. */
  readonly config: Readonly<Record<string, string>>;
  readonly settings: Settings<'producer'>;
  readonly profile: ClientProfile;
  readonly bootstrapIds: readonly number[];
  readonly ledger: Ledger;
}

/** What the parts of one running producer share. */
export interface ProducerContext extends ProducerSetup {
  readonly process: Process;
  readonly sim: Sim;
  readonly client: NetworkClient;
  /** Something has changed that the application or the sender may be waiting for. They look later in this millisecond. */
  readonly wake: () => void;
  /** The application's callback, for that many records. The error is null for success. */
  readonly onCompleted: (count: number, error: string | null) => void;
}
