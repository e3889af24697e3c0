import type { TrafficRun } from '../../model/activity';
import type { EventTypes } from '../../model/events';
import { LIMITS } from '../../model/limits';
import { stateMap, type RebalanceCause, type RemovalCause } from '../../model/state';
import { getOrCreate } from '../collections';
import { pastSilence } from '../ledger/blame';
import type { Sim } from '../sim/sim';
import { readAssignment } from './consumer-protocol';
import { ConsumerWatch } from './consumer/watch';
import type { Group } from './group';
import type { Member } from './member';
import type { AnyGroup, Shard } from './shard';

/** A member of either protocol. */
export type Watchable = Pick<Member, 'id' | 'clientId' | 'sessionTimer'>;

export interface MemberLabel {
  /** Its key in the state: the client id, with `#2` and so on where several share one. */
  key: string;
  node: string;
  heartbeat?: TrafficRun;
  commit?: TrafficRun;
}

export interface WatchedGroup {
  /** The group in its latest coordinator, which may since have died. */
  group: AnyGroup;
}

/**
 * Follows each group from one coordinator to the next, and records what happens to it. A deposed coordinator that has
 * not heard yet goes on with its own copy of the group; that copy is not followed.
 */
export class GroupWatch {
  readonly groups = new Map<string, WatchedGroup>();
  readonly consumer: ConsumerWatch;
  private readonly labels = new WeakMap<Watchable, MemberLabel>();
  /** The latest coordinator of each offsets partition. */
  private readonly shards = new Map<number, Shard>();

  /** The latest removals, by member id. */
  private readonly removals = new Map<string, number | null>();

  constructor(private readonly sim: Sim) {
    this.consumer = new ConsumerWatch(sim, this);
  }

  label(member: Watchable): MemberLabel {
    return this.labels.get(member) ?? { key: member.clientId, node: member.clientId };
  }

  loaded(shard: Shard): void {
    const { partition } = shard;
    if (!shard.supersedes(this.shards.get(partition.index))) return;
    this.shards.set(partition.index, shard);
    // What was never written is gone with the old coordinator.
    for (const [id, { group }] of this.groups) {
      if (group.shard.partition.index === partition.index && !shard.groups.has(id)) this.forget(id);
    }
    for (const group of shard.groups.values()) {
      this.relabel(this.groups.get(group.id)?.group, group);
      this.created(group);
      if (group.protocol === 'consumer') this.consumer.found(group, group.state);
      const { id, state, generation } = group;
      this.sim.note({
        type: 'groupLoaded',
        group: id,
        broker: shard.broker.id,
        state,
        generation,
        ...(group.protocol === 'consumer' && { protocol: group.protocol }),
        members: this.keys(group),
      });
      this.compactKeys(group);
    }
  }

  unloaded({ groups, broker }: Shard): void {
    for (const group of groups.values()) {
      if (this.follows(group)) this.sim.note({ type: 'groupUnloaded', group: group.id, broker: broker.id });
    }
  }

  created(group: AnyGroup): void {
    if (this.shards.get(group.shard.partition.index) !== group.shard) return;
    getOrCreate(this.groups, group.id, () => ({ group })).group = group;
  }

  converted(before: AnyGroup, after: AnyGroup, generation: number): void {
    this.relabel(before, after);
    const watched = this.follows(before);
    if (!watched) return;
    watched.group = after;
    const members = this.keys(after);
    const state = members.length > 0 ? 'Stable' : 'Empty';
    if (after.protocol === 'consumer') this.consumer.found(after, before.state);
    this.sim.record({ type: 'groupConverted', group: after.id, protocol: after.protocol, state, generation, members });
  }

  deleted(group: AnyGroup): void {
    if (this.follows(group)) this.forget(group.id);
  }

  memberJoined(
    group: AnyGroup,
    member: Watchable,
    node: string,
    reason: string | null,
    topics: readonly string[],
  ): void {
    const isNew = !this.labels.has(member);
    if (isNew) this.name(group, member, node);
    else this.label(member).node = node;
    if (this.follows(group))
      this.sim.record({ type: 'memberJoined', ...this.of(group, member), isNew, reason, topics });
  }

  memberSynced(group: AnyGroup, member: Watchable, generation: number): void {
    if (this.follows(group)) this.sim.record({ type: 'memberSynced', ...this.of(group, member), generation });
  }

  memberRemoved(
    group: AnyGroup,
    member: Watchable,
    why: RemovalCause,
    timeoutMs: number | null,
    reason?: string | null,
  ): void {
    if (this.follows(group))
      this.sim.record({ type: 'memberRemoved', ...this.of(group, member), why, timeoutMs, ...(reason && { reason }) });
    this.removals.set(member.id, this.sim.cause);
    if (this.removals.size > LIMITS.clients) this.removals.delete(this.removals.keys().next().value as string);
    // Its successor is labelled afresh when it joins.
    if (why === 'member-replaced') this.labels.delete(member);
  }

