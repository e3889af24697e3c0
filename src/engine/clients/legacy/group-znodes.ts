import type { Flow } from '../../sim/flow';
import type { ZooKeeperClient } from '../../zookeeper/client';
import { assignmentOf, topicPath, type TopicZnode } from '../../zookeeper/paths';
import { range } from '../assignors/range';
import type { ConsumerContext } from '../consumer/context';
import type { TopicPartition } from '../topic-partition';

type Registration = { version: 1; subscription: Record<string, number>; pattern: 'static'; timestamp: string };

/** Each member has one thread for each of its topics, and that is number 0. */
const threadOf = (consumerId: string): string => `${consumerId}-0`;

/** One member's reads and writes under `/consumers/[group]`. Nothing there checks who writes. */
export class GroupZnodes {
  readonly idsPath: string;
  private readonly consumerId: string;

  constructor(
    private readonly context: ConsumerContext,
    private readonly zooKeeper: ZooKeeperClient,
  ) {
    const { group, process, sim } = context;
    this.idsPath = `/consumers/${group}/ids`;
    // The client's name stands in for that of its host.
    this.consumerId = `${group}_${process.name}-${sim.timestampMs}-${process.random.javaUuid().slice(0, 8)}`;
  }

  *register(): Flow {
    const { topics, sim } = this.context;
    const subscription = Object.fromEntries(topics.map((topic) => [topic, 1]));
    const data: Registration = { version: 1, subscription, pattern: 'static', timestamp: String(sim.timestampMs) };
    const path = `${this.idsPath}/${this.consumerId}`;
    yield* this.zooKeeper.one({ op: 'create', path, data, mode: 'ephemeral', parents: true });
  }

  /** Its own share, by the members and partitions that it finds now. Undefined if a member goes while it reads. */
  *share(): Flow<TopicPartition[] | undefined> {
    const { zooKeeper, idsPath, consumerId } = this;
    const { topics } = this.context;
    const { children: ids = [] } = yield* zooKeeper.one({ op: 'getChildren', path: idsPath });
    const paths = [...ids.map((id) => `${idsPath}/${id}`), ...topics.map(topicPath)];
    const found = (yield* zooKeeper.run(paths.map((path) => ({ op: 'getData', path })))).map(({ data }) => data);
    const registrations = found.splice(0, ids.length) as (Registration | undefined)[];
    if (!ids.includes(consumerId) || registrations.includes(undefined)) return undefined;
    const members = ids.map((id, index) => ({
      memberId: threadOf(id),
      topics: Object.keys(registrations[index]?.subscription ?? {}),
      instanceId: null,
      userData: null,
      owned: [],
      generation: -1,
    }));
    const counts = topics.map((topic, index): [string, number] => {
      const znode = found[index] as TopicZnode | undefined;
      return [topic, znode ? assignmentOf(znode).length : 0];
    });
    return range.assign(new Map(counts), members).get(threadOf(consumerId));
  }

  /** −1 where there is none. */
  *readOffsets(partitions: readonly TopicPartition[]): Flow<number[]> {
    const results = yield* this.zooKeeper.run(
      partitions.map((each) => ({ op: 'getData', path: this.path('offsets', each) })),
    );
    return results.map(({ data }) => (typeof data === 'number' ? data : -1));
  }

  *writeOffsets(offsets: readonly (TopicPartition & { offset: number })[]): Flow {
    const writes = offsets.map((each) => ({ path: this.path('offsets', each), data: each.offset }));
    const results = yield* this.zooKeeper.run(writes.map((write) => ({ op: 'setData', ...write })));
    const missing = writes.filter((_, index) => results[index]?.code === 'NO_NODE');
    yield* this.zooKeeper.run(missing.map((write) => ({ op: 'create', ...write, parents: true })));
  }

  /** Creates the owner znodes. Gives the partitions that it did not get, each with the client that has it, if one still does. */
  *claim(partitions: readonly TopicPartition[]): Flow<Map<TopicPartition, string | undefined>> {
    const { zooKeeper } = this;
    const data = threadOf(this.consumerId);
    const results = yield* zooKeeper.run(
      partitions.map((each) => ({
        op: 'create',
        path: this.path('owners', each),
        data,
        mode: 'ephemeral',
        parents: true,
      })),
    );
    const taken = partitions.filter((_, index) => results[index]?.code !== 'OK');
    const owners = yield* zooKeeper.run(taken.map((each) => ({ op: 'getData', path: this.path('owners', each) })));
    const conflicts = new Map<TopicPartition, string | undefined>();
    for (const [index, partition] of taken.entries()) {
      const owner = owners[index]?.data as string | undefined;
      // It may be its own, from an attempt whose answer was lost.
      if (owner !== data)
        conflicts.set(partition, owner?.slice(this.context.group.length + 1).replace(/(-\w+){3}$/, ''));
    }
    return conflicts;
  }

  *release(partitions: readonly TopicPartition[]): Flow {
    yield* this.zooKeeper.run(partitions.map((each) => ({ op: 'delete', path: this.path('owners', each) })));
  }

  private path(kind: 'owners' | 'offsets', { topic, partition }: TopicPartition): string {
    return `/consumers/${this.context.group}/${kind}/${topic}/${partition}`;
  }
}
