import type { TrafficRun } from '../../model/activity';
import type { EventTypes } from '../../model/events';
import { LIMITS } from '../../model/limits';
import { stateMap, type Rebalance, type RebalanceCause, type RemovalCause } from '../../model/state';
import { getOrCreate } from '../collections';
import { pushBounded } from '../sim/history';
import type { Sim } from '../sim/sim';
import { readAssignment } from './consumer-protocol';
import type { Group } from './group';
import type { Member } from './member';
import type { Shard } from './shard';

export interface MemberLabel {
  /** Its key in the state: the client id, with `#2` and so on where several share one. */
  key: string;
  node: string;
  heartbeat?: TrafficRun;
  commit?: TrafficRun;
}

export interface WatchedGroup {
  /** The group in its latest coordinator, which may since have died. */
  group: Group;
  readonly rebalances: Rebalance[];
}

/**
 * Follows each group from one coordinator to the next, and records what happens to it. A deposed coordinator that has
 * not heard yet goes on with its own copy of the group; that copy is not followed.
 */
export class GroupWatch {
  readonly groups = new Map<string, WatchedGroup>();
  private readonly labels = new WeakMap<Member, MemberLabel>();
  /** The latest coordinator of each offsets partition. */
  private readonly shards = new Map<number, Shard>();

  /** The latest removals, by member id. */
  private readonly removals = new Map<string, number | null>();

  constructor(private readonly sim: Sim) {}

  label(member: Member): MemberLabel {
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
      const before = this.groups.get(group.id)?.group.members;
      for (const member of group.all) {
        const known = before?.get(member.id);
        if (known) this.labels.set(member, this.label(known));
      }
      for (const member of group.all) if (!this.labels.has(member)) this.name(group, member, member.clientId);
      this.created(group);
      this.endRebalance(group);
      const { id, state, generation } = group;
      this.sim.note({
        type: 'groupLoaded',
        group: id,
        broker: shard.broker.id,
        state,
        generation,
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

  created(group: Group): void {
    if (this.shards.get(group.shard.partition.index) !== group.shard) return;
    getOrCreate(this.groups, group.id, () => ({ group, rebalances: [] })).group = group;
  }

  deleted(group: Group): void {
    if (this.follows(group)) this.forget(group.id);
  }

  memberJoined(group: Group, member: Member, node: string, reason: string | null): void {
    const isNew = !this.labels.has(member);
    if (isNew) this.name(group, member, node);
    else this.label(member).node = node;
    if (this.follows(group)) this.sim.record({ type: 'memberJoined', ...this.of(group, member), isNew, reason });
  }

  memberSynced(group: Group, member: Member): void {
    if (this.follows(group))
      this.sim.record({ type: 'memberSynced', ...this.of(group, member), generation: group.generation });
  }

  memberRemoved(group: Group, member: Member, why: RemovalCause, timeoutMs: number | null): void {
    if (this.follows(group)) this.sim.record({ type: 'memberRemoved', ...this.of(group, member), why, timeoutMs });
    this.removals.set(member.id, this.sim.cause);
    if (this.removals.size > LIMITS.clients) this.removals.delete(this.removals.keys().next().value as string);
    // Its successor is labelled afresh when it joins.
    if (why === 'member-replaced') this.labels.delete(member);
  }

  /** Gives the event that members' rejoins will have as their cause. */
  rebalanceStarted(
    group: Group,
    trigger: RebalanceCause,
    by: Member | undefined,
    reason: string | null,
  ): number | null {
    const watched = this.follows(group);
    if (!watched) return this.sim.cause;
    const member = by ? this.label(by).key : null;
    this.endRebalance(group);
    pushBounded(
      watched.rebalances,
      { startMs: this.sim.nowMs, endMs: null, cause: trigger, member },
      LIMITS.rebalancesPerGroup,
    );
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
    if (group.state === 'Empty') this.endRebalance(group);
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
    this.endRebalance(group);
    const assignments = stateMap(
      group.all.map((member) => [this.label(member).key, readAssignment(member.assignment)]),
    );
    this.sim.record({ type: 'groupStable', group: group.id, generation: group.generation, assignments });
  }

  /** Counts a heartbeat or a commit that was accepted. */
  count(group: Group, member: Member, kind: TrafficRun['kind']): void {
    if (!this.follows(group)) return;
    const label = this.label(member);
    label[kind] = this.sim.history.count(label[kind], { kind, group: group.id, member: label.key }, this.sim.nowMs);
  }

  /** A request of this member is being turned down. What the member does about it follows from its removal. */
  blame(group: Group, memberId: string): void {
    this.sim.cause = this.removals.get(memberId) ?? group.rebalancer.startEvent;
  }

  /** The event that kept the member's heartbeats away, if one did. */
  silenceOf(group: Group, member: Member): number | null {
    return this.sim.network.silencedBy(
      this.label(member).node,
      group.shard.broker.process.name,
      member.sessionTimer.startMs,
    );
  }

  leaderKey({ members, leaderId }: Group): string | null {
    const leader = members.get(leaderId ?? '');
    return leader ? this.label(leader).key : null;
  }

  private follows(group: Group): WatchedGroup | undefined {
    const watched = this.groups.get(group.id);
    return watched?.group === group ? watched : undefined;
  }

  private forget(id: string): void {
    this.groups.delete(id);
    this.sim.note({ type: 'groupDeleted', group: id });
  }

  private keys(group: Group): string[] {
    return group.all.flatMap((member) => this.labels.get(member)?.key ?? []);
  }

  private of(group: Group, member: Member): { group: string; member: string; node: string } {
    const { key, node } = this.label(member);
    return { group: group.id, member: key, node };
  }

  private name(group: Group, member: Member, node: string): void {
    const taken = new Set(this.keys(group));
    let key = member.clientId;
    for (let number = 2; taken.has(key); number++) key = `${member.clientId}#${number}`;
    this.labels.set(member, { key, node });
  }

  /** A member that no longer shares its client id with an older one goes by the plain id. */
  private compactKeys(group: Group): void {
    const taken = new Set(this.keys(group));
    for (const member of group.all) {
      if (taken.has(member.clientId)) continue;
      const { key: previous, node } = this.label(member);
      taken.add(member.clientId);
      this.labels.set(member, { key: member.clientId, node });
      this.sim.note({ type: 'memberRenamed', ...this.of(group, member), previous });
    }
  }

  private endRebalance(group: Group): void {
    const last = this.follows(group)?.rebalances.at(-1);
    if (last) last.endMs ??= this.sim.nowMs;
  }
}
