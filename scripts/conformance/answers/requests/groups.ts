// The case's group, and members that send exactly the requests that they are told to.
import {
  Api,
  Data,
  ErrorCode,
  encodeVersioned,
  errorName,
  toUtf8,
  type DescribeGroupsResponseDescribedGroup,
  type HeartbeatRequest,
  type JoinGroupRequest,
  type JoinGroupResponse,
  type OffsetCommitRequest,
  type OffsetCommitRequestPartition,
  type SyncGroupRequest,
  type SyncGroupResponse,
} from '../../../../src/protocol';
import type { Client, Driver, Pending, Sparse } from '../driver';
import { createTopic } from './topics';

export const OFFSETS_TOPIC = '__consumer_offsets';
/** No case waits this long. */
const NEVER_MS = 600_000;

/** With one partition and these replicas, every group's coordinator is known, and is not the controller. */
const offsetsReplicas = (t: Driver): number[] => (t.target.brokerIds.length === 1 ? [1] : [2, 3, 1]);

export async function createOffsetsTopic(t: Driver): Promise<void> {
  await createTopic(t, [offsetsReplicas(t)], { 'cleanup.policy': 'compact' }, OFFSETS_TOPIC);
  const group = new Group(t);
  await group.moveTo(group.coordinator);
}

type Commit = Sparse<OffsetCommitRequestPartition>;

export class Group {
  /** The broker that its requests go to. */
  coordinator: number;

  constructor(
    readonly t: Driver,
    readonly id = t.name,
  ) {
    this.coordinator = offsetsReplicas(t)[0] as number;
  }

  get admin(): Client {
    return this.t.on(this.coordinator);
  }

  member(name: string, settings: Sparse<JoinGroupRequest> = {}): Member {
    return new Member(this, name, settings);
  }

  /** Waits until that broker has loaded the group. */
  async moveTo(brokerId: number): Promise<void> {
    this.coordinator = brokerId;
    await this.until('is loaded', ({ errorCode }) => errorCode === ErrorCode.NONE);
  }

  /** Adds the members one at a time, the first as the leader. The group ends up Stable, at one generation each. */
  async form(...members: Member[]): Promise<void> {
    for (const [index, newcomer] of members.entries()) {
      const present = members.slice(0, index);
      await newcomer.identify();
      await this.rebalance(newcomer, ...present);
      await this.distribute(...present, newcomer);
    }
  }

  /** The first member's join starts a rebalance, the others follow, and the join phase ends. */
  async rebalance(first: Member, ...others: Member[]): Promise<void> {
    const joins = [first.join()];
    if (others.length > 0) await this.untilState('PreparingRebalance');
    for (const join of [...joins, ...others.map((member) => member.join())]) succeeded(await join.quietly());
  }

  /** The leader, which comes first, assigns something to everyone, and everyone syncs. */
  async distribute(...members: Member[]): Promise<void> {
    for (const [index, member] of members.entries()) succeeded(await member.sync(index === 0 ? members : []).quietly());
  }

  async describe(version?: number): Promise<void> {
    await this.admin.ask(Api.DescribeGroups, { groups: [this.id] }, version);
  }

  /** Records the listing without the groups of other cases. */
  async list(filters: { statesFilter?: string[]; typesFilter?: string[] } = {}, version?: number): Promise<void> {
    const pending = this.admin.send(Api.ListGroups, filters, version);
    const response = await pending.quietly();
    pending.record({ ...response, groups: response.groups.filter(({ groupId }) => groupId === this.id) });
  }

  async delete(version?: number): Promise<void> {
    await this.admin.ask(Api.DeleteGroups, { groupsNames: [this.id] }, version);
  }

  commitRequest(partitions: Commit[], rest: Sparse<OffsetCommitRequest> = {}): Sparse<OffsetCommitRequest> {
    return { groupId: this.id, topics: [{ name: this.t.name, topicId: this.t.topicId, partitions }], ...rest };
  }

  /** A commit from outside the group, as `assign()` and the admin client send it. */
  async commit(committedOffset: number, rest?: Sparse<OffsetCommitRequest>, version?: number): Promise<void> {
    await this.admin.ask(Api.OffsetCommit, this.commitRequest([{ committedOffset }], rest), version);
  }

  /** Null asks for every partition. */
  async fetchOffsets(partitionIndexes: number[] | null = [0], version?: number): Promise<void> {
    const { name, topicId } = this.t;
    const wanted = { groupId: this.id, topics: partitionIndexes && [{ name, topicId, partitionIndexes }] };
    await this.admin.ask(Api.OffsetFetch, { ...wanted, groups: [wanted] }, version);
  }

  async deleteOffset(name = this.t.name, partitionIndex = 0): Promise<void> {
    await this.admin.ask(Api.OffsetDelete, { groupId: this.id, topics: [{ name, partitions: [{ partitionIndex }] }] });
  }

  untilState(state: string): Promise<void> {
    return this.until(`is ${state}`, ({ groupState }) => groupState === state);
  }

  untilSize(size: number): Promise<void> {
    return this.until(`has ${size} members`, ({ members }) => members.length === size);
  }

