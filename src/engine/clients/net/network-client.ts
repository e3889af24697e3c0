import { brokerName } from '../../../model/names';
import type { ApiVersionsRequest } from '../../../protocol';
import type { Settings } from '../../../settings';
import { getOrCreate } from '../../collections';
import type { CallOptions } from '../../sim/call';
import type { Process } from '../../sim/process';
import { exponentialBackoff, type Backoff } from './backoff';
import { Link, type LinkOwner } from './link';
import { Metadata } from './metadata';

export interface NetworkClientOptions {
  /** Default: the name of the process. */
  clientId?: string;
  settings: Settings<'consumer'> | Settings<'producer'>;
  /** How long it waits for an answer. Default: `request.timeout.ms`. */
  timeoutMs?: number;
  software: ApiVersionsRequest;
  bootstrapIds: readonly number[];
  allowAutoTopicCreation: boolean;
  /** A link or the metadata has changed. */
  onChange: () => void;
}

/** A client's connections, and what it has learnt of the cluster through them. */
export class NetworkClient implements LinkOwner {
  readonly clientId: string;
  readonly software: ApiVersionsRequest;
  readonly callOptions: CallOptions;
  readonly retryBackoff: Backoff;
  /** For the retries that Java does not spread out. */
  readonly retryBackoffMs: number;
  readonly reconnectBackoff: Backoff;
  readonly setupTimeout: Backoff;
  readonly metadata: Metadata;
  private readonly links = new Map<string, Link>();

  constructor(
    readonly process: Process,
    readonly options: NetworkClientOptions,
  ) {
    const { settings } = options;
    const backoff = (name: 'retry.backoff' | 'reconnect.backoff' | 'socket.connection.setup.timeout'): Backoff =>
      exponentialBackoff(process.random, settings[`${name}.ms`], settings[`${name}.max.ms`]);
    this.clientId = options.clientId ?? process.name;
    this.software = options.software;
    this.callOptions = { timeoutMs: options.timeoutMs ?? settings['request.timeout.ms'] };
    this.retryBackoff = backoff('retry.backoff');
    this.retryBackoffMs = Math.max(1, settings['retry.backoff.ms']);
    this.reconnectBackoff = backoff('reconnect.backoff');
    this.setupTimeout = backoff('socket.connection.setup.timeout');
    this.metadata = new Metadata(this);
  }

  /** A broker takes one request per connection at a time, so Java keeps a connection for each purpose. */
  link(purpose: 'bootstrap' | 'data' | 'coordinator', host: string): Link {
    return getOrCreate(this.links, `${purpose} ${host}`, () => new Link(this, host));
  }

  /** The link for a request that any broker can answer; none while all are backing off. */
  leastLoaded(): Link | undefined {
    const { brokers } = this.metadata;
    const links =
      brokers.size > 0
        ? [...brokers.values()]
        : this.options.bootstrapIds.map((id) => this.link('bootstrap', brokerName(id)));
    const start = this.process.random.int(0, links.length - 1);
    let best: Link | undefined;
    for (const link of [...links.slice(start), ...links.slice(0, start)]) {
      if (!link.backingOff && (!best || byLoad(link, best) < 0)) best = link;
    }
    return best;
  }

  onLinkChanged(lost: boolean): void {
    if (lost) this.metadata.requestUpdate();
    this.metadata.onLinkChanged();
    this.options.onChange();
  }
}

const STATE_RANK = { ready: 0, connecting: 1, disconnected: 2 };

function byLoad(a: Link, b: Link): number {
  if (a.state !== b.state) return STATE_RANK[a.state] - STATE_RANK[b.state];
  return a.state === 'ready' ? a.inFlight - b.inFlight : a.lastAttemptMs - b.lastAttemptMs;
}
