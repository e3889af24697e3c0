import { buf as crc32c } from 'crc-32/crc32c';
import type { GroupStateName } from '../../../model/state';
import { ErrorCode, toUtf8 } from '../../../protocol';
import { groupBy } from '../../collections';
import { KafkaError } from '../../kafka-error';
import { CONSUMER_PROTOCOL } from '../consumer-protocol';
import { Offsets } from '../offsets';
import type { Shard } from '../shard';
import { offeredAssignors, type ServerAssignorName } from './assignors';
import { ConsumerMember } from './member';
import type { PartitionKey } from './partitions';
import { Patterns } from './patterns';
import { NO_PARTITIONS, Tables, WHOLE_GROUP, type Progress, type Subscription } from './tables';

/** Kafka starts a group at this epoch, so its first member raises it to 2. */
const FIRST_EPOCH = 1;

const NOT_STARTED: Progress = {
  epoch: 0,
  previousEpoch: -1,
  state: 'STABLE',
  assigned: NO_PARTITIONS,
  revoking: NO_PARTITIONS,
};

const NO_SUBSCRIPTION: Subscription = {
  instanceId: null,
  rackId: null,
  clientId: '',
  clientHost: '',
  subscribedTopicNames: [],
  subscribedTopicRegex: '',
  rebalanceTimeoutMs: -1,
  serverAssignor: null,
};

const NO_TARGET: ReadonlySet<PartitionKey> = new Set();

/** A group with the consumer protocol, as its coordinator holds it. Only a `Change` writes to its tables. */
export class ConsumerGroup {
  readonly protocol = 'consumer';
  readonly protocolType = CONSUMER_PROTOCOL;
  /** The timers of each member that has been written. */
  readonly members = new Map<string, ConsumerMember>();
  readonly patterns = new Patterns(this);

  constructor(
    readonly id: string,
    readonly shard: Shard,
    readonly offsets = new Offsets(),
    readonly tables = new Tables(),
  ) {}

  get isLive(): boolean {
    return this.shard.groups.get(this.id) === this;
  }

  get all(): ConsumerMember[] {
    return [...this.members.values()];
  }

  /** As the tables have them: during a change, these are ahead of `members`. */
  get memberIds(): string[] {
    return [...this.tables.rows.subscription.keys()];
  }

  /** The group epoch. */
  get generation(): number {
    return this.tables.rows.group.get(WHOLE_GROUP)?.epoch ?? FIRST_EPOCH;
  }

  get assignmentEpoch(): number {
    return this.tables.rows.assignment.get(WHOLE_GROUP)?.assignmentEpoch ?? FIRST_EPOCH;
  }

  get state(): Extract<GroupStateName, 'Empty' | 'Assigning' | 'Reconciling' | 'Stable'> {
    const { memberIds } = this;
    if (memberIds.length === 0) return 'Empty';
    if (this.generation > this.assignmentEpoch) return 'Assigning';
    return memberIds.every((id) => this.isReconciled(id)) ? 'Stable' : 'Reconciling';
  }

  /** The one that most members ask for, else the broker's first. In a tie, Kafka's hash order favours `uniform`. */
  get assignor(): ServerAssignorName {
    const offered = offeredAssignors(this.shard.broker);
    const votes = groupBy(this.tables.rows.subscription.values(), ({ serverAssignor }) => serverAssignor);
    const backing = (name: string): number => votes.get(name)?.length ?? 0;
    const asked = offered.filter(backing).sort((a, b) => backing(b) - backing(a) || (a === 'uniform' ? -1 : 1));
    return asked[0] ?? offered[0] ?? 'uniform';
  }

  /** Changes when a subscribed topic is created, grows or is deleted. */
  get metadataHash(): number {
    const { topics } = this.shard.broker.metadata;
    const facts = [...this.tables.subscribedTopics].flatMap((name) => {
      const topic = topics.get(name);
      return topic ? `${topic.id} ${topic.partitions.size}` : [];
    });
    return crc32c(toUtf8(facts.join()));
  }

  has(memberId: string): boolean {
    return this.tables.rows.subscription.has(memberId);
  }

  subscriptionOf(memberId: string): Subscription {
    return this.tables.rows.subscription.get(memberId) ?? NO_SUBSCRIPTION;
  }

  progressOf(memberId: string): Progress {
    return this.tables.rows.progress.get(memberId) ?? NOT_STARTED;
  }

  targetOf(memberId: string): ReadonlySet<PartitionKey> {
    return this.tables.rows.target.get(memberId) ?? NO_TARGET;
  }

  /** The topics that it names, and those that its pattern matched when it was last resolved. */
  topicsOf(memberId: string): string[] {
    const { subscribedTopicNames, subscribedTopicRegex } = this.subscriptionOf(memberId);
    const matched = this.tables.rows.pattern.get(subscribedTopicRegex ?? '')?.topics ?? [];
    return [...new Set([...subscribedTopicNames, ...matched])].sort();
  }

  topicIdsOf(memberId: string): string[] {
    return this.topicsOf(memberId).flatMap((name) => this.shard.broker.metadata.topics.get(name)?.id ?? []);
  }

  /** Whether the member speaks JoinGroup and SyncGroup. */
  isClassic(memberId: string): boolean {
    return Boolean(this.subscriptionOf(memberId).classicMemberMetadata);
  }

  isReconciled(memberId: string): boolean {
    const { state, epoch } = this.progressOf(memberId);
    return state === 'STABLE' && epoch === this.assignmentEpoch;
  }

  subscriptions(): ReadonlySet<string> {
    return this.tables.subscribedTopics;
  }

  staticMemberId(instanceId: string | null): string | undefined {
    if (instanceId === null) return undefined;
    return this.memberIds.find((id) => this.subscriptionOf(id).instanceId === instanceId);
  }

  /** The member that a request speaks for. */
  find(memberId: string, instanceId: string | null): ConsumerMember | KafkaError {
    const member = this.members.get(memberId);
    if (member && (instanceId === null || instanceId === this.subscriptionOf(memberId).instanceId)) return member;
    this.shard.broker.world.groupWatch.blame(this, memberId);
    if (instanceId === null)
      return new KafkaError(ErrorCode.UNKNOWN_MEMBER_ID, `Member ${memberId} is not a member of group ${this.id}.`);
    const holder = this.staticMemberId(instanceId);
    if (holder === undefined)
      return new KafkaError(ErrorCode.UNKNOWN_MEMBER_ID, `Instance id ${instanceId} is unknown.`);
    return new KafkaError(
      ErrorCode.FENCED_INSTANCE_ID,
      `Static member ${memberId} with instance id ${instanceId} was fenced by member ${holder}.`,
    );
  }

  /** Gives a member that has been written its timers, none of them running. */
  enroll(memberId: string): ConsumerMember {
    const member = new ConsumerMember(this, memberId);
    this.members.set(memberId, member);
    return member;
  }

  /** For a group that this coordinator no longer holds. */
  dissolve(): void {
    for (const member of this.all) member.cancelTimers();
  }
}