  until(what: string, holds: (group: DescribeGroupsResponseDescribedGroup) => boolean): Promise<void> {
    return this.t.until(`the group ${what}`, async () => {
      const { groups } = await this.admin.send(Api.DescribeGroups, { groups: [this.id] }).quietly();
      return groups.every(holds);
    });
  }
}

function succeeded({ errorCode }: { errorCode: number }): void {
  if (errorCode !== ErrorCode.NONE) throw new Error(`setting the group up failed with ${errorName(errorCode)}`);
}

/** A Stable group at generation 2, led by `a`. */
export async function stablePair(
  t: Driver,
  settingsOfA: Sparse<JoinGroupRequest> = {},
  settingsOfB = settingsOfA,
): Promise<{ group: Group; a: Member; b: Member }> {
  const group = new Group(t);
  const [a, b] = [group.member('a', settingsOfA), group.member('b', settingsOfB)];
  await group.form(a, b);
  return { group, a, b };
}

/** Assignors in order of preference, each with a subscription to the topic. */
export function protocols(topic: string, ...names: string[]): JoinGroupRequest['protocols'] {
  const subscription = { topics: [topic], userData: null, ownedPartitions: [], generationId: -1, rackId: null };
  return names.map((name) => ({ name, metadata: encodeVersioned(Data.ConsumerProtocolSubscription, 0, subscription) }));
}

/** Each request takes a new connection, so that a held one keeps no other waiting. */
export class Member {
  private readonly joins: Pending<JoinGroupResponse>[] = [];

  constructor(
    private readonly group: Group,
    private readonly name: string,
    private readonly settings: Sparse<JoinGroupRequest>,
  ) {}

  /** Who the member is, by the responses to its joins so far. */
  get identity(): HeartbeatRequest {
    return {
      groupId: this.group.id,
      groupInstanceId: this.settings.groupInstanceId ?? null,
      memberId: this.lastJoin(ErrorCode.NONE, ErrorCode.MEMBER_ID_REQUIRED)?.memberId ?? '',
      generationId: this.lastJoin(ErrorCode.NONE)?.generationId ?? -1,
    };
  }

  get client(): Client {
    return this.group.t.connect(this.group.coordinator, this.name);
  }

  /** Gets a dynamic member its id, which leaves it pending. */
  async identify(): Promise<this> {
    if (!this.settings.groupInstanceId) await this.join().quietly();
    return this;
  }

  join(changes: Sparse<JoinGroupRequest> = {}, version?: number): Pending<JoinGroupResponse> {
    const usual = {
      sessionTimeoutMs: NEVER_MS,
      rebalanceTimeoutMs: NEVER_MS,
      protocolType: 'consumer',
      protocols: protocols(this.group.t.name, 'range'),
    };
    const request = { ...usual, ...this.identity, ...this.settings, ...changes };
    const join = this.client.send(Api.JoinGroup, request, version);
    this.joins.push(join);
    return join;
  }

  /** Each of `assignees` gets the partition that is its place in the list. */
  sync(assignees: Member[] = [], changes: Sparse<SyncGroupRequest> = {}, version?: number): Pending<SyncGroupResponse> {
    const assignments = assignees.map((member, index) => ({
      memberId: member.identity.memberId,
      assignment: encodeVersioned(Data.ConsumerProtocolAssignment, 0, {
        assignedPartitions: [{ topic: this.group.t.name, partitions: [index] }],
        userData: toUtf8(member.name),
      }),
    }));
    const agreed = {
      protocolType: this.settings.protocolType ?? 'consumer',
      protocolName: this.lastJoin(ErrorCode.NONE)?.protocolName ?? 'range',
    };
    return this.client.send(Api.SyncGroup, { ...this.identity, ...agreed, assignments, ...changes }, version);
  }

  async heartbeat(changes: Sparse<HeartbeatRequest> = {}, version?: number): Promise<void> {
    await this.client.ask(Api.Heartbeat, { ...this.identity, ...changes }, version);
  }

  /** Heartbeats for that long, without recording the responses. */
  async keepAlive(forMs: number): Promise<void> {
    const { t } = this.group;
    for (const endMs = t.target.nowMs + forMs; t.target.nowMs < endMs; await t.wait(250)) {
      await this.client.send(Api.Heartbeat, this.identity).quietly();
    }
  }

  async leave(changes: Sparse<HeartbeatRequest> = {}, version?: number): Promise<void> {
    const identity = { ...this.identity, ...changes };
    await this.client.ask(Api.LeaveGroup, { ...identity, members: [identity] }, version);
  }

  async commit(committedOffset: number, changes: Sparse<HeartbeatRequest> = {}, version?: number): Promise<void> {
    const { generationId, ...identity } = { ...this.identity, ...changes };
    const request = this.group.commitRequest([{ committedOffset }], {
      ...identity,
      generationIdOrMemberEpoch: generationId,
    });
    await this.client.ask(Api.OffsetCommit, request, version);
  }

  private lastJoin(...errorCodes: number[]): JoinGroupResponse | undefined {
    const responses = this.joins.flatMap(({ outcome }) => (typeof outcome === 'object' ? outcome : []));
    return responses.findLast(({ errorCode }) => errorCodes.includes(errorCode));
  }
}
