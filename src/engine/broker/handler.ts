import type { Mode } from '../../model/quorum';
import type { ApiDefinition, VersionRange } from '../../protocol';
import type { Call } from '../sim/call';
import { spawn, type Flow } from '../sim/flow';
import type { Broker } from './broker';
import type { ZooKeeperBroker } from './zookeeper-broker';

/** What a handler returns when it has arranged for `call.reply` itself. */
export const LATER = Symbol('later');

/** The later versions of these belong to the second transaction protocol, which the lab neither has nor advertises. */
const LAST_VERSIONS: Partial<Record<string, number>> = { EndTxn: 4, TxnOffsetCommit: 4 };

export interface Handler {
  api: ApiDefinition;
  /** Unless it says otherwise, a handler serves every version that Kafka does in that mode. */
  versions(mode: Mode): VersionRange;
  /** Only brokers send it, so it is not served on a socket. */
  internal?: true;
  serve(call: Call, broker: Broker): void;
}

type Define<B> = <Request, Response extends object>(definition: {
  api: ApiDefinition<Request, Response>;
  minVersion?: number;
  internal?: true;
  handle(request: Request, broker: B, call: Call<Request, Response>): NoInfer<Response | Flow<Response>> | typeof LATER;
}) => Handler;

/** The function that defines handlers for one kind of broker. They must be listed for that mode only. */
export function handlersOf<B extends Broker>(): Define<B> {
  return (definition) => {
    const { api, minVersion = 0, internal } = definition;
    return {
      api,
      internal,
      versions(mode) {
        const { min = 0, max = -1 } = api.versions[mode] ?? {};
        return { min: Math.max(min, minVersion), max: Math.min(max, LAST_VERSIONS[api.name] ?? max) };
      },
      serve(call, broker) {
        const typed = call as Parameters<typeof definition.handle>[2];
        const outcome = definition.handle(typed.request, broker as B, typed);
        if (outcome === LATER) return;
        if (Symbol.iterator in outcome) spawn(outcome, (response) => call.reply(response));
        else call.reply(outcome);
      },
    };
  };
}

export const defineHandler = handlersOf();
export const zooKeeperHandler = handlersOf<ZooKeeperBroker>();

/** What a cluster without ACLs allows, as the bit sets that describe requests can ask for. */
const ALL_OPERATIONS = { cluster: 8096, topic: 3576, group: 328, groupWithConfigs: 3400 };

export const authorizedOperations = (resource: keyof typeof ALL_OPERATIONS, asked: boolean): number =>
  asked ? ALL_OPERATIONS[resource] : -(2 ** 31);
