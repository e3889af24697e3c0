// A model of Linux's page cache, driven by a broker's appends and fetches. It changes no answer and no timing.
import { PAGE_BYTES } from '../../model/storage';
import { getOrCreate } from '../collections';
import type { Log } from './log';
import type { Segment } from './segment';

/** More than the default memory limit, so that nothing is evicted unless a scenario asks for a small cache. */
export const DEFAULT_PAGE_CACHE_BYTES = 4 * 1024 ** 3;
/** Linux reads up to 128 KiB ahead of a reader that misses. A small cache would evict that before it is used. */
const READ_AHEAD_PAGES = 32;
export const READERS_KEPT = 100;

export interface Page {
  readonly log: Log;
  readonly segment: Segment;
  readonly index: number;
}

export interface PageCounts {
  hits: number;
  misses: number;
}

/** One fetch's bytes from one segment. */
export interface Transfer extends PageCounts {
  /** The partition's name, and the segment's base offset. */
  partition: string;
  baseOffset: number;
  position: number;
  bytes: number;
}

export interface Reader extends PageCounts {
  last: Transfer;
}

export class PageCache implements PageCounts {
  readonly capacityPages: number;
  hits = 0;
  misses = 0;
  evictions = 0;
  /** By node. */
  readonly readers = new Map<string, Reader>();
  /** Least recently used first. */
  private readonly resident = new Set<Page>();
  private newest: Page | undefined;

  constructor(capacityBytes: number) {
    this.capacityPages = Math.max(1, Math.floor(capacityBytes / PAGE_BYTES));
  }

  get residentPages(): number {
    return this.resident.size;
  }

  /** Written pages stay in the cache. */
  write(log: Log, segment: Segment, position: number, bytes: number): void {
    this.touch(log, segment, position, bytes);
  }

  read(node: string, log: Log, segment: Segment, position: number, bytes: number): void {
    const misses = this.touch(log, segment, position, bytes);
    const hits = pageOf(position + bytes - 1) - pageOf(position) + 1 - misses;
    if (misses > 0) {
      const aheadBytes = PAGE_BYTES * Math.min(READ_AHEAD_PAGES, this.capacityPages >> 3);
      this.touch(log, segment, position + bytes, Math.min(aheadBytes, segment.sizeBytes - position - bytes));
    }
    const last = { partition: log.name, baseOffset: segment.baseOffset, position, bytes, hits, misses };
    const reader = getOrCreate(this.readers, node, () => ({ hits: 0, misses: 0, last }));
    if (this.readers.size > READERS_KEPT) this.readers.delete(this.readers.keys().next().value as string);
    reader.last = last;
    for (const counts of [reader, this]) {
      counts.hits += hits;
      counts.misses += misses;
    }
  }

  /** For a file that is deleted. */
  drop(segment: Segment): void {
    for (const page of segment.pages.values()) this.resident.delete(page);
    segment.pages.clear();
    this.newest = undefined;
  }

  clear(): void {
    for (const { segment } of this.resident) segment.pages.clear();
    this.resident.clear();
    this.newest = undefined;
  }

  /** Makes the pages the most recently used, and gives how many were not in the cache. */
  private touch(log: Log, segment: Segment, position: number, bytes: number): number {
    const { resident } = this;
    let absent = 0;
    for (let index = pageOf(position); bytes > 0 && index <= pageOf(position + bytes - 1); index++) {
      let page = segment.pages.get(index);
      if (page && page === this.newest) continue;
      if (page) resident.delete(page);
      else absent++;
      if (!page) segment.pages.set(index, (page = { log, segment, index }));
      resident.add((this.newest = page));
      if (resident.size > this.capacityPages) this.evict(resident.values().next().value as Page);
    }
    return absent;
  }

  private evict(page: Page): void {
    const { log, segment, index } = page;
    if (segment === log.active && (index + 1) * PAGE_BYTES > log.dirtyFromPosition) log.writeBackNow();
    this.resident.delete(page);
    segment.pages.delete(index);
    this.evictions++;
  }
}

const pageOf = (position: number): number => Math.floor(position / PAGE_BYTES);
