import { bytesOf, Track, type Pen } from './track';

type Value = string | null;

/** The history of a consumer's `received`. That list slides, so each value is kept once, and a moment is a range. */
export class Received {
  /** How many values its application had processed when it was last written. */
  count = 0;
  private values: Value[] = [];
  /** The position of `values[0]` among all that were ever written. */
  private first = 0;
  private readonly ends = new Track();
  private readonly lengths = new Track();

  /** `length` is that of the whole list, which now ends with the `added` values. */
  write(pen: Pen, added: readonly Value[], length: number): void {
    for (const value of added) this.values.push(value);
    pen.bytes += bytesOf(added);
    this.ends.write(pen, this.first + this.values.length);
    this.lengths.write(pen, length);
  }

  at(timeMs: number): Value[] {
    return this.values.slice(...this.rangeAt(timeMs));
  }

  dropBefore(timeMs: number): void {
    const [start] = this.rangeAt(timeMs);
    this.values = this.values.slice(start);
    this.first += start;
    this.ends.dropBefore(timeMs);
    this.lengths.dropBefore(timeMs);
  }

  private rangeAt(timeMs: number): [start: number, end: number] {
    const end = ((this.ends.at(timeMs) as number | undefined) ?? this.first) - this.first;
    return [end - ((this.lengths.at(timeMs) as number | undefined) ?? 0), end];
  }
}
