import {
  Api,
  ErrorCode,
  MalformedError,
  errorName,
  isRetriable,
  type FetchResponse,
  type FetchResponsePartitionData,
} from '../../../protocol';
import { getOrCreate } from '../../collections';
import type { CallOptions } from '../../sim/call';
import type { Link } from '../net/link';
import type { ConsumerContext } from './context';
import { FetchSession } from './fetch-session';
import { Fetched, type PolledRecord } from './fetched';
import type { Cursor, Ownership } from './ownership';
import type { Positions } from './positions';

/** Keeps one fetch open with each leader, and holds what they return until poll takes it. */
export class Fetcher {
  private readonly sessions = new Map<Link, FetchSession>();
  private readonly sessionOf = new Map<Cursor, FetchSession | undefined>();
  /** In the order that they came. A partition is not fetched again while it has records here. */
  private readonly buffer = new Map<Cursor, Fetched>();
  private readonly options: CallOptions;
  private readonly renewingOptions: CallOptions;

  constructor(
    private readonly context: ConsumerContext,
    private readonly ownership: Ownership,
    private readonly positions: Positions,
    /** A response has come. */
    private readonly onFetched: () => void,
  ) {
    const { settings, profile } = context;
    const extraMs = profile.fetchWaitIsExtra ? settings['fetch.max.wait.ms'] : 0;
    this.options = { timeoutMs: settings['request.timeout.ms'] + extraMs };
    this.renewingOptions = { ...this.options, renews: true };
    ownership.onChange = (cursor) => {
      this.buffer.delete(cursor);
      this.route(cursor);
    };
  }

  /** Up to `max.poll.records` of what has been fetched. */
  collect(): PolledRecord[] {
    const { settings, profile, sim, raise } = this.context;
    const limit = profile.singleRecords ? 1 : settings['max.poll.records'];
    const polled: PolledRecord[] = [];
    try {
      for (const fetched of this.buffer.values()) {
        if (!fetched.takeInto(polled, limit, sim.decompress)) break;
        this.buffer.delete(fetched.cursor);
        this.route(fetched.cursor);
        if (profile.singleRecords && polled.length > 0) break;
      }
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      raise('CORRUPT_MESSAGE');
    }
    return polled;
  }

  /** Whether more of the partition's last fetch is still to be returned. */
  holdsMore(cursor: Cursor): boolean {
    return this.buffer.has(cursor);
  }

  sendFetches(): void {
    for (const session of this.sessions.values()) {
      if (!session.busy && session.wanted.size > 0 && !session.link.backingOff) this.fetch(session);
    }
  }

  /** Only poll sends fetches, so the application has to say when it leaves. */
  stopRenewing(): void {
    for (const session of this.sessions.values()) session.stopRenewing();
  }

  /** Frees the sessions on the brokers, and returns the links that are being told. */
  close(): Link[] {
    return [...this.sessions.values()].flatMap((session) => {
      const request = session.closingRequest();
      if (request) session.link.send(Api.Fetch, request, this.context.wake);
      return request ? session.link : [];
    });
  }

  private isFetchable(cursor: Cursor): boolean {
    return cursor.state === 'fetching' && !cursor.waiting && !this.ownership.revoking.has(cursor);
  }

  private route(cursor: Cursor): void {
    const link = this.isFetchable(cursor) && !this.buffer.has(cursor) ? cursor.leader : undefined;
    const session = link && getOrCreate(this.sessions, link, () => new FetchSession(link, this.context.settings));
    const previous = this.sessionOf.get(cursor);
    if (previous !== session) {
      previous?.update(cursor, false);
      this.sessionOf.set(cursor, session);
    }
    session?.update(cursor, true);
  }

  private fetch(session: FetchSession): void {
    const { sim, settings } = this.context;
    const sentMs = sim.nowMs;
    sim.cause = null;
    session.busy = true;
    session.renewing = session.incremental && session.link.state === 'ready' && settings['fetch.max.wait.ms'] > 0;
    const options = session.renewing ? this.renewingOptions : this.options;
    session.link.send(Api.Fetch, session.nextRequest(), (answer) => this.onAnswer(session, answer, sentMs), options);
  }

  private onAnswer(session: FetchSession, answer: FetchResponse | number, sentMs: number): void {
    const { sim, process, client, wake } = this.context;
    const { renewing } = session;
    session.busy = session.renewing = false;
    session.onAnswer(answer);
    if (typeof answer === 'number') return wake();
    if (answer.errorCode === ErrorCode.FETCH_SESSION_TOPIC_ID_ERROR) client.metadata.requestUpdate();
    const buffered = this.buffer.size;
    this.read(session, answer);
    sim.cause = null;
    if (sim.nowMs === sentMs && this.buffer.size === buffered) {
      // On a network without latency, asking again at once for nothing would stop the clock.
      session.busy = true;
      process.after(1, () => {
        session.busy = false;
        wake();
      });
    } else if (renewing && session.incremental && answer.responses.length === 0) this.fetch(session);
    else this.onFetched();
  }

  private read(session: FetchSession, answer: FetchResponse): void {
    const { client } = this.context;
    let refused: Cursor[] | undefined;
    for (const { topicId, partitions } of answer.responses) {
      const topic = session.topicName(topicId);
      for (const data of partitions) {
        const cursor = this.ownership.cursor(topic, data.partitionIndex);
        const isCurrent = session.offsetAsked(cursor, topicId) === cursor.offset && !this.buffer.has(cursor);
        if (!isCurrent || !this.isFetchable(cursor) || this.accept(cursor, data)) continue;
        client.metadata.learnLeader(cursor, data.currentLeader, answer.nodeEndpoints);
        (refused ??= []).push(cursor);
      }
    }
    if (!refused) return;
    // Java asks again at once, hundreds of times a second, until its metadata changes. A pause ends the same way.
    const failures = Math.min(...refused.map((cursor) => cursor.failures++));
    client.metadata.requestUpdate();
    this.ownership.rest(refused, client.retryBackoff(failures));
  }

  /** False for an error that fresh metadata or a little time may cure. */
  private accept(cursor: Cursor, data: FetchResponsePartitionData): boolean {
    const { errorCode, records } = data;
    if (errorCode === ErrorCode.OFFSET_OUT_OF_RANGE) this.positions.reset(cursor, errorName(errorCode));
    else if (errorCode !== ErrorCode.NONE) {
      if (isRetriable(errorCode) || errorCode === ErrorCode.UNKNOWN_SERVER_ERROR) return false;
      this.context.raise(errorName(errorCode));
    } else if (records && records.length > 0) {
      cursor.failures = 0;
      this.buffer.set(cursor, new Fetched(cursor, data));
      this.route(cursor);
    }
    return true;
  }
}
