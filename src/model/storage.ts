// What views and steps know of logs on disk.
import { formatClock } from './duration';

export const PAGE_BYTES = 4096;
/** A node of Linux's radix tree takes six bits of a page's index. */
export const RADIX_SLOTS = 64;

const UNIT_BYTES = { B: 1, KiB: 1024, MiB: 1024 ** 2, GiB: 1024 ** 3 };

/** Such as `500B`, `64KiB` or `1GiB`. */
export type Size = `${number}${keyof typeof UNIT_BYTES}`;

const SIZE_PATTERN = /^(\d+)(B|KiB|MiB|GiB)$/;

export const isSize = (text: string): text is Size => SIZE_PATTERN.test(text);

export function sizeBytes(size: Size): number {
  const [, amount, unit] = SIZE_PATTERN.exec(size) ?? [];
  return Number(amount) * UNIT_BYTES[unit as keyof typeof UNIT_BYTES];
}

/** A segment's files are named by its base offset, in 20 digits. */
export const segmentFileName = (baseOffset: number, suffix = '.log'): string =>
  String(baseOffset).padStart(20, '0') + suffix;

/** The way to a record through a log's segments and indexes, step by step. */
export interface Lookup {
  /** The base offset of the segment that was chosen; null if there is none that can hold the target. */
  segment: number | null;
  /** For a lookup by time: the greatest time entry at or below the target. Null means the segment's start. */
  timeEntry: { timestamp: number; offset: number } | null;
  /** The greatest offset entry at or below the offset looked for. Null means position 0. */
  indexEntry: { offset: number; position: number } | null;
  /** The batches whose headers were read from there on, the last of them the one wanted. A long scan keeps its ends. */
  scanned: { baseOffset: number; lastOffset: number; position: number; maxTimestamp: number }[];
  scannedCount: number;
  /** The first record at or after the target. */
  found: { offset: number; timestamp: number; leaderEpoch: number } | null;
}

/** A binary search for the greatest entry at or below `sought`. Offsets are relative to the segment's base. */
export interface IndexSearch {
  sought: number;
  size: number;
  /** All of a small index; of a large one, its ends and the entries that were probed. */
  entries: { slot: number; key: number; value: number }[];
  /** With the slots that can still be the answer after each. */
  probes: { slot: number; low: number; high: number }[];
  slot: number | null;
}

/** What a view needs to show a lookup again, after the segment has changed or gone. */
export interface LookupTrace {
  timeSearch: IndexSearch | null;
  offsetSearch: IndexSearch;
  segmentEndOffset: number;
}

/** For people, and exact up to a megabyte, as settings are given in bytes: `10,000 B`, `4 KiB`, `1.5 MiB`. */
export function formatBytes(bytes: number): string {
  if (bytes < 1e6 && bytes % UNIT_BYTES.KiB !== 0) return `${bytes.toLocaleString('en-US')}\u00a0B`;
  const [unit, size] = Object.entries(UNIT_BYTES).findLast(([, least]) => bytes >= least) ?? ['B', 1];
  return `${Number((bytes / size).toFixed(1))}\u00a0${unit}`;
}

/** A record's timestamp on the cluster's clock; as it is stored, if it lies before the cluster began. */
export function formatTimestamp(timestamp: number, epochMs: number): string {
  if (timestamp >= epochMs) return formatClock(timestamp - epochMs, 3);
  return timestamp < 0 ? 'none' : String(timestamp);
}
