// A group with the consumer protocol, and members that send exactly the heartbeats that they are told to.
import type { Config } from '../../../../src/model/steps';
import {
  Api,
  Data,
  ErrorCode,
  encodeVersioned,
  errorName,
  type ConsumerGroupDescribeResponse,
  type ConsumerGroupDescribeResponseDescribedGroup as Described,
  type ConsumerGroupHeartbeatRequest,
  type ConsumerGroupHeartbeatResponse,
  type JoinGroupRequest,
} from '../../../../src/protocol';
import type { Setting } from '../case';
import type { Driver, Pending, Sparse } from '../driver';
import { Group, type Member } from './groups';
import { createTopic } from './topics';

type Changes = Sparse<ConsumerGroupHeartbeatRequest>;

/** One broker whose assignor runs at once, so that no case depends on how fast its requests follow each other. */
export const cluster = (config: Config = {}, rest: Setting = {}): Setting => ({
  only: 'kraft',
  brokers: 1,
  config: { 'group.consumer.assignment.interval.ms': 0, ...config },
  ...rest,
});

const byText = (a: string, b: string): number => (a < b ? -1 : +(a > b));

export class ConsumerGroup extends Group {
  /** By name, in the order in which the case made them. */
  readonly topicIds = new Map<string, string>();

  static async withTopic(t: Driver, partitions = 2): Promise<ConsumerGroup> {
    const group = new ConsumerGroup(t);
    await group.addTopic(t.name, partitions);
    return group;
  }

  async addTopic(name: string, partitions: number): Promise<string> {
    const assignment = Array.from({ length: partitions }, () => [1]);
    this.topicIds.set(name, await createTopic(this.t, assignment, {}, name));
    await this.untilKnown(name, partitions);
    return name;
  }

  /** The coordinator hears of a change after the broker's Metadata shows it. A group of its own finds out when. */
  untilKnown(topic: string, partitions: number): Promise<void> {
    const probe = new ConsumerGroup(this.t, `probe-${topic}`).consumer('probe', { subscribedTopicNames: [topic] });
    return this.t.until(`the coordinator knows ${topic}`, async () => {
      const { assignment } = await probe.quietly(probe.joining);
      await probe.quietly({ memberEpoch: -1 });
      return (assignment?.topicPartitions[0]?.partitions.length ?? 0) === partitions;
    });
  }

  /** Its name is its member id. */
  consumer(name: string, settings: Changes = {}): Consumer {
    return new Consumer(this, name, settings);
  }

  /** Adds the members one at a time, and lets all heartbeat until each has its target. */
  async settle(...consumers: Consumer[]): Promise<void> {
    for (const [index, newcomer] of consumers.entries()) {
      await newcomer.quietly(newcomer.joining);
      for (let round = 0; round < 3; round++)
        for (const each of consumers.slice(0, index + 1)) await each.quietly(each.acknowledging);
    }
  }

  /** Makes it a Stable classic group, in which the leader has given each member the partitions at its place. */
  async formClassic(members: Member[], shares: number[][]): Promise<void> {
    for (const [index, newcomer] of members.entries()) {
      await newcomer.identify();
      await this.rebalance(newcomer, ...members.slice(0, index));
      const present = members.slice(0, index + 1);
      const assignments = present.map(({ identity: { memberId } }, at) => ({
        memberId,
        assignment: encodeVersioned(Data.ConsumerProtocolAssignment, 0, {
          assignedPartitions: [{ topic: this.t.name, partitions: shares[at] ?? [] }],
          userData: null,
        }),
      }));
      for (const member of present) await member.sync([], { assignments }).quietly();
    }
  }

  /** What a classic member that owns these partitions puts in its JoinGroup. */
  owning(...partitions: number[]): Sparse<JoinGroupRequest> {
    const topic = this.t.name;
    const subscription = { topics: [topic], ownedPartitions: [{ topic, partitions }], userData: null };
    const metadata = encodeVersioned(Data.ConsumerProtocolSubscription, 1, {
      ...subscription,
      generationId: -1,
      rackId: null,
    });
    return { protocols: [{ name: 'range', metadata }] };
  }

  async show(version = 1, groupIds = [this.id]): Promise<void> {
    const pending = this.described(version, groupIds);
    const response = await pending.quietly();
    pending.record({ ...response, groups: response.groups.map((group) => this.inOrder(group)) });
  }

  untilShown(what: string, holds: (group: Described) => boolean): Promise<void> {
    return this.t.until(`the group ${what}`, async () => (await this.described().quietly()).groups.every(holds));
  }

  async size(): Promise<number | undefined> {
    return (await this.described().quietly()).groups[0]?.members.length;
  }

