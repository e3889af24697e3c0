import { OFFSETS_TOPIC } from '../../model/names';
import { ErrorCode } from '../../protocol';
import type { Broker } from '../broker/broker';
import { Shards } from '../broker/internal-topic';
import { Shard, type AnyGroup } from './shard';

/** Every broker has one. It serves the groups whose `__consumer_offsets` partitions that broker leads. */
export class GroupCoordinator {
  readonly shards: Shards<Shard>;

  constructor(private readonly broker: Broker) {
    this.shards = new Shards(broker, (partition) => new Shard(broker, partition));
    broker.process.every(broker.config.settings['offsets.retention.check.interval.ms'], () => this.expireOffsets());
  }

  get groups(): AnyGroup[] {
    return this.shards.all.flatMap(({ groups }) => [...groups.values()]);
  }

  /** The shard that holds the group or would hold it, or the error code. */
  shardFor(groupId: string, allowEmptyId = false): Shard | number {
    return groupId === '' && !allowEmptyId ? ErrorCode.INVALID_GROUP_ID : this.shards.find(groupId);
  }

  onTopicDeleted(topic: string): void {
    if (topic === OFFSETS_TOPIC) return;
    for (const group of this.groups) {
      const commits = group.offsets.committed.all().filter((commit) => commit.topic === topic);
      group.shard.deleteOffsets(group, commits, !group.shard.isKafka4);
    }
  }

  private expireOffsets(): void {
    const { sim, config } = this.broker;
    const retentionMs = 60_000 * config.settings['offsets.retention.minutes'];
    for (const group of this.groups) {
      // A consumer group goes by each commit's age, however lately it had members.
      const isClassic = group.protocol === 'classic';
      const neverJoined = group.protocolType === null;
      const emptySince = isClassic && !neverJoined && group.state === 'Empty' ? group.stateTimestamp : undefined;
      const subscribed = !isClassic || group.state === 'Stable' ? group.subscriptions() : undefined;
      const expired = group.offsets.committed.all().filter(({ topic, partition, value }) => {
        const mayExpire = neverJoined || emptySince !== undefined || subscribed?.has(topic) === false;
        const dueTimestamp =
          value.expireTimestamp >= 0 ? value.expireTimestamp : (emptySince ?? value.commitTimestamp) + retentionMs;
        return mayExpire && sim.timestampMs >= dueTimestamp && !group.offsets.isUnstable(topic, partition);
      });
      group.shard.deleteOffsets(group, expired);
    }
  }
}
