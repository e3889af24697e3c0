import { Api, ErrorCode, type ApiDefinition, type ApiVersionsRequest } from '../../../protocol';
import type { CallOptions } from '../../sim/call';
import type { Connection } from '../../sim/connection';
import type { Process } from '../../sim/process';
import type { Timer } from '../../sim/timer';
import type { Backoff } from './backoff';

/** Gets the response, or else the code of NETWORK_EXCEPTION or REQUEST_TIMED_OUT. */
export type OnAnswer<Response> = (answer: Response | number) => void;

/** What all links of one client share. */
export interface LinkOwner {
  readonly process: Process;
  readonly clientId: string;
  readonly software: ApiVersionsRequest;
  /** With `request.timeout.ms`. */
  readonly callOptions: CallOptions;
  readonly reconnectBackoff: Backoff;
  readonly setupTimeout: Backoff;
  /** A link became ready, lost its connection, or may connect again. */
  onLinkChanged(lost: boolean): void;
}

/** A client's connection to one broker, through all its reconnections. */
export class Link {
  state: 'disconnected' | 'connecting' | 'ready' = 'disconnected';
  lastAttemptMs = -1;
  /** The event behind the last loss of its connection, until it has a new one. */
  lossCause: number | null = null;
  /** Hears of the handshake's end (NONE) and of a lost connection, before any open request does. */
  watcher: ((errorCode: number) => void) | undefined;
  private connection: Connection | undefined;
  private failures = 0;
  private failedSetups = 0;
  /** The requests that wait for the handshake. */
  private unsent: (() => void)[] = [];
  /** Of sent and unsent requests, oldest first. */
  private awaited: OnAnswer<never>[] = [];
  private readonly setupTimer: Timer;
  private readonly backoffTimer: Timer;

  constructor(
    private readonly owner: LinkOwner,
    readonly host: string,
  ) {
    const { process } = owner;
    this.backoffTimer = process.timer(() => owner.onLinkChanged(false));
    this.setupTimer = process.timer(() => {
      // A frozen broker's kernel still accepts the connection; then it is the handshake that times out.
      if (this.connection?.established) return;
      process.sim.cause = process.sim.network.silencedBy(host, process.name);
      this.lose(ErrorCode.REQUEST_TIMED_OUT);
    });
  }

  /** Whether its connection failed too recently to try again. */
  get backingOff(): boolean {
    return this.backoffTimer.running;
  }

  get inFlight(): number {
    return this.awaited.length;
  }

  connect(): void {
    if (this.state !== 'disconnected' || this.backingOff) return;
    const { process, clientId, software, callOptions, setupTimeout } = this.owner;
    this.state = 'connecting';
    this.lastAttemptMs = process.sim.nowMs;
    this.setupTimer.set(setupTimeout(this.failedSetups));
    this.connection = process.sim.network.connect(process, this.host, {
      clientId,
      onClosed: (reason) => this.lose(reason === 'timeout' ? ErrorCode.REQUEST_TIMED_OUT : ErrorCode.NETWORK_EXCEPTION),
    });
    // The name came with version 3.
    const options = software.clientSoftwareName === '' ? { ...callOptions, version: 2 } : callOptions;
    this.connection.send(Api.ApiVersions, software, options, () => this.onReady());
  }

  /** Connects first if it must. `onAnswer` is never called before this returns. */
  send<Request, Response>(
    api: ApiDefinition<Request, Response>,
    request: Request,
    onAnswer: OnAnswer<Response>,
    options = this.owner.callOptions,
  ): void {
    if (this.backingOff) return void this.owner.process.after(0, () => onAnswer(ErrorCode.NETWORK_EXCEPTION));
    this.awaited.push(onAnswer);
    if (this.state === 'ready') return this.connection?.send(api, request, options, this.onResponse);
    this.unsent.push(() => this.connection?.send(api, request, options, this.onResponse));
    this.connect();
  }

  /** Sends a request that nobody answers. The link must be ready. */
  tell<Request, Response>(api: ApiDefinition<Request, Response>, request: Request): void {
    this.connection?.send(api, request, { expectsResponse: false }, this.onResponse);
  }

  stopRenewing(): void {
    this.connection?.stopRenewing();
  }

  /** Ends the connection from this side. Open requests fail. */
  disconnect(errorCode: number = ErrorCode.NETWORK_EXCEPTION): void {
    const { connection, awaited, owner } = this;
    if (!connection) return;
    connection.close();
    this.failedSetups = connection.established ? 0 : this.failedSetups + 1;
    this.connection = undefined;
    this.state = 'disconnected';
    this.lastAttemptMs = owner.process.sim.nowMs;
    this.unsent = [];
    this.awaited = [];
    this.setupTimer.cancel();
    this.backoffTimer.set(owner.reconnectBackoff(this.failures++));
    this.watcher?.(errorCode);
    for (const onAnswer of awaited) onAnswer(errorCode);
  }

  /** The connection broke, which may mean that the cluster has changed. */
  lose(errorCode: number): void {
    this.lossCause = this.owner.process.sim.cause ?? this.lossCause;
    this.disconnect(errorCode);
    this.owner.onLinkChanged(true);
  }

  private readonly onResponse = (response: unknown): void => this.awaited.shift()?.(response as never);

  private onReady(): void {
    this.state = 'ready';
    this.failures = 0;
    this.lossCause = null;
    this.setupTimer.cancel();
    this.watcher?.(ErrorCode.NONE);
    for (const send of this.unsent.splice(0)) send();
    this.owner.onLinkChanged(false);
  }
}
