import type { ApiDefinition } from '../../protocol';
import type { Call } from '../sim/call';
import { spawn, type Flow } from '../sim/flow';
import type { Broker } from './broker';

/** What a handler returns when it has arranged for `call.reply` itself. */
export const LATER = Symbol('later');

export interface Handler {
  api: ApiDefinition;
  minVersion: number;
  maxVersion: number;
  /** Only brokers send it, so it is not served on a socket. */
  internal?: true;
  serve(call: Call, broker: Broker): void;
}

/** Unless it says otherwise, a handler serves every version that Kafka does. */
export function defineHandler<Request, Response extends object>(definition: {
  api: ApiDefinition<Request, Response>;
  minVersion?: number;
  internal?: true;
  handle(
    request: Request,
    broker: Broker,
    call: Call<Request, Response>,
  ): NoInfer<Response | Flow<Response>> | typeof LATER;
}): Handler {
  const { api, minVersion = 0, internal } = definition;
  return {
    api,
    minVersion,
    maxVersion: api.request.maxVersion,
    internal,
    serve(call, broker) {
      const outcome = definition.handle(call.request as Request, broker, call as Call<Request, Response>);
      if (outcome === LATER) return;
      if (Symbol.iterator in outcome) spawn(outcome, (response) => call.reply(response));
      else call.reply(outcome);
    },
  };
}

/** What a cluster without ACLs allows, as the bit sets that describe requests can ask for. */
const ALL_OPERATIONS = { cluster: 8096, topic: 3576, group: 328 };

export const authorizedOperations = (resource: keyof typeof ALL_OPERATIONS, asked: boolean): number =>
  asked ? ALL_OPERATIONS[resource] : -(2 ** 31);
