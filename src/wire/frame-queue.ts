import { RefusedError } from '../engine/gateway';

const SIZE_BYTES = 4;
const TLS_HANDSHAKE = 0x16;

/** Cuts a connection's bytes into frames. It holds memory for what has arrived, never for what a size promises. */
export class FrameQueue {
  /** How many bytes it holds. */
  length = 0;
  private chunks: Buffer[] = [];
  /**
   * Where a frame of several chunks is put together. A new buffer for each would have the garbage collector take
   * much of a bulk producer's time; held weakly, it costs an idle connection nothing.
   */
  private workspace: WeakRef<Buffer> | undefined;

  constructor(private readonly maxFrameBytes: number) {}

  push(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.length += chunk.length;
  }

  /** Whether `take` has a frame to give, or a size to refuse. */
  get hasFrame(): boolean {
    if (this.length < SIZE_BYTES) return false;
    const size = this.nextSize();
    return size > this.maxFrameBytes || this.length >= SIZE_BYTES + size;
  }

  /** The next frame, without its size. Ask `hasFrame` first. The next `take` may overwrite its bytes. */
  take(): Uint8Array {
    const size = this.nextSize();
    if (size < 0 || size > this.maxFrameBytes) {
      const hint = size >> 24 === TLS_HANDSHAKE ? ' (it looks like TLS, and the lab speaks plaintext only)' : '';
      throw new RefusedError(
        `a request declares ${size} bytes, and socket.request.max.bytes is ${this.maxFrameBytes}${hint}`,
      );
    }
    const parts = this.remove(SIZE_BYTES + size);
    const { buffer, byteOffset } = parts.length === 1 ? (parts[0] as Buffer) : this.join(parts, SIZE_BYTES + size);
    // A plain array: a Buffer's `slice` does not copy, and a second array type would slow the codec down.
    return new Uint8Array(buffer, byteOffset + SIZE_BYTES, size);
  }

  clear(): void {
    this.chunks = [];
    this.length = 0;
  }

  private nextSize(): number {
    const first = this.chunks[0] as Buffer;
    const start = first.length >= SIZE_BYTES ? first : Buffer.concat(this.chunks.slice(0, SIZE_BYTES), SIZE_BYTES);
    return start.readInt32BE(0);
  }

  /** Takes that many bytes off the front. */
  private remove(wanted: number): Buffer[] {
    let count = 0;
    let surplus = -wanted;
    while (surplus < 0) surplus += (this.chunks[count++] as Buffer).length;
    const parts = this.chunks.splice(0, count);
    if (surplus > 0) {
      const last = parts.pop() as Buffer;
      parts.push(last.subarray(0, -surplus));
      this.chunks.unshift(last.subarray(-surplus));
    }
    this.length -= wanted;
    return parts;
  }

  private join(parts: readonly Buffer[], length: number): Buffer {
    let whole = this.workspace?.deref();
    if (!whole || whole.length < length) this.workspace = new WeakRef((whole = Buffer.allocUnsafeSlow(length)));
    let at = 0;
    for (const part of parts) {
      whole.set(part, at);
      at += part.length;
    }
    return whole;
  }
}
