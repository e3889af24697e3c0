import { ErrorCode } from '../../protocol';
import { InternalShard } from '../broker/internal-topic';
import type { Producer } from '../transaction/coordinator';
import { Group } from './group';
import type { Member } from './member';
import type { Commit } from './offsets';
import { groupEntry, groupTombstone, offsetEntry, offsetTombstone, replay, type Replayed } from './records';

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
export class Shard extends InternalShard {
  readonly groups = new Map<string, Group>();

  /** Replays the whole log. Each group comes back as it was last written, with fresh session timers. */
  load(): void {
    const { log } = this.partition;
    const { sim, config } = this.broker;
    for (const [id, replayed] of replay(log.batchesFrom(log.startOffset), sim.decompress)) this.restore(id, replayed);
    this.loading = false;
    this.announce();
    for (const group of this.groups.values()) {
      if (group.members.size > config.settings['group.max.size']) group.rebalancer.start('group-full', undefined, null);
    }
  }

  announce(): void {
    this.broker.world.groupWatch.loaded(this);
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
    this.write([groupEntry(group, assignmentOf)], this.timeoutMs, (errorCode) =>
      done(translate(errorCode, ErrorCode.REBALANCE_IN_PROGRESS, ErrorCode.UNKNOWN_SERVER_ERROR)),
    );
  }

  /** With a producer, they are part of its transaction. */
  storeOffsets(
    { id, offsets }: Group,
    commits: readonly Commit[],
    done: (errorCode: number) => void,
    producer?: Producer,
  ): void {
    const { endOffset } = this.partition.log;
    for (const commit of commits) {
      commit.logOffset = endOffset;
      offsets.begin(commit, producer?.producerId);
    }
    const finish = (errorCode: number): void => {
      for (const commit of commits) offsets.finish(commit, errorCode === ErrorCode.NONE, producer?.producerId);
      done(translate(errorCode, ErrorCode.REQUEST_TIMED_OUT, ErrorCode.INVALID_COMMIT_OFFSET_SIZE));
    };
    const stamp = producer && {
      producerId: producer.producerId,
      producerEpoch: producer.producerEpoch,
      baseSequence: 0,
    };
    this.write(
      commits.map((commit) => offsetEntry(id, commit)),
      this.timeoutMs,
      finish,
      stamp,
    );
  }

  /** The producer's marker is replicated. */
  endTransaction(producerId: number, commit: boolean): void {
    for (const { offsets } of this.groups.values()) offsets.endTransaction(producerId, commit);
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

  private restore(id: string, { metadata, offsets }: Replayed): void {
    const group = this.create(id);
    group.offsets = offsets;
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

  private get timeoutMs(): number {
    return this.broker.config.settings['offsets.commit.timeout.ms'];
  }
}
