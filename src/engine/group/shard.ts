import { ErrorCode } from '../../protocol';
import { InternalShard, type Entry } from '../broker/internal-topic';
import { firstIndexWhere } from '../collections';
import type { Producer } from '../transaction/coordinator';
import { ConsumerGroup } from './consumer/group';
import { tombstonesOf } from './consumer/records';
import { Group } from './group';
import type { Member } from './member';
import type { Commit } from './offsets';
import { groupEntry, groupTombstone, offsetEntry, offsetTombstone, replay, type Replayed } from './records';

export type AnyGroup = Group | ConsumerGroup;

/** What a failed write means to a group's member. Kafka 3.9 has answers of its own for a timeout and for the size. */
function translate(
  errorCode: number,
  ofTimeout: number = ErrorCode.COORDINATOR_NOT_AVAILABLE,
  ofSize: number = ErrorCode.UNKNOWN_SERVER_ERROR,
): number {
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
  readonly groups = new Map<string, AnyGroup>();
  /** In Kafka 4, the commits that the ISR does not have yet, oldest first. */
  private readonly unstored: { endOffset: number; finish: (errorCode: number) => void }[] = [];

  /** Kafka 4 has a new coordinator, which treats classic groups a little differently too. */
  get isKafka4(): boolean {
    return this.broker.world.mode === 'kraft';
  }

  /** Replays the whole log. Each group comes back as it was last written, with fresh session timers. */
  load(): void {
    const { log } = this.partition;
    const { sim, config } = this.broker;
    for (const [id, replayed] of replay(log.batchesFrom(log.startOffset), sim.decompress)) this.restore(id, replayed);
    this.loading = false;
    this.announce();
    for (const group of this.groups.values()) {
      if (group instanceof Group && group.members.size > config.settings['group.max.size'])
        group.rebalancer.start('group-full', undefined, null);
    }
  }

  announce(): void {
    this.broker.world.groupWatch.loaded(this);
  }

  unload(): void {
    this.broker.world.groupWatch.unloaded(this);
    for (const group of this.groups.values()) group.dissolve();
    this.groups.clear();
  }

  add<G extends AnyGroup>(group: G): G {
    this.groups.set(group.id, group);
    if (!this.loading) this.broker.world.groupWatch.created(group);
    return group;
  }

  create(id: string): Group {
    return this.add(new Group(id, this));
  }

  /** The group has changed its protocol at that generation. */
  replace(before: AnyGroup, after: AnyGroup, generation: number): void {
    before.dissolve();
    this.groups.set(after.id, after);
    this.broker.world.groupWatch.converted(before, after, generation);
  }

  /** Appends as Kafka 4 does, even below min ISR, and gives the error code. */
  tryAppend(entries: readonly Entry[]): number {
    return entries.length === 0 ? ErrorCode.NONE : translate(this.append(entries));
  }

  /**
   * Kafka 4 answers from state that is not replicated yet only once it is, so even a heartbeat waits for the ISR.
   * Kafka 3.9 does not wait.
   */
  whenStored(done: (errorCode: number) => void): void {
    const { partition } = this;
    if (!this.isKafka4) return done(ErrorCode.NONE);
    partition.awaitReplication(partition.log.endOffset, this.timeoutMs, (errorCode) =>
      done(errorCode === ErrorCode.NOT_ENOUGH_REPLICAS_AFTER_APPEND ? ErrorCode.NONE : translate(errorCode)),
    );
  }

  storeGroup(group: Group, assignmentOf: (member: Member) => Uint8Array, done: (errorCode: number) => void): void {
    const entries = [groupEntry(group, assignmentOf)];
    if (!this.isKafka4)
      return this.write(entries, this.timeoutMs, (code) => done(translate(code, ErrorCode.REBALANCE_IN_PROGRESS)));
    const refusal = this.tryAppend(entries);
    if (refusal === ErrorCode.NONE) this.whenStored(done);
    else done(refusal);
  }

  /** With a producer, they are part of its transaction. */
  storeOffsets(
    { id, offsets }: AnyGroup,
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
    };
    const stamp = producer && {
      producerId: producer.producerId,
      producerEpoch: producer.producerEpoch,
      baseSequence: 0,
    };
    const entries = commits.map((commit) => offsetEntry(id, commit));
    if (!this.isKafka4) {
      const onWritten = (errorCode: number): void => {
        finish(errorCode);
        done(translate(errorCode, ErrorCode.REQUEST_TIMED_OUT, ErrorCode.INVALID_COMMIT_OFFSET_SIZE));
      };
      return this.write(entries, this.timeoutMs, onWritten, stamp);
    }
    const refusal = translate(this.append(entries, stamp));
    if (refusal !== ErrorCode.NONE) {
      finish(refusal);
      return done(refusal);
    }
    // A commit whose request has timed out still counts once the ISR has it.
    if (this.unstored.push({ endOffset: endOffset + entries.length, finish }) === 1) this.awaitOldest();
    this.whenStored(done);
  }

  /** The producer's marker is replicated. */
  endTransaction(producerId: number, commit: boolean): void {
    for (const { offsets } of this.groups.values()) offsets.endTransaction(producerId, commit);
  }

  /** Deletes the offsets, and if `andGroup`, an Empty group that has no others. */
  deleteOffsets(group: AnyGroup, commits: readonly Commit[], andGroup = true): void {
    const { partition, isKafka4 } = this;
    const tombstones = commits.map((commit) => offsetTombstone(group.id, commit));
    for (const { topic, partition } of commits) group.offsets.delete(topic, partition);
    if (andGroup && group.state === 'Empty' && group.offsets.isEmpty) {
      this.broker.world.groupWatch.deleted(group);
      this.groups.delete(group.id);
      group.dissolve();
      if (group instanceof ConsumerGroup) tombstones.push(...tombstonesOf(group));
      else if (group.generation > 0 || isKafka4) tombstones.push(groupTombstone(group.id));
    }
    if (tombstones.length > 0 && partition.isLeader) partition.appendAsLeader(this.batchOf(tombstones));
  }

  private awaitOldest(): void {
    const { partition, unstored } = this;
    if (!unstored[0]) return;
    partition.awaitReplication(unstored[0].endOffset, Infinity, () => {
      if (!partition.isLeader) return;
      const stored = firstIndexWhere(
        unstored.length,
        (at) => (unstored[at]?.endOffset ?? 0) > partition.log.highWatermark,
      );
      for (const { finish } of unstored.splice(0, stored)) finish(ErrorCode.NONE);
      this.awaitOldest();
    });
  }

  private restore(id: string, { metadata, tables, offsets }: Replayed): void {
    if (!tables.isEmpty && this.isKafka4) {
      const group = this.add(new ConsumerGroup(id, this, offsets, tables));
      for (const memberId of group.memberIds) group.enroll(memberId).resume();
      return;
    }
    const group = this.add(new Group(id, this, offsets));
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
