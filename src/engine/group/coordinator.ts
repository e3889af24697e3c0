import { offsetsPartitionFor } from '../../model/group-hash';
import { OFFSETS_TOPIC } from '../../model/names';
import { ErrorCode } from '../../protocol';
import type { Broker } from '../broker/broker';
import type { Partition } from '../broker/partition';
import type { Group } from './group';
import type { Commit } from './offsets';
import { Shard } from './shard';

/** How long reading an offsets partition takes. Requests meanwhile get COORDINATOR_LOAD_IN_PROGRESS. */
const LOAD_MS = 5;

/** Every broker has one. It serves the groups whose `__consumer_offsets` partitions that broker leads. */
export class GroupCoordinator {
  readonly shards = new Map<number, Shard>();

  constructor(private readonly broker: Broker) {
    broker.process.every(broker.config.settings['offsets.retention.check.interval.ms'], () => this.expireOffsets());
  }

  get groups(): Group[] {
    return [...this.shards.values()].flatMap(({ groups }) => [...groups.values()]);
  }

  partitionFor(groupId: string): number {
    return offsetsPartitionFor(groupId, this.broker.offsetsPartitionCount);
  }

  /** The shard that holds the group or would hold it, or the error code. */
  shardFor(groupId: string, allowEmptyId = false): Shard | number {
    if (groupId === '' && !allowEmptyId) return ErrorCode.INVALID_GROUP_ID;
    const shard = this.shards.get(this.partitionFor(groupId));
    if (!shard) return ErrorCode.NOT_COORDINATOR;
    return shard.loading ? ErrorCode.COORDINATOR_LOAD_IN_PROGRESS : shard;
  }

  onLeadershipChange(partition: Partition): void {
    const { broker, shards } = this;
    shards.get(partition.index)?.unload();
    shards.delete(partition.index);
    if (!partition.isLeader) return;
    const shard = new Shard(broker, partition);
    shards.set(partition.index, shard);
    broker.process.after(broker.sim.network.instant ? 0 : LOAD_MS, () => {
      if (shards.get(partition.index) === shard) shard.load();
    });
  }

  onTopicDeleted(topic: string): void {
    if (topic !== OFFSETS_TOPIC) this.deleteOffsets(() => (commit) => commit.topic === topic);
  }

  private deleteOffsets(ruleFor: (group: Group) => (commit: Commit) => boolean): void {
    for (const group of this.groups)
      group.shard.deleteOffsets(group, group.offsets.committed.all().filter(ruleFor(group)));
  }

  private expireOffsets(): void {
    const { sim, config } = this.broker;
    const retentionMs = 60_000 * config.settings['offsets.retention.minutes'];
    this.deleteOffsets((group) => {
      const neverJoined = group.protocolType === null;
      const emptySince = !neverJoined && group.state === 'Empty' ? group.stateTimestamp : undefined;
      const subscribed = group.state === 'Stable' ? group.subscriptions() : undefined;
      return ({ topic, partition, value }) => {
        const mayExpire = neverJoined || emptySince !== undefined || subscribed?.has(topic) === false;
        const dueTimestamp =
          value.expireTimestamp >= 0 ? value.expireTimestamp : (emptySince ?? value.commitTimestamp) + retentionMs;
        return mayExpire && sim.timestampMs >= dueTimestamp && !group.offsets.pending.get(topic, partition);
      };
    });
  }
}
