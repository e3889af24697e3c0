import type { Socket } from 'node:net';
import { RefusedError, type Gateway, type Link } from '../engine/gateway';
import { MalformedError } from '../protocol';
import { FrameQueue } from './frame-queue';
import { WIRE_LIMITS } from './limits';

/** What a socket needs of its listener. */
export interface SocketOwner {
  readonly gateway: Gateway;
  readonly maxFrameBytes: number;
  /** Bytes held over all connections. */
  bufferedBytes: number;
  /** The socket has something for `ClientSocket.proceed` to do. */
  attend(socket: ClientSocket): void;
  onClosed(socket: ClientSocket): void;
  warn(message: string): void;
}

/** One client's TCP connection to one broker. */
export class ClientSocket {
  readonly link: Link;
  private readonly frames: FrameQueue;
  /** Whether the client has sent all that it will. */
  private ended = false;
  private closed = false;

  constructor(
    private readonly socket: Socket,
    private readonly brokerId: number,
    private readonly owner: SocketOwner,
  ) {
    this.frames = new FrameQueue(owner.maxFrameBytes);
    this.link = owner.gateway.accept(brokerId, {
      address: socket.remoteAddress ?? '127.0.0.1',
      write: (chunks) => this.write(chunks),
      reset: () => this.reset(),
    });
    const onEnd = (): void => {
      this.ended = true;
      owner.attend(this);
    };
    socket.on('data', (chunk: Buffer) => this.onData(chunk));
    socket.on('drain', () => owner.attend(this));
    socket.on('end', onEnd).on('close', onEnd);
    // A client may vanish at any time. 'close' follows.
    socket.on('error', () => undefined);
  }

  /** Whether it holds a request, or an end, that `proceed` has yet to deal with. */
  get pending(): boolean {
    return !this.closed && (this.ended || this.frames.hasFrame);
  }

  /** Hands the next request to the broker, if there is one and its turn has come. Says whether it did anything. */
  proceed(): boolean {
    if (!this.pending) return false;
    const { frames, link, socket } = this;
    // What was sent before a close still counts: a producer with acks=0 waits for nothing.
    if (!frames.hasFrame || (socket.destroyed && !link.ready)) {
      this.close();
      return true;
    }
    // A client that does not read its responses gets no more of them.
    if (!link.ready || socket.writableNeedDrain) return false;
    try {
      const payload = this.counted(() => frames.take());
      link.receive(payload);
    } catch (error) {
      if (!(error instanceof MalformedError || error instanceof RefusedError)) throw error;
      this.refuse(error.message);
      return true;
    }
    if (socket.isPaused() && !this.full) socket.resume();
    return true;
  }

  /** Ends the connection as a dead process's kernel does. */
  reset(): void {
    if (!this.closed && !this.socket.destroyed) this.socket.resetAndDestroy();
    this.close();
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.socket.destroy();
    this.counted(() => this.frames.clear());
    this.link.close();
    this.owner.onClosed(this);
  }

  private get full(): boolean {
    return this.frames.length >= WIRE_LIMITS.readAheadBytes && this.frames.hasFrame;
  }

  private onData(chunk: Buffer): void {
    if (this.closed) return;
    this.counted(() => this.frames.push(chunk));
    const large = this.frames.length > WIRE_LIMITS.readAheadBytes;
    if (large && this.owner.bufferedBytes > WIRE_LIMITS.bufferedBytes) {
      return this.refuse(`unfinished requests already take ${WIRE_LIMITS.bufferedBytes} bytes`);
    }
    if (this.frames.hasFrame) this.owner.attend(this);
    if (this.full) this.socket.pause();
  }

  private write(chunks: Uint8Array[]): void {
    const { socket } = this;
    if (!socket.writable) return;
    socket.cork();
    for (const chunk of chunks) socket.write(chunk);
    socket.uncork();
  }

  private refuse(reason: string): void {
    const client = this.link.node ?? 'a client';
    this.owner.warn(`Broker ${this.brokerId} closed a connection of ${client}: ${reason}.`);
    this.close();
  }

  /** Keeps the listener's total in step with a change to the queue. */
  private counted<T>(change: () => T): T {
    const before = this.frames.length;
    const result = change();
    this.owner.bufferedBytes += this.frames.length - before;
    return result;
  }
}
