import { ErrorCode, buildBatch } from '../../protocol';
import type { Broker } from '../broker/broker';
import type { Partition } from '../broker/partition';
import { sizeError } from '../log/validation';
import { Group } from './group';
import type { Member } from './member';
import type { Commit } from './offsets';
import { groupEntry, groupTombstone, offsetEntry, offsetTombstone, replay, type Entry, type Replayed } from './records';

/** What a failed write means to a group's member. */
function translate(errorCode: number, ofTimeout: number, ofSize: number): number {
  switch (errorCode) {
    case ErrorCode.NOT_ENOUGH_REPLICAS:
    case ErrorCode.NOT_ENOUGH_REPLICAS_AFTER_APPEND:
      return ErrorCode.COORDINATOR_NOT_AVAILABLE;
    case ErrorCode.NOT_LEADER_OR_FOLLOWER:
      return ErrorCode.NOT_COORDINATOR;
    case ErrorCode.REQUEST_TIMED_OUT:
      return ofTimeout;
    case ErrorCode.MESSAGE_TOO_LARGE:
    case ErrorCode.RECORD_LIST_TOO_LARGE:
      return ofSize;
    default:
      return errorCode;
  }
}

/** The groups of one `__consumer_offsets` partition that this broker leads, and their records in its log. */
export class Shard {
  readonly groups = new Map<string, Group>();
  loading = true;
  /** The leader epoch in which the broker took the partition over. */
  readonly epoch: number;

  constructor(
    readonly broker: Broker,
    readonly partition: Partition,
  ) {
    this.epoch = partition.leaderEpoch;
  }

  /** Replays the whole log. Each group comes back as it was last written, with fresh session timers. */
  load(): void {
    const { log } = this.partition;
    const { sim, world, config } = this.broker;
    for (const [id, replayed] of replay(log.batchesFrom(log.startOffset), sim.decompress)) this.restore(id, replayed);
    this.loading = false;
    world.groupWatch.loaded(this);
    for (const group of this.groups.values()) {
      if (group.members.size > config.settings['group.max.size']) group.rebalancer.start('group-full', undefined, null);
    }
  }

  unload(): void {
    this.broker.world.groupWatch.unloaded(this);
    for (const group of this.groups.values()) group.rebalancer.dissolve();
    this.groups.clear();
  }

  create(id: string): Group {
    const group = new Group(id, this);
    this.groups.set(id, group);
    if (!this.loading) this.broker.world.groupWatch.created(group);
    return group;
  }

  storeGroup(group: Group, assignmentOf: (member: Member) => Uint8Array, done: (errorCode: number) => void): void {
    this.write([groupEntry(group, assignmentOf)], (errorCode) =>
      done(translate(errorCode, ErrorCode.REBALANCE_IN_PROGRESS, ErrorCode.UNKNOWN_SERVER_ERROR)),
    );
  }

  storeOffsets({ id, offsets }: Group, commits: readonly Commit[], done: (errorCode: number) => void): void {
    for (const commit of commits) offsets.pending.set(commit);
    this.write(
      commits.map((commit) => offsetEntry(id, commit)),
      (errorCode) => {
        for (const commit of commits) offsets.finish(commit, errorCode === ErrorCode.NONE);
        done(translate(errorCode, ErrorCode.REQUEST_TIMED_OUT, ErrorCode.INVALID_COMMIT_OFFSET_SIZE));
      },
    );
  }

  /** Deletes the offsets, and with them an Empty group that has no others. Nobody waits for the tombstones. */
  deleteOffsets(group: Group, commits: readonly Commit[]): void {
    const tombstones = commits.map((commit) => offsetTombstone(group.id, commit));
    for (const { topic, partition } of commits) group.offsets.delete(topic, partition);
    if (group.state === 'Empty' && group.offsets.isEmpty) {
      this.broker.world.groupWatch.deleted(group);
      this.groups.delete(group.id);
      group.rebalancer.dissolve();
      if (group.generation > 0) tombstones.push(groupTombstone(group.id));
    }
    if (tombstones.length > 0 && this.partition.isLeader) this.partition.appendAsLeader(this.batchOf(tombstones));
  }

  private restore(id: string, { metadata, commits }: Replayed): void {
    const group = this.create(id);
    for (const commit of commits.values()) group.offsets.committed.set(commit);
    if (!metadata) return;
    group.state = metadata.members.length > 0 ? 'Stable' : 'Empty';
    group.stateTimestamp = metadata.currentStateTimestamp;
    group.generation = metadata.generation;
    group.protocolType = metadata.protocolType || null;
    group.protocolName = metadata.protocol;
    group.leaderId = metadata.leader;
    for (const stored of metadata.members) {
      const { clientId, clientHost } = stored;
      const member = group.rebalancer.admit(
        { id: stored.memberId, instanceId: stored.groupInstanceId, clientId, clientHost },
        {
          protocols: [{ name: metadata.protocol ?? '', metadata: stored.subscription }],
          sessionTimeoutMs: stored.sessionTimeout,
          rebalanceTimeoutMs: stored.rebalanceTimeout,
        },
      );
      member.assignment = stored.assignment;
      group.rebalancer.renewSession(member);
    }
  }

  private batchOf(entries: readonly Entry[]): Uint8Array {
    const timestamp = this.broker.sim.timestampMs;
    return buildBatch(entries.map(({ key, value }) => ({ timestamp, key, value })));
  }

  /** Appends with acks=all. */
  private write(entries: readonly Entry[], done: (errorCode: number) => void): void {
    const { partition, broker } = this;
    if (!partition.isLeader) return done(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    if (partition.isUnderMinIsr) return done(ErrorCode.NOT_ENOUGH_REPLICAS);
    const batch = this.batchOf(entries);
    const tooLarge = sizeError(batch, partition.log.settings);
    if (tooLarge) return done(tooLarge.code);
    const endOffset = partition.appendAsLeader(batch) + entries.length;
    partition.awaitReplication(endOffset, broker.config.settings['offsets.commit.timeout.ms'], done);
  }
}
