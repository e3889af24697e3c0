import assert from 'node:assert/strict';
import type { Cluster } from '../../../src/engine/cluster';
import type { Log } from '../../../src/engine/log/log';
import type { Segment } from '../../../src/engine/log/segment';
import { pageCacheState } from '../../../src/engine/view/storage';
import { brokerIdOf } from '../../../src/model/names';
import { Batch } from '../../../src/protocol';
import type { Checker, Terms } from './checker';
import { isCompacted, isPlain, recordsIn, type Scroll } from './chronicle';
import { stemsFrom } from './logs';

/** The logs of the partitions' present replicas. A broker that was down when a replica moved away keeps a stray one. */
function replicaLogs({ nodes }: Cluster): Log[] {
  return nodes.topics.flatMap((topic) =>
    nodes
      .replicasOf(topic)
      .flatMap((ids, index) => ids.flatMap((id) => nodes.disks.get(id)!.logs.get(`${topic}-${index}`) ?? [])),
  );
}

/** The offset of each key's latest committed record, unless that is a tombstone. */
function survivorsOf(scroll: Scroll): number[] {
  const latest = new Map<string, number | undefined>();
  for (const { key, value, offset } of scroll.visible.flatMap(recordsIn))
    latest.set(String(key), value ? offset : undefined);
  return [...latest.values()].filter((offset) => offset !== undefined);
}

/** A compacted log holds nothing that was not written there, and the latest value of each key at its offset. */
export function compactionKeepsTheLatest({ cluster, durable, chronicle }: Terms): Checker {
  if (!durable) return {};
  return {
    atEnd() {
      const survivors = new Map<Scroll, number[]>();
      for (const log of replicaLogs(cluster).filter((each) => isCompacted(each) && each.segments.length > 1)) {
        const scroll = chronicle.of(log)!;
        for (const batch of log.batchesFrom(0).filter((each) => Batch.lastOffset(each) < log.highWatermark)) {
          assert.ok(
            stemsFrom(log, batch, scroll.batches.get(Batch.baseOffset(batch))),
            `compaction changed a record of ${log.name}`,
          );
        }
        if (!survivors.has(scroll)) survivors.set(scroll, survivorsOf(scroll));
        for (const offset of survivors.get(scroll)!.filter((each) => each < log.endOffset)) {
          const found = log
            .read(offset, Infinity, 0, true)
            .flatMap(recordsIn)
            .some((record) => record.offset === offset);
          assert.ok(
            found && offset >= log.startOffset,
            `compaction took the latest value at offset ${offset} of ${log.name}`,
          );
        }
      }
    },
  };
}

/** Retention takes the oldest segments, whole, committed, and only those that are due. In the end it has taken them all. */
export function retentionTakesWholeOldSegments({ cluster }: Terms): Checker {
  const { sim } = cluster;
  const seen = new WeakMap<Log, readonly Segment[]>();
  const isDue = ({ settings }: Log, segments: readonly Segment[], at: number, timestampMs: number): boolean => {
    const bytesAfter = segments.slice(at + 1).reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
    const newest = Math.max(...segments[at]!.batches.map(Batch.maxTimestamp));
    return (
      timestampMs - newest > settings['retention.ms'] ||
      (settings['retention.bytes'] >= 0 && bytesAfter >= settings['retention.bytes'])
    );
  };
  /** By partition, the greatest offset that some replica has had reason to delete up to. Followers take that over. */
  const dueUpTo = new Map<string, number>();
  return {
    onReplica({ log, name }) {
      const before = seen.get(log) ?? log.segments;
      seen.set(log, log.segments);
      if (before === log.segments || isCompacted(log)) return;
      const all = [...before, ...log.segments.filter((segment) => !before.includes(segment))];
      for (const [at, { removedAtMs, endOffset, baseOffset }] of before.entries()) {
        if (removedAtMs === Infinity) continue;
        assert.ok(at === 0 || before[at - 1]!.removedAtMs < Infinity, `retention left a hole in ${name}`);
        assert.ok(endOffset <= log.highWatermark, `retention took uncommitted records of ${name}`);
        if (isDue(log, all, at, sim.timestampMs)) dueUpTo.set(name, Math.max(dueUpTo.get(name) ?? 0, endOffset));
        assert.ok(endOffset <= (dueUpTo.get(name) ?? 0), `retention took segment ${baseOffset} of ${name} too soon`);
      }
      assert.ok(
        log.startOffset <= (dueUpTo.get(name) ?? 0),
        `the start of ${name} has passed records that are not due`,
      );
    },
    atEnd() {
      for (const log of replicaLogs(cluster).filter((each) => !isCompacted(each) && !isPlain(each))) {
        const overdue = log.segments[0]!.sizeBytes > 0 && isDue(log, log.segments, 0, sim.timestampMs - 30_000);
        assert.ok(!overdue, `retention has stopped in ${log.name}`);
      }
    },
  };
}

/** The model counts each page once, stays within its size, and `sync` leaves no page dirty. */
export function pageCacheStaysWithinItsSize({ cluster: { nodes } }: Terms): Checker {
  return {
    onStep(step) {
      for (const [id, disk] of nodes.disks) {
        const { residentPages, capacityPages, dirtyPages } = pageCacheState(disk);
        const pages = [...disk.logs.values()]
          .flatMap(({ segments }) => segments)
          .reduce((sum, each) => sum + each.pages.size, 0);
        assert.equal(residentPages, pages, `broker ${id} caches pages of no file`);
        assert.ok(residentPages <= capacityPages, `the page cache of broker ${id} is over its size`);
        assert.ok(dirtyPages <= residentPages, `broker ${id} has dirty pages outside its cache`);
        const synced = 'sync' in step && typeof step.sync === 'string' && brokerIdOf(step.sync) === id;
        assert.ok(!synced || dirtyPages === 0, `sync left dirty pages on broker ${id}`);
      }
    },
  };
}
