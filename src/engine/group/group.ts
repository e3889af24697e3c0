import type { GroupStateName } from '../../model/state';
import { ErrorCode, type JoinGroupResponse, type JoinGroupResponseMember } from '../../protocol';
import { groupBy } from '../collections';
import type { Timer } from '../sim/timer';
import { CONSUMER_PROTOCOL, subscribedTopics } from './consumer-protocol';
import { metadataFor, type Member, type Terms } from './member';
import { Offsets } from './offsets';
import { Rebalancer } from './rebalancer';
import type { Shard } from './shard';

/** A classic group as its coordinator holds it: who is in it, and what they agreed on. `rebalancer` moves it between states. */
export class Group {
  readonly protocol = 'classic';
  state: Exclude<GroupStateName, 'Dead' | 'Assigning' | 'Reconciling'> = 'Empty';
  stateTimestamp: number;
  generation = 0;
  /** Null for a group that has only ever committed offsets. */
  protocolType: string | null = null;
  protocolName: string | null = null;
  leaderId: string | null = null;
  /** In the order that they joined. */
  readonly members = new Map<string, Member>();
  /** Ids that were handed out with MEMBER_ID_REQUIRED, each with the timer that forgets it. */
  readonly pendingMembers = new Map<string, Timer>();
  readonly rebalancer: Rebalancer;

  constructor(
    readonly id: string,
    readonly shard: Shard,
    readonly offsets = new Offsets(),
  ) {
    this.stateTimestamp = shard.broker.sim.timestampMs;
    this.rebalancer = new Rebalancer(this);
  }

  /** False once it is deleted or unloaded: Kafka's state Dead. */
  get isLive(): boolean {
    return this.shard.groups.get(this.id) === this;
  }

  get all(): Member[] {
    return [...this.members.values()];
  }

  get rebalanceTimeoutMs(): number {
    return this.all.reduce((longest, member) => Math.max(longest, member.rebalanceTimeoutMs), 0);
  }

  get sharedProtocols(): string[] {
    return this.all[0]?.protocols.map(({ name }) => name).filter((name) => this.isShared(name)) ?? [];
  }

  enter(state: Group['state']): void {
    this.state = state;
    this.stateTimestamp = this.shard.broker.sim.timestampMs;
  }

  staticMember(instanceId: string): Member | undefined {
    return this.all.find((member) => member.instanceId === instanceId);
  }

  /** The member that a request speaks for, or the error code. A generation, if given, must be the current one. */
  find(memberId: string, instanceId: string | null, generation = this.generation): Member | number {
    const member = this.members.get(memberId);
    const isImpostor = instanceId !== null && member?.instanceId !== instanceId;
    if (member && !isImpostor && generation === this.generation) return member;
    this.shard.broker.world.groupWatch.blame(this, memberId);
    if (isImpostor && this.staticMember(instanceId)) return ErrorCode.FENCED_INSTANCE_ID;
    return member && !isImpostor ? ErrorCode.ILLEGAL_GENERATION : ErrorCode.UNKNOWN_MEMBER_ID;
  }

  supports(protocolType: string, { protocols }: Terms): boolean {
    if (this.state === 'Empty') return protocolType !== '' && protocols.length > 0;
    return protocolType === this.protocolType && protocols.some(({ name }) => this.isShared(name));
  }

  /** Each member backs its first protocol that everyone has. Kafka breaks a tie by hash order; here, by seniority. */
  vote(): string | null {
    const shared = new Set(this.sharedProtocols);
    const votes = groupBy(this.all, ({ protocols }) => protocols.find(({ name }) => shared.has(name))?.name ?? null);
    return [...votes].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? null;
  }

  /** The topics that the members subscribe to, or undefined where the coordinator cannot tell. */
  subscriptions(): ReadonlySet<string> | undefined {
    if (this.protocolType !== CONSUMER_PROTOCOL) return undefined;
    const lists = this.all.map((member) => subscribedTopics(metadataFor(member, this.protocolName)));
    return lists.every((topics) => topics !== undefined) ? new Set(lists.flat()) : undefined;
  }

  /** The current generation, as JoinGroup reports it. */
  joinResponse(member: Member, withMembers = member.id === this.leaderId): JoinGroupResponse {
    const describe = (other: Member): JoinGroupResponseMember => ({
      memberId: other.id,
      groupInstanceId: other.instanceId,
      metadata: metadataFor(other, this.protocolName),
    });
    return {
      errorCode: ErrorCode.NONE,
      generationId: this.generation,
      protocolType: this.protocolType,
      protocolName: this.protocolName,
      leader: this.leaderId ?? '',
      skipAssignment: false,
      memberId: member.id,
      members: withMembers ? this.all.map(describe) : [],
    };
  }

  /** For a group that this coordinator no longer holds. */
  dissolve(): void {
    this.rebalancer.dissolve();
  }

  private isShared(protocol: string): boolean {
    for (const { protocols } of this.members.values())
      if (!protocols.some(({ name }) => name === protocol)) return false;
    return true;
  }
}
