import { allocate, concat, setInt16, setInt32, setInt64 } from './bytes';

/** From this size on, handing bytes to the socket as they are beats copying them. */
const SHARE_FROM_BYTES = 2048;

/** Writes Kafka's primitive types into a list of chunks. */
export class Writer {
  private readonly finished: Uint8Array[] = [];
  private buffer: Uint8Array;
  private position = 0;

  constructor(capacity = 128) {
    this.buffer = allocate(capacity);
  }

  /** Makes room for `length` bytes and returns where they start in `this.buffer`, which it may replace. */
  private claim(length: number): number {
    if (this.position + length > this.buffer.length) {
      const larger = allocate(Math.max(128, 2 * (this.position + length)));
      larger.set(this.buffer.subarray(0, this.position));
      this.buffer = larger;
    }
    this.position += length;
    return this.position - length;
  }

  int8(value: number): void {
    const at = this.claim(1);
    this.buffer[at] = value;
  }

  int16(value: number): void {
    const at = this.claim(2);
    setInt16(this.buffer, at, value);
  }

  int32(value: number): void {
    const at = this.claim(4);
    setInt32(this.buffer, at, value);
  }

  int64(value: number): void {
    const at = this.claim(8);
    setInt64(this.buffer, at, value);
  }

  unsignedVarint(value: number): void {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.int8((rest % 128) | 0x80);
    this.int8(rest);
  }

  /** Zigzag, for both of Kafka's signed variable-length types. */
  varint(value: number): void {
    this.unsignedVarint(zigzag(value));
  }

  /** Large arrays are referred to, not copied: they must not change until the chunks are used. */
  bytes(value: Uint8Array): void {
    if (value.length < SHARE_FROM_BYTES) {
      const at = this.claim(value.length);
      this.buffer.set(value, at);
      return;
    }
    if (this.position > 0) this.finished.push(this.buffer.subarray(0, this.position));
    this.finished.push(value);
    this.buffer = this.buffer.subarray(this.position);
    this.position = 0;
  }

  chunks(): Uint8Array[] {
    return [...this.finished, this.written()];
  }

  toBytes(): Uint8Array {
    return this.finished.length === 0 ? this.written() : concat(this.chunks());
  }

  private written(): Uint8Array {
    return this.position === this.buffer.length ? this.buffer : this.buffer.subarray(0, this.position);
  }
}

const zigzag = (value: number): number => (value < 0 ? -2 * value - 1 : 2 * value);

export function varintSize(value: number): number {
  let size = 1;
  for (let rest = zigzag(value); rest >= 128; rest = Math.floor(rest / 128)) size++;
  return size;
}
