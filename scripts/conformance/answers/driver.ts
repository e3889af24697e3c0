// What a case can do. It is the same code against Kafka and against the lab.
import { Api, type ApiDefinition } from '../../../src/protocol';
import { CLOSED, type Link, type Target } from './target';
import { Transcript } from './transcript';

/** A message in which any field may be left to its default. */
export type Sparse<T> = T extends Uint8Array ? T : T extends object ? { [Key in keyof T]?: Sparse<T[Key]> } : T;

/** Long enough that a broker on a busy machine would have answered, if it meant to. */
const HELD_MS = 2500;
const PATIENCE_MS = 90_000;
const POLL_MS = 100;

/** A request that has been sent. */
export class Pending<Response> {
  outcome: Response | typeof CLOSED | undefined;

  constructor(
    private readonly driver: Driver,
    private readonly label: string,
    private readonly api: ApiDefinition<unknown, Response>,
  ) {}

  /** Waits for the response and records it. */
  async answer(): Promise<Response> {
    const response = await this.quietly();
    this.record(response);
    return response;
  }

  /** Waits for the response without recording it. */
  async quietly(): Promise<Response> {
    await this.settle(PATIENCE_MS);
    if (this.outcome === undefined || this.outcome === CLOSED) {
      throw new Error(`${this.label}: ${this.outcome ?? 'no response came'}`);
    }
    return this.outcome;
  }

  /** Waits a while, then records the response, or that the request is held, or that the connection was closed. */
  async observe(ms = HELD_MS): Promise<void> {
    await this.settle(ms);
    if (this.outcome === undefined || this.outcome === CLOSED) this.driver.note(this.label, this.outcome ?? 'held');
    else this.record(this.outcome);
  }

  /** Records the part of a response that belongs to this case, where the rest belongs to others on the cluster. */
  record(response: Response): void {
    this.driver.transcript.message(this.label, this.api.response, response);
  }

  async settle(ms = PATIENCE_MS): Promise<void> {
    await this.driver.target.wait(ms, () => this.outcome !== undefined);
  }
}

/** A named connection. Each request has the newest version that both modes know, unless it is given another. */
export class Client {
  constructor(
    private readonly driver: Driver,
    private readonly link: Link,
    private readonly name: string,
  ) {}

  send<Request, Response>(
    api: ApiDefinition<Request, Response>,
    request: NoInfer<Sparse<Request>>,
    version = api.request.maxVersion,
  ): Pending<Response> {
    const pending = new Pending(this.driver, `${this.name} ${api.name} v${version}`, api);
    this.link.send(api, version, request as Request, (outcome) => (pending.outcome = outcome));
    return pending;
  }

  /** Sends the request and records its response. */
  ask<Request, Response>(
    api: ApiDefinition<Request, Response>,
    request: NoInfer<Sparse<Request>>,
    version?: number,
  ): Promise<Response> {
    return this.send(api, request, version).answer();
  }

  /** Sends a request that gets no response. */
  post<Request>(api: ApiDefinition<Request>, request: NoInfer<Sparse<Request>>): void {
    this.link.send(api, api.request.maxVersion, request as Request);
  }
}

export class Driver {
  readonly transcript: Transcript;
  /** The brokers that run, and are neither paused nor cut off from ZooKeeper. */
  readonly responsive: Set<number>;
  /** The id of the case's topic, once it is created. */
  topicId: string | undefined;
  private readonly links: Link[] = [];
  private readonly clients = new Map<number, Client>();

  constructor(
    readonly target: Target,
    /** For the case's topic and group: no other case uses it. */
    readonly name: string,
  ) {
    this.transcript = new Transcript(target.mode);
    this.responsive = new Set(target.brokerIds);
  }

  get kraft(): boolean {
    return this.target.mode === 'kraft';
  }

  /** A new connection, with `name` as its client id. */
  connect(brokerId: number, name = 'client'): Client {
    const link = this.target.connect(brokerId, name);
    this.links.push(link);
    return new Client(this, link, `${name}>${brokerId}`);
  }

  /** The case's usual connection to that broker. */
  on(brokerId: number): Client {
    const client = this.clients.get(brokerId) ?? this.connect(brokerId);
    this.clients.set(brokerId, client);
    return client;
  }

  disconnect(): void {
    for (const link of this.links.splice(0)) link.close();
    this.clients.clear();
  }

  note(label: string, value: unknown): void {
    this.transcript.note(label, value);
  }

  wait(ms: number): Promise<void> {
    return this.target.wait(ms);
  }

  async until(what: string, holds: () => Promise<boolean>): Promise<void> {
    const deadlineMs = this.target.nowMs + PATIENCE_MS;
    while (!(await holds())) {
      if (this.target.nowMs > deadlineMs) throw new Error(`waited in vain until ${what}`);
      await this.wait(POLL_MS);
    }
  }

  /** Starts a stopwatch. The function that it returns records that the time since lies within the bounds, or fails. */
  stopwatch(): (minMs: number, maxMs: number) => void {
    const startMs = this.target.nowMs;
    return (minMs, maxMs) => {
      const tookMs = Math.round(this.target.nowMs - startMs);
      // Kafka's timers round to whole milliseconds, and so does this.
      if (tookMs < minMs - 5 || tookMs > maxMs) throw new Error(`it took ${tookMs} ms, not ${minMs} to ${maxMs}`);
      this.note('took', `${minMs} to ${maxMs} ms`);
    };
  }

  async fault(fault: 'stop' | 'crash' | 'pause' | 'cut', brokerId: number): Promise<void> {
    this.responsive.delete(brokerId);
    this.clients.delete(brokerId);
    await this.target.fault(fault, brokerId);
  }

  /** Resolves once the broker serves, and finds itself in its metadata. */
  async recover(how: 'start' | 'resume' | 'heal', brokerId: number): Promise<void> {
    await this.target.fault(how, brokerId);
    await this.until(`broker ${brokerId} is back`, async () => {
      const probe = this.connect(brokerId).send(Api.Metadata, { topics: [] });
      await probe.settle();
      return typeof probe.outcome === 'object' && probe.outcome.brokers.some(({ nodeId }) => nodeId === brokerId);
    });
    this.responsive.add(brokerId);
  }
}
