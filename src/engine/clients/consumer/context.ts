import type { CommitMode } from '../../../model/client-steps';
import type { GroupProtocol } from '../../../model/consumer-protocol';
import type { LEGACY_CONSUMER, Settings } from '../../../settings';
import type { Ledger } from '../../ledger/ledger';
import type { Process } from '../../sim/process';
import type { Sim } from '../../sim/sim';
import type { NetworkClient } from '../net/network-client';
import type { ClientProfile } from '../profile';
import type { Forwarding } from './forwarder';
import type { Poller } from './library';
import type { Subscription } from './subscription';

/** What a consumer is started with. */
export interface ConsumerSetup {
  readonly clientId: string;
  readonly group: string;
  readonly protocol: GroupProtocol;
  /** Empty with a pattern. */
  readonly topics: readonly string[];
  readonly pattern: string | undefined;
  /** The settings that it was given, as text. */
  readonly config: Readonly<Record<string, string>>;
  readonly settings: Settings<'consumer'>;
  readonly profile: ClientProfile;
  readonly bootstrapIds: readonly number[];
  readonly ledger: Ledger;
  /** The application's time per record. */
  readonly processingMs: number;
  /** By value, the time for the records that differ. */
  readonly slowRecordsMs: ReadonlyMap<string, number>;
  readonly commit: CommitMode;
  /** How many members its process runs. */
  readonly concurrency: number;
  readonly forward: Forwarding | undefined;
  /** For the consumer of Kafka 0.8. `settings` then has the same values under the names that the shared code reads. */
  readonly legacy: Settings<typeof LEGACY_CONSUMER> | undefined;
}

/** What the parts of one running consumer share. */
export interface ConsumerContext extends ConsumerSetup {
  readonly process: Process;
  readonly sim: Sim;
  readonly client: NetworkClient;
  readonly subscription: Subscription;
  readonly application: Poller;
  /** For events. */
  readonly who: { node: string; group: string; clientId?: string };
  /** Something has changed that the application thread may be waiting for. It looks later in this millisecond. */
  readonly wake: () => void;
  /** The next poll throws this error. */
  readonly raise: (error: string) => void;
}
