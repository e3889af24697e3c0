import { Api, ErrorCode, isRetriable, type ApiDefinition } from '../../../protocol';
import { until, type Flow } from '../../sim/flow';
import type { Link } from '../net/link';
import type { ProducerContext } from './context';

const KEY_TYPES = { group: 0, transaction: 1 };

/** One request of a transactional producer, to the coordinator of its id or of a group. */
export interface Question<Request, Response> {
  readonly to: keyof typeof KEY_TYPES;
  readonly key: string;
  readonly api: ApiDefinition<Request, Response>;
  readonly request: Request;
  /** Default: the newest. */
  readonly version?: number;
  readonly errorOf: (response: Response) => number;
  /** The pause after CONCURRENT_TRANSACTIONS, where it is shorter than the usual one. */
  readonly busyBackoffMs?: number;
}

const MOVED: readonly number[] = [
  ErrorCode.NOT_COORDINATOR,
  ErrorCode.COORDINATOR_NOT_AVAILABLE,
  ErrorCode.REQUEST_TIMED_OUT,
];

/** Finds a transactional producer's coordinators, and repeats a request until one of them gives a final answer. */
export class Coordinators {
  private readonly links = new Map<keyof typeof KEY_TYPES, Link | undefined>();

  constructor(private readonly context: ProducerContext) {}

  /** Gives the response, or the code of an error that no retry cures, or nothing once it is no longer `wanted`. */
  *ask<Request, Response>(
    question: Question<Request, Response>,
    wanted: () => boolean,
  ): Flow<Response | number | undefined> {
    const { process, client, sim } = this.context;
    const { to, api, request, version, errorOf, busyBackoffMs = Infinity } = question;
    const { cause } = sim;
    while (wanted()) {
      const link = this.links.get(to) ?? (yield* this.find(to, question.key));
      sim.cause = cause;
      const answer = link
        ? yield* until<Response | number>((resume) =>
            link.send(api, request, resume, { ...client.callOptions, version }),
          )
        : ErrorCode.COORDINATOR_NOT_AVAILABLE;
      const errorCode = typeof answer === 'number' ? answer : errorOf(answer);
      if (errorCode === ErrorCode.NONE) return answer;
      if (!isRetriable(errorCode)) return errorCode;
      this.links.set(to, typeof answer === 'number' || MOVED.includes(errorCode) ? undefined : link);
      const isBusy = errorCode === ErrorCode.CONCURRENT_TRANSACTIONS;
      yield* process.sleep(Math.min(client.retryBackoffMs, isBusy ? busyBackoffMs : Infinity));
    }
    return undefined;
  }

  private *find(to: keyof typeof KEY_TYPES, key: string): Flow<Link | undefined> {
    const { client } = this.context;
    const any = client.leastLoaded();
    if (!any) return undefined;
    const request = { key: '', keyType: KEY_TYPES[to], coordinatorKeys: [key] };
    // Unlike a consumer, a producer talks to its coordinators over the connections that carry its records.
    const link = yield* until<Link | undefined>((resume) =>
      any.send(Api.FindCoordinator, request, (answer) => {
        const found = typeof answer === 'number' ? undefined : answer.coordinators[0];
        resume(found?.errorCode === ErrorCode.NONE ? client.link('data', found.host) : undefined);
      }),
    );
    this.links.set(to, link);
    return link;
  }
}
