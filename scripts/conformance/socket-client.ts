import { connect, type Socket } from 'node:net';
import type { ApiDefinition } from '../../src/protocol';
import { readResponse, requestFrame } from '../../src/protocol/frames';

/** The connection was refused, or closed before the response came. */
export class ConnectionClosed extends Error {}

interface Waiter {
  onPayload(payload: Uint8Array): void;
  onClosed(error: Error): void;
}

/** One connection to a broker on loopback. It sends what it is given, with no retries and no version negotiation. */
export class SocketClient {
  private readonly socket: Socket;
  private readonly waiters: Waiter[] = [];
  private received: Buffer = Buffer.alloc(0);
  private correlationId = 0;

  constructor(
    port: number,
    private readonly clientId: string,
  ) {
    this.socket = connect({ host: '127.0.0.1', port, noDelay: true });
    this.socket.on('data', (chunk) => this.receive(chunk));
    // Every error is followed by `close`.
    this.socket.on('error', () => undefined);
    this.socket.on('close', () => {
      for (const waiter of this.waiters.splice(0)) waiter.onClosed(new ConnectionClosed(`port ${port} closed`));
    });
  }

  get open(): boolean {
    return this.socket.writable;
  }

  /** Rejects with `ConnectionClosed`. */
  request<Request, Response>(
    api: ApiDefinition<Request, Response>,
    version: number,
    request: Request,
  ): Promise<Response> {
    return new Promise((resolve, reject) => {
      if (!this.open) throw new ConnectionClosed('the connection is closed');
      const sent = this.post(api, version, request);
      const onPayload = (payload: Uint8Array): void => {
        try {
          const { correlationId, response } = readResponse(api, version, payload);
          if (correlationId !== sent) throw new Error(`request ${sent} got the response to ${correlationId}`);
          resolve(response);
        } catch (error) {
          reject(error);
        }
      };
      this.waiters.push({ onPayload, onClosed: reject });
    });
  }

  /** Sends a request and expects no response, as for a produce with acks=0. Returns its correlation id. */
  post<Request>(api: ApiDefinition<Request>, version: number, request: Request): number {
    const head = { version, correlationId: ++this.correlationId, clientId: this.clientId };
    this.socket.write(Buffer.concat(requestFrame(api, head, request)));
    return head.correlationId;
  }

  close(): void {
    this.socket.destroy();
  }

  private receive(chunk: Buffer): void {
    this.received = Buffer.concat([this.received, chunk]);
    while (this.received.length >= 4) {
      const end = 4 + this.received.readInt32BE(0);
      if (this.received.length < end) return;
      const payload = new Uint8Array(this.received.subarray(4, end));
      this.received = this.received.subarray(end);
      this.waiters.shift()?.onPayload(payload);
    }
  }
}