  /** Kafka lists topics and partitions in hash order. */
  sorted<T extends { topicId: string; partitions: readonly number[] }>(topics: readonly T[]): { topicPartitions: T[] } {
    const rank = ({ topicId }: T): number => [...this.topicIds.values()].indexOf(topicId);
    const ordered = topics.toSorted((a, b) => rank(a) - rank(b));
    return {
      topicPartitions: ordered.map((each) => ({ ...each, partitions: each.partitions.toSorted((a, b) => a - b) })),
    };
  }

  private described(version = 1, groupIds = [this.id]): Pending<ConsumerGroupDescribeResponse> {
    return this.admin.send(Api.ConsumerGroupDescribe, { groupIds }, version);
  }

  private inOrder(group: Described): Described {
    const members = group.members.map((member) => ({
      ...member,
      subscribedTopicNames: member.subscribedTopicNames.toSorted(),
      assignment: this.sorted(member.assignment.topicPartitions),
      targetAssignment: this.sorted(member.targetAssignment.topicPartitions),
    }));
    return { ...group, members: members.sort((a, b) => byText(a.clientId, b.clientId)) };
  }
}

export class Consumer {
  epoch = 0;
  /** The last assignment that it was sent. */
  assigned: NonNullable<Changes['topicPartitions']> = [];

  constructor(
    private readonly group: ConsumerGroup,
    readonly name: string,
    private readonly settings: Changes,
  ) {}

  get joining(): Changes {
    const usual = { rebalanceTimeoutMs: 600_000, subscribedTopicNames: [this.group.t.name], topicPartitions: [] };
    return { ...usual, ...this.settings, memberEpoch: 0 };
  }

  get acknowledging(): Changes {
    return { topicPartitions: this.assigned };
  }

  /** Says that it owns these partitions of the case's topic. */
  owning(...partitions: number[]): Changes {
    return { topicPartitions: [{ topicId: this.group.topicIds.get(this.group.t.name), partitions }] };
  }

  join(changes: Changes = {}, version?: number): Promise<void> {
    return this.beat({ ...this.joining, ...changes }, version);
  }

  /** Reports its last assignment as what it owns. */
  acknowledge(): Promise<void> {
    return this.beat(this.acknowledging);
  }

  leave(memberEpoch = -1): Promise<void> {
    return this.beat({ memberEpoch });
  }

  async beat(changes: Changes = {}, version?: number): Promise<void> {
    const { pending, response } = await this.exchange(changes, version);
    const { assignment } = response;
    pending.record({ ...response, assignment: assignment && this.group.sorted(assignment.topicPartitions) });
  }

  async quietly(changes: Changes = {}, version?: number): Promise<ConsumerGroupHeartbeatResponse> {
    const { response } = await this.exchange(changes, version);
    if (response.errorCode !== ErrorCode.NONE) throw new Error(`a heartbeat failed: ${errorName(response.errorCode)}`);
    return response;
  }

  async commit(partitions: number[], generationIdOrMemberEpoch = this.epoch, version?: number): Promise<void> {
    const offsets = partitions.map((partitionIndex) => ({ partitionIndex, committedOffset: 10 + partitionIndex }));
    const request = this.group.commitRequest(offsets, { memberId: this.name, generationIdOrMemberEpoch });
    await this.group.admin.ask(Api.OffsetCommit, request, version);
  }

  async fetchOffsets(memberEpoch = this.epoch, memberId = this.name): Promise<void> {
    const { id: groupId, t, admin } = this.group;
    const topics = [{ name: t.name, partitionIndexes: [0, 1] }];
    await admin.ask(Api.OffsetFetch, { groups: [{ groupId, memberId, memberEpoch, topics }], requireStable: true });
  }

  private async exchange(changes: Changes, version = 1) {
    const { id: groupId, t, coordinator } = this.group;
    const { instanceId = null } = this.settings;
    const request = { groupId, memberId: this.name, memberEpoch: this.epoch, instanceId, ...changes };
    const pending = t.connect(coordinator, this.name).send(Api.ConsumerGroupHeartbeat, request, version);
    const response = await pending.quietly();
    if (response.errorCode === ErrorCode.NONE) this.epoch = response.memberEpoch;
    this.assigned = response.assignment?.topicPartitions ?? this.assigned;
    return { pending, response };
  }
}

/** A Stable group at epoch 3, in which `a` has partition 0 and `b` partition 1. */
export async function settledPair(
  t: Driver,
  settingsOfA: Changes = {},
  settingsOfB = settingsOfA,
): Promise<{ group: ConsumerGroup; a: Consumer; b: Consumer }> {
  const group = await ConsumerGroup.withTopic(t);
  const [a, b] = [group.consumer('a', settingsOfA), group.consumer('b', settingsOfB)];
  await group.settle(a, b);
  return { group, a, b };
}
