// What a simulated consumer does that no broker can see.
import type { SimulatedClient } from './client-steps';

export interface OfConsumer {
  node: string;
  group: string;
  /** Where one process runs several members, that of the one concerned. */
  clientId?: string;
}

interface OfRecord extends OfConsumer {
  topic: string;
  partition: number;
  offset: number;
}

export interface ClientEventTypes {
  /** The application begins a record that is named in `slowRecords`, or that alone may outlast one of its timeouts. */
  slowRecord: OfRecord & { forMs: number };
  /** Its client sends heartbeats only between records, and the application will be away for longer than the session. */
  heartbeatsPaused: OfConsumer & { client: SimulatedClient; sessionTimeoutMs: number };
  /** It closed the connection while the coordinator still held its JoinGroup. `setting` gave it `timeoutMs`. */
  joinAbandoned: OfConsumer & { timeoutMs: number; setting: string; rebalanceTimeoutMs: number };
  /** It sent a commit that lies past this record, which it has not finished. At most one a second is recorded. */
  committedAhead: OfRecord & { by: 'auto-commit' | 'before' };
  /** As the leader, it assigned only its own topics. Other members subscribe to these. */
  topicsUnassigned: OfConsumer & { topics: readonly string[] };
  /** It was given partitions of these topics, to which it does not subscribe, and does not read them. */
  assignmentIgnored: OfConsumer & { topics: readonly string[] };
  /** The topics that now match its pattern. */
  subscriptionChanged: OfConsumer & { topics: readonly string[] };
}

export type ClientEvent = {
  [Type in keyof ClientEventTypes]: { type: Type } & ClientEventTypes[Type];
}[keyof ClientEventTypes];
