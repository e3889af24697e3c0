import { OFFSETS_TOPIC, parsePartitionName, TRANSACTIONS_TOPIC } from '../../model/names';
import type { ClusterState } from '../../model/state';
import type { Log } from '../log/log';
import { READERS_KEPT, type PageCache } from '../log/page-cache';
import type { Nodes } from '../nodes';
import type { Marks } from '../sim/marks';
import { logFigures } from '../view/state';
import { dirtyPages, readerCounts } from '../view/storage';
import { Track, type Pen } from './track';

/** Where one replica's log shows in the state. It holds until the metadata changes. */
interface Place {
  topic: string;
  partition: number;
  broker: number;
  /** The partition, if the state has its offsets from this log. */
  leading: Track | undefined;
  endOffset: Track | undefined;
  pageCache: PageCache;
  cache: Track;
  dirty: Track;
}

/** By broker and log. The flusher has no timer, so pages count as dirty until a time. */
type Dirty = Record<number, Record<string, { pages: number; untilMs: number }>>;

/** Writes what appends, fetches and retention change. These come with every record, so it touches little else. */
export class LogRecorder {
  readonly dirty = new Track();
  /** The partitions of the internal topics whose leading log changed in this millisecond. */
  readonly offsetsPartitions = new Set<number>();
  transactionsChanged = false;
  private readonly places = new Map<Log, Place>();

  constructor(
    private readonly nodes: Nodes,
    private readonly state: Track,
  ) {}

  /** After the whole state has been written. */
  writeAll(pen: Pen): void {
    this.places.clear();
    const ofDisk = (logs: Map<string, Log>): object =>
      Object.fromEntries([...logs].map(([name, log]) => [name, dirtOf(log)]));
    this.dirty.write(pen, Object.fromEntries([...this.nodes.disks].map(([id, { logs }]) => [id, ofDisk(logs)])));
  }

  /** False if a log has been deleted, which takes the whole state to be written. */
  writeMarked(pen: Pen, { logs, reads }: Marks): boolean {
    for (const log of logs) {
      const place = this.placeOf(log);
      if (!place) return false;
      place.endOffset?.write(pen, log.endOffset);
      place.dirty.write(pen, dirtOf(log));
      place.cache.field('residentPages').write(pen, place.pageCache.residentPages);
      if (!place.leading) continue;
      place.leading.merge(pen, logFigures(log));
      if (place.topic === OFFSETS_TOPIC) this.offsetsPartitions.add(place.partition);
      if (place.topic === TRANSACTIONS_TOPIC) this.transactionsChanged = true;
    }
    for (const { log, node } of reads) {
      const place = this.placeOf(log);
      if (!place) return false;
      const { pageCache, cache } = place;
      const { residentPages, hits, misses, readers } = pageCache;
      cache.merge(pen, { residentPages, hits, misses });
      const reader = readers.get(node);
      const tracks = cache.field('readers');
      if (!reader || (readers.size >= READERS_KEPT && !tracks.field(node).present))
        tracks.write(pen, readerCounts(pageCache));
      else tracks.field(node).write(pen, { hits: reader.hits, misses: reader.misses });
    }
    return true;
  }

  /** Fills in what the tracks of the state leave out. */
  complete({ timeMs, brokers }: ClusterState): void {
    const dirty = this.dirty.at(timeMs) as Dirty;
    for (const [id, { pageCache }] of Object.entries(brokers)) {
      const logs = Object.values(dirty[Number(id)] ?? {});
      pageCache.dirtyPages = logs.reduce((sum, { pages, untilMs }) => sum + (timeMs < untilMs ? pages : 0), 0);
    }
  }

  clear(): void {
    if (this.offsetsPartitions.size > 0) this.offsetsPartitions.clear();
    this.transactionsChanged = false;
  }

  dropBefore(timeMs: number): void {
    this.dirty.dropBefore(timeMs);
    this.places.clear();
  }

  private placeOf(log: Log): Place | undefined {
    const { nodes, state, places } = this;
    const known = places.get(log);
    if (known) return nodes.disks.get(known.broker)?.logs.get(log.name) === log ? known : undefined;
    const [broker, disk] = [...nodes.disks].find(([, { logs }]) => logs.get(log.name) === log) ?? [];
    const { topic = '', partition = 0 } = parsePartitionName(log.name) ?? {};
    if (broker === undefined || !disk) return undefined;
    const replicas = nodes.replicasOf(topic)[partition];
    const track = replicas && state.field('topics').field(topic).field('partitions').field(partition);
    const place = {
      topic,
      partition,
      broker,
      leading: nodes.leadingLog(topic, partition) === log ? track : undefined,
      endOffset: replicas?.includes(broker) ? track?.field('replicaEndOffsets').field(broker) : undefined,
      pageCache: disk.pageCache,
      cache: state.field('brokers').field(broker).field('pageCache'),
      dirty: this.dirty.field(broker).field(log.name),
    };
    places.set(log, place);
    return place;
  }
}

const dirtOf = (log: Log): Dirty[number][string] => ({ pages: dirtyPages(log), untilMs: log.writeBack.flusherDueMs });