  /** Gives the event that members' rejoins will have as their cause. */
  rebalanceStarted(
    group: Group,
    trigger: RebalanceCause,
    by: Watchable | undefined,
    reason: string | null,
  ): number | null {
    if (!this.follows(group)) return this.sim.cause;
    const member = by ? this.label(by).key : null;
    return this.sim.record({
      type: 'rebalanceStarted',
      group: group.id,
      generation: group.generation,
      trigger,
      member,
      reason,
    });
  }

  joinCompleted(group: Group, endedBy: EventTypes['joinCompleted']['endedBy']): void {
    if (!this.follows(group)) return;
    this.compactKeys(group);
    const { id, generation, protocolName: assignor } = group;
    const leader = this.leaderKey(group);
    this.sim.record({
      type: 'joinCompleted',
      group: id,
      generation,
      leader,
      assignor,
      members: this.keys(group),
      endedBy,
    });
  }

  stable(group: Group): void {
    if (!this.follows(group)) return;
    const assignments = stateMap(
      group.all.map((member) => [this.label(member).key, readAssignment(member.assignment)]),
    );
    this.sim.record({ type: 'groupStable', group: group.id, generation: group.generation, assignments });
  }

  /** Counts a heartbeat or a commit that was accepted. */
  count(group: AnyGroup, member: Watchable, kind: TrafficRun['kind']): void {
    if (!this.follows(group)) return;
    const label = this.label(member);
    label[kind] = this.sim.history.count(label[kind], { kind, group: group.id, member: label.key }, this.sim.nowMs);
  }

  /** A request of this member is being turned down. What the member does about it follows from its removal. */
  blame(group: AnyGroup, memberId: string): void {
    const rebalance = group.protocol === 'classic' ? group.rebalancer.startEvent : this.consumer.lastEpochEvent(group);
    this.sim.cause = this.removals.get(memberId) ?? rebalance;
  }

  /** The event that kept the member's heartbeats away, if one did. */
  silenceOf(group: AnyGroup, member: Watchable, sinceMs = member.sessionTimer.startMs): number | null {
    return this.sim.network.silencedBy(this.label(member).node, group.shard.broker.process.name, sinceMs);
  }

  /** Whether a simulated member sent the request in hand for its poll timeout. Most clients give no reason. */
  get followsPollTimeout(): boolean {
    const { cause, history } = this.sim;
    return cause !== null && history.events.findLast(({ id }) => id <= cause)?.type === 'pollTimeout';
  }

  /** Why its session has run out. */
  blameSession(group: AnyGroup, member: Watchable, sinceMs = member.sessionTimer.startMs): number | null {
    return this.silenceOf(group, member, sinceMs) ?? pastSilence(this.sim, group.id, this.label(member).node, sinceMs);
  }

  leaderKey({ members, leaderId }: Group): string | null {
    const leader = members.get(leaderId ?? '');
    return leader ? this.label(leader).key : null;
  }

  follows(group: AnyGroup): WatchedGroup | undefined {
    const watched = this.groups.get(group.id);
    return watched?.group === group ? watched : undefined;
  }

  private forget(id: string): void {
    this.groups.delete(id);
    this.sim.note({ type: 'groupDeleted', group: id });
  }

  private keys(group: AnyGroup): string[] {
    return group.all.flatMap((member) => this.labels.get(member)?.key ?? []);
  }

  of(group: AnyGroup, member: Watchable): { group: string; member: string; node: string } {
    const { key, node } = this.label(member);
    return { group: group.id, member: key, node };
  }

  private name(group: AnyGroup, member: Watchable, node: string): void {
    const taken = new Set(this.keys(group));
    let key = member.clientId;
    for (let number = 2; taken.has(key); number++) key = `${member.clientId}#${number}`;
    this.labels.set(member, { key, node });
  }

  /** A member that no longer shares its client id with an older one goes by the plain id. */
  compactKeys(group: AnyGroup): void {
    const taken = new Set(this.keys(group));
    for (const member of group.all) {
      if (taken.has(member.clientId)) continue;
      const { key: previous, node } = this.label(member);
      taken.add(member.clientId);
      this.labels.set(member, { key: member.clientId, node });
      this.sim.note({ type: 'memberRenamed', ...this.of(group, member), previous });
    }
  }

  /** Members keep their labels from one copy of a group to the next. */
  private relabel(before: AnyGroup | undefined, group: AnyGroup): void {
    for (const member of group.all) {
      const known = before?.members.get(member.id);
      if (known) this.labels.set(member, this.label(known));
    }
    for (const member of group.all) if (!this.labels.has(member)) this.name(group, member, member.clientId);
  }
}
