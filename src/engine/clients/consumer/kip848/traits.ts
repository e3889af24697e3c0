import type { SimulatedClient } from '../../../../model/client-steps';
import type { GroupProtocol } from '../../../../model/consumer-protocol';
import type { Mode, Settings } from '../../../../settings';

/** Where the libraries that speak the consumer protocol differ in it. */
export interface Traits {
  /** Whether it commits all its positions before it takes in any assignment, or only those that it gives up. */
  readonly commitsAllFirst: boolean;
  /** Whether it sends a commit even when it knows that it is out. An Empty group takes that one. */
  readonly commitsWhenOut: boolean;
  /** Whether its own balancer names the server's assignor. */
  readonly namesAssignor: boolean;
  /** Whether it comes back under a new id after UNKNOWN_MEMBER_ID. */
  readonly renewsId: boolean;
  /** Whether it reports a refusal and joins again, where the others give up. */
  readonly persists: boolean;
}

const java: Traits = {
  commitsAllFirst: true,
  commitsWhenOut: true,
  namesAssignor: false,
  renewsId: false,
  persists: false,
};
const librdkafka: Traits = { ...java, commitsAllFirst: false, commitsWhenOut: false };
const franzGo: Traits = { ...librdkafka, namesAssignor: true, renewsId: true, persists: true };

export const traitsOf = (client: SimulatedClient): Traits =>
  client === 'librdkafka' ? librdkafka : client === 'franz-go' ? franzGo : java;

/** franz-go falls back to the classic protocol where the brokers lack the other. The rest fail there. */
export const groupProtocolOf = (settings: Settings<'consumer'>, client: SimulatedClient, mode: Mode): GroupProtocol =>
  settings['group.protocol'] === 'consumer' && (mode === 'kraft' || client !== 'franz-go') ? 'consumer' : 'classic';
