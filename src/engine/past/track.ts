import { stateMap } from '../../model/state';

/** The moment that is being written, and roughly the memory that all writing has taken. */
export interface Pen {
  nowMs: number;
  bytes: number;
}

const ABSENT = Symbol('absent');
const LIST = Symbol('list');
const RECORD = Symbol('record');
/** A map without a prototype, as `stateMap` makes it. */
const MAP = Symbol('map');

/** Two slots of an array, which grows by half at a time. */
const CHANGE_BYTES = 24;
const TRACK_BYTES = 200;

const isPrimitive = (value: unknown): boolean => typeof value !== 'object' || value === null;

/** Roughly the memory of a value that is kept whole, apart from the slot that holds it. */
export function bytesOf(value: unknown): number {
  if (typeof value === 'string') return 16 + value.length;
  if (isPrimitive(value)) return 0;
  return Object.values(value as object).reduce((sum: number, item) => sum + 8 + bytesOf(item), 32);
}

/** The history of one value of plain data. It keeps only what changed, field by field, and gives any moment back. */
export class Track {
  /** Times and what it became then, in turns. The fields of a list or a map have tracks of their own. */
  private changes: unknown[] = [];
  private last: unknown = ABSENT;
  /** The last list or map that was written, which need not be read again. */
  private source: unknown;
  private fields: Map<string, Track> | undefined;
  private presentFields = 0;

  constructor(private readonly parent?: Track) {}

  /** The field, if it has a value now. */
  known(key: string | number): Track | undefined {
    const track = this.fields?.get(String(key));
    return track?.last === ABSENT ? undefined : track;
  }

  field(key: string | number): Track {
    const fields = (this.fields ??= new Map<string, Track>());
    let track = fields.get(String(key));
    if (!track) fields.set(String(key), (track = new Track(this)));
    return track;
  }

  /** The value must not change afterwards. */
  write(pen: Pen, value: unknown): void {
    if (isPrimitive(value)) return this.keep(pen, value);
    if (value === this.source) return;
    const isList = Array.isArray(value);
    if (isList && value.every(isPrimitive)) {
      const { last } = this;
      const same = Array.isArray(last) && last.length === value.length && value.every((item, at) => item === last[at]);
      return same ? undefined : this.keep(pen, value);
    }
    this.keep(pen, isList ? LIST : Object.getPrototypeOf(value) ? RECORD : MAP);
    this.source = value;
    if (this.merge(pen, value as object) === this.presentFields) return;
    for (const [key, track] of this.fields ?? [])
      if (!Object.prototype.propertyIsEnumerable.call(value, key)) track.remove(pen);
  }

  /** Writes some fields of a map, leaves the others as they are, and gives how many it wrote. */
  merge(pen: Pen, fields: object): number {
    let count = 0;
    for (const key in fields) {
      this.field(key).write(pen, (fields as Record<string, unknown>)[key]);
      count++;
    }
    return count;
  }

  /** Keeps the value whole, which takes less room for one that will hardly change. */
  keep(pen: Pen, value: unknown): void {
    const { changes, last, parent } = this;
    if (value === last) return;
    this.last = value;
    this.source = undefined;
    if (parent && (last === ABSENT || value === ABSENT)) parent.presentFields += value === ABSENT ? -1 : 1;
    pen.bytes += (changes.length === 0 ? TRACK_BYTES : CHANGE_BYTES) + bytesOf(value);
    if (changes.length === 0) this.changes = [pen.nowMs, value];
    else if (changes[changes.length - 2] === pen.nowMs) changes[changes.length - 1] = value;
    else changes.push(pen.nowMs, value);
  }

  remove(pen: Pen): void {
    this.keep(pen, ABSENT);
  }

  /** What it was at the end of that millisecond; undefined if it did not exist. */
  at(timeMs: number): unknown {
    const value = this.read(timeMs);
    return value === ABSENT ? undefined : value;
  }

  /** Forgets what only earlier moments need. */
  dropBefore(timeMs: number): void {
    const index = this.indexAt(timeMs);
    if (index > 0) this.changes = this.changes.slice(index);
    for (const [key, track] of this.fields ?? []) {
      track.dropBefore(timeMs);
      if (track.last === ABSENT && track.changes.length <= 2) this.fields?.delete(key);
    }
  }

  private read(timeMs: number): unknown {
    const index = this.indexAt(timeMs);
    const value = index < 0 ? ABSENT : this.changes[index + 1];
    if (value !== LIST && value !== RECORD && value !== MAP) return value;
    const entries: [string, unknown][] = [];
    for (const [key, track] of this.fields ?? []) {
      const field = track.read(timeMs);
      if (field !== ABSENT) entries.push([key, field]);
    }
    if (value === LIST) return Object.assign([], Object.fromEntries(entries));
    return value === MAP ? stateMap(entries) : Object.fromEntries(entries);
  }

  /** Of the last change up to that time; negative if there is none. */
  private indexAt(timeMs: number): number {
    let [low, high] = [0, this.changes.length / 2];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.changes[2 * middle] as number) <= timeMs) low = middle + 1;
      else high = middle;
    }
    return 2 * (low - 1);
  }
}
