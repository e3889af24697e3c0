// Every batch that was ever committed, as its leader wrote it: what the logs would hold without retention and compaction.
import type { Partition } from '../../../src/engine/broker/partition';
import { getOrCreate } from '../../../src/engine/collections';
import type { Log } from '../../../src/engine/log/log';
import { Batch, fromUtf8, readRecords, type StoredRecord } from '../../../src/protocol';

export const recordsIn = (batch: Uint8Array): StoredRecord[] => readRecords(batch, (_, data) => data);

export const valuesIn = (batches: readonly Uint8Array[]): string[] =>
  batches.flatMap((batch) =>
    Batch.isControl(batch) ? [] : recordsIn(batch).flatMap(({ value }) => (value ? fromUtf8(value) : [])),
  );

export const isCompacted = (log: Log): boolean => log.settings['cleanup.policy'].includes('compact');

/** Whether it keeps all that it is given, for as long as a run lasts. */
export const isPlain = (log: Log): boolean =>
  !isCompacted(log) && log.settings['retention.bytes'] < 0 && log.settings['retention.ms'] > 86_400_000;

/** One partition's committed batches. */
export class Scroll {
  readonly batches = new Map<number, Uint8Array>();
  /** By the base offset of each transactional batch whose transaction has ended. */
  readonly outcomes = new Map<number, { commit: boolean; markerOffset: number }>();
  endOffset = 0;
  private readonly open = new Map<number, number[]>();

  constructor(
    readonly topic: string,
    readonly index: number,
  ) {}

  add(batch: Uint8Array): void {
    const offset = Batch.baseOffset(batch);
    if (offset < this.endOffset) return;
    this.batches.set(offset, batch);
    this.endOffset = Batch.lastOffset(batch) + 1;
    if (!Batch.isTransactional(batch)) return;
    const open = getOrCreate(this.open, Batch.producerId(batch), () => []);
    if (!Batch.isControl(batch)) return void open.push(offset);
    const outcome = { commit: recordsIn(batch)[0]?.key?.[3] === 1, markerOffset: offset };
    for (const each of open.splice(0)) this.outcomes.set(each, outcome);
  }

  /** The batches that `read_committed` may return. */
  get visible(): Uint8Array[] {
    return [...this.batches].flatMap(([offset, batch]) =>
      !Batch.isTransactional(batch) || this.outcomes.get(offset)?.commit ? [batch] : [],
    );
  }
}

/** It holds only in a durable run. */
export class Chronicle {
  private readonly scrolls = new Map<string, Scroll>();
  /** What each replica has above its high watermark. */
  private readonly tails = new WeakMap<Log, { batches: Uint8Array[]; endOffset: number; scroll: Scroll }>();

  onReplica(partition: Partition): void {
    const { log, topic, index } = partition;
    let tail = this.tails.get(log);
    if (!tail) {
      const scroll = getOrCreate(this.scrolls, `${log.topicId} ${index}`, () => new Scroll(topic, index));
      this.tails.set(log, (tail = { batches: [], endOffset: 0, scroll }));
      // A broker that thaws may append a batch and clean it away within one millisecond.
      const retire = log.retire.bind(log);
      log.retire = (...segments) => {
        this.onReplica(partition);
        retire(...segments);
      };
    }
    if (log.endOffset < tail.endOffset)
      tail.batches = tail.batches.filter((batch) => Batch.lastOffset(batch) < log.endOffset);
    else if (log.endOffset > tail.endOffset) tail.batches.push(...log.batchesFrom(tail.endOffset));
    tail.endOffset = log.endOffset;
    while (tail.batches[0] && Batch.lastOffset(tail.batches[0]) < log.highWatermark)
      tail.scroll.add(tail.batches.shift()!);
  }

  of(log: Log): Scroll | undefined {
    return this.tails.get(log)?.scroll;
  }

  byId(topicId: string, index: number): Scroll | undefined {
    return this.scrolls.get(`${topicId} ${index}`);
  }

  /** No run uses a topic's name twice. */
  ofTopic(topic: string): Scroll[] {
    return [...this.scrolls.values()].filter((scroll) => scroll.topic === topic);
  }

  at(topic: string, index: number): Scroll | undefined {
    return this.ofTopic(topic).find((scroll) => scroll.index === index);
  }
}
