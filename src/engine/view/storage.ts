import { stateMap, type PageCacheState } from '../../model/state';
import { PAGE_BYTES } from '../../model/storage';
import type { Disk } from '../log/disk';
import type { Log } from '../log/log';

function dirtyPages(log: Log): number {
  const { sizeBytes } = log.active;
  const from = log.dirtyFromPosition;
  return from < sizeBytes ? Math.ceil(sizeBytes / PAGE_BYTES) - Math.floor(from / PAGE_BYTES) : 0;
}

export function pageCacheState({ pageCache, logs }: Disk): PageCacheState {
  const { capacityPages, residentPages, hits, misses, readers } = pageCache;
  return {
    capacityPages,
    residentPages,
    dirtyPages: [...logs.values()].reduce((sum, log) => sum + dirtyPages(log), 0),
    hits,
    misses,
    readers: stateMap([...readers].map(([node, reader]) => [node, { hits: reader.hits, misses: reader.misses }])),
  };
}
