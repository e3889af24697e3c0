import { RefusedError } from '../engine/gateway';

const SIZE_BYTES = 4;

/** Cuts a connection's bytes into frames. It holds memory for what has arrived, never for what a size promises. */
export class FrameQueue {
  /** How many bytes it holds. */
  length = 0;
  private chunks: Buffer[] = [];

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

  /** The next frame, without its size. Ask `hasFrame` first. */
  take(): Uint8Array {
    const size = this.nextSize();
    if (size < 0 || size > this.maxFrameBytes) {
      const hint = this.chunks[0]?.[0] === 0x16 ? ' (it looks like TLS, and the lab speaks plaintext only)' : '';
      throw new RefusedError(
        `a request declares ${size} bytes, and socket.request.max.bytes is ${this.maxFrameBytes}${hint}`,
      );
    }
    const end = SIZE_BYTES + size;
    const first = this.joinFirst(end);
    if (first.length === end) this.chunks.shift();
    else this.chunks[0] = first.subarray(end);
    this.length -= end;
    // A plain array: a Buffer's `slice` does not copy, and a second array type would slow the codec down.
    return new Uint8Array(first.buffer, first.byteOffset + SIZE_BYTES, size);
  }

  clear(): void {
    this.chunks = [];
    this.length = 0;
  }

  private nextSize(): number {
    return this.joinFirst(SIZE_BYTES).readInt32BE(0);
  }

  /** Makes the first chunk at least that long. */
  private joinFirst(wanted: number): Buffer {
    let count = 0;
    let length = 0;
    while (length < wanted) length += (this.chunks[count++] as Buffer).length;
    if (count > 1) this.chunks.unshift(Buffer.concat(this.chunks.splice(0, count), length));
    return this.chunks[0] as Buffer;
  }
}
