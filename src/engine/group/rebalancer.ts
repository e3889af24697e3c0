import type { EventTypes } from '../../model/events';
import { OFFSETS_TOPIC } from '../../model/names';
import type { RebalanceCause, RemovalCause } from '../../model/state';
import { ErrorCode, NO_BYTES, type SyncGroupResponse } from '../../protocol';
import { upset } from '../ledger/blame';
import type { Sim } from '../sim/sim';
import type { Timer } from '../sim/timer';
import type { Group } from './group';
import { answerJoin, answerSync, joinRefusal, syncRefusal, type Identity, type Member, type Terms } from './member';
import type { GroupWatch, Watchable } from './watch';

/** A new member's first JoinGroup is held for this long at most, whatever its session timeout. */
const NEW_MEMBER_JOIN_TIMEOUT_MS = 300_000;

/** The classic protocol's state machine for one group: members come and go, and each change runs a join and a sync. */
export class Rebalancer {
  /** Ends the join phase: the initial delay, or the rebalance timeout. */
  readonly joinTimer: Timer;
  /** Set during the initial delay: how much longer it may grow, and whether it will. */
  initialDelay: { budgetMs: number; windowMs: number; extend: boolean } | undefined;
  /** The event that started the latest rebalance: the cause of what members do when they hear of it. */
  startEvent: number | null = null;
  private readonly syncTimer: Timer;
  private readonly unsynced = new Set<Member>();
  private readonly sim: Sim;
  private readonly watch: GroupWatch;

  constructor(private readonly group: Group) {
    const { process, world } = group.shard.broker;
    this.sim = world.sim;
    this.watch = world.groupWatch;
    this.joinTimer = process.timer(() => this.onJoinTimer());
    this.syncTimer = process.timer(() => this.onSyncTimeout());
  }

  /** Adds a member without starting anything, as when the group is loaded. */
  admit(identity: Identity, terms: Terms): Member {
    const { group } = this;
    const sessionTimer = group.shard.broker.process.timer(() => this.onSessionTimeout(member));
    const member: Member = { ...identity, ...terms, assignment: NO_BYTES, isNew: false, sessionTimer };
    group.members.set(member.id, member);
    group.leaderId ??= member.id;
    return member;
  }

  /** Starts the wait of a member that has just been admitted, with its JoinGroup held. */
  welcome(member: Member, reason: string | null): void {
    const { group, initialDelay } = this;
    member.isNew = true;
    member.sessionTimer.set(NEW_MEMBER_JOIN_TIMEOUT_MS);
    this.forgetPending(member.id);
    // Kafka 3.9 extends the delay only for a group's very first generation.
    if (initialDelay && (group.generation === 0 || group.shard.isKafka4)) initialDelay.extend = true;
    this.start('member-joined', member, reason);
  }

  addPending(memberId: string, timeoutMs: number): void {
    this.group.pendingMembers.set(
      memberId,
      this.group.shard.broker.process.after(timeoutMs, () => this.removePending(memberId)),
    );
  }

  forgetPending(memberId: string): void {
    this.group.pendingMembers.get(memberId)?.cancel();
    this.group.pendingMembers.delete(memberId);
  }

  removePending(memberId: string): void {
    this.forgetPending(memberId);
    this.finishJoinIfAllIn();
  }

  renewSession(member: Member): void {
    member.sessionTimer.set(member.sessionTimeoutMs);
  }

  /** Removes a member, and rebalances without it. */
  expel(member: Member, why: RemovalCause, timeoutMs: number | null, reason: string | null = null): void {
    answerJoin(member, joinRefusal(ErrorCode.UNKNOWN_MEMBER_ID, ''));
    this.remove(member, why, timeoutMs, reason);
    this.start(why, member, reason);
  }

  /** Only takes the member off the list. */
  remove(member: Member, why: RemovalCause, timeoutMs: number | null, reason?: string | null): void {
    const { group } = this;
    member.sessionTimer.cancel();
    this.unsynced.delete(member);
    group.members.delete(member.id);
    if (group.leaderId === member.id) group.leaderId = group.all[0]?.id ?? null;
    this.watch.memberRemoved(group, member, why, timeoutMs, reason);
  }

  /** Starts a rebalance unless one is being prepared, and ends its join phase if everyone is already in. */
  start(trigger: RebalanceCause, member: Watchable | undefined, reason: string | null): void {
    const { group } = this;
    if (group.state !== 'PreparingRebalance') {
      this.startEvent = this.watch.rebalanceStarted(group, trigger, member, reason);
      if (group.state === 'CompletingRebalance') this.failSyncs(ErrorCode.REBALANCE_IN_PROGRESS);
      this.unsynced.clear();
      this.syncTimer.cancel();
      const delayMs = group.shard.broker.config.settings['group.initial.rebalance.delay.ms'];
      const budgetMs = Math.max(group.rebalanceTimeoutMs - delayMs, 0);
      this.initialDelay = group.state === 'Empty' ? { budgetMs, windowMs: delayMs, extend: false } : undefined;
      this.joinTimer.set(this.initialDelay ? delayMs : group.rebalanceTimeoutMs);
      group.enter('PreparingRebalance');
    }
    this.finishJoinIfAllIn();
  }

  finishJoinIfAllIn(): void {
    const { group } = this;
    if (group.state !== 'PreparingRebalance' || this.initialDelay || group.pendingMembers.size > 0) return;
    for (const member of group.members.values()) if (!member.heldJoin) return;
    this.finishJoin('all-joined');
  }

  /** Notes a SyncGroup. The leader's brings the assignment, which goes out once `__consumer_offsets` has it. */
  synced(member: Member, assignments: ReadonlyMap<string, Uint8Array>): void {
    const { group } = this;
    const { generation } = group;
    this.watch.memberSynced(group, member, generation);
    if (this.unsynced.delete(member) && this.unsynced.size === 0) this.syncTimer.cancel();
    if (group.state !== 'CompletingRebalance' || member.id !== group.leaderId) return;

    const assignmentOf = ({ id }: Member): Uint8Array => assignments.get(id) ?? NO_BYTES;
    group.shard.storeGroup(group, assignmentOf, (errorCode) => {
      if (!group.isLive || group.state !== 'CompletingRebalance' || group.generation !== generation) return;
      if (errorCode !== ErrorCode.NONE) {
        this.failSyncs(errorCode);
        this.sim.cause =
          upset(this.sim, { topic: OFFSETS_TOPIC, partition: group.shard.partition.index }) ?? this.sim.cause;
        return this.start('assignment-not-stored', undefined, null);
      }
      for (const each of group.all) each.assignment = assignmentOf(each);
      group.enter('Stable');
      this.watch.stable(group);
      for (const each of group.all) if (answerSync(each, this.syncResponse(each))) this.renewSession(each);
    });
  }

  syncResponse({ assignment }: Member): SyncGroupResponse {
    const { protocolType, protocolName } = this.group;
    return { errorCode: ErrorCode.NONE, protocolType, protocolName, assignment };
  }

  /** For a group that this coordinator no longer holds. */
  dissolve(): void {
    const { group } = this;
    for (const timer of [this.joinTimer, this.syncTimer, ...group.pendingMembers.values()]) timer.cancel();
    for (const member of group.all) member.sessionTimer.cancel();
    this.refuseHeld(ErrorCode.NOT_COORDINATOR);
  }

  refuseHeld(errorCode: number): void {
    for (const member of this.group.all) {
      answerJoin(member, joinRefusal(errorCode, member.id));
      answerSync(member, syncRefusal(errorCode));
    }
  }

  private failSyncs(errorCode: number): void {
    for (const member of this.group.all) {
      member.assignment = NO_BYTES;
      if (answerSync(member, syncRefusal(errorCode))) this.renewSession(member);
    }
  }

  private onJoinTimer(): void {
    const delay = this.initialDelay;
    if (!delay?.extend || delay.budgetMs === 0) return this.finishJoin(delay ? 'initial-delay' : 'rebalance-timeout');
    const windowMs = Math.min(
      this.group.shard.broker.config.settings['group.initial.rebalance.delay.ms'],
      delay.budgetMs,
    );
    this.initialDelay = { budgetMs: Math.max(delay.budgetMs - delay.windowMs, 0), windowMs, extend: false };
    this.joinTimer.set(windowMs);
  }

  private finishJoin(endedBy: EventTypes['joinCompleted']['endedBy']): void {
    const { group, sim } = this;
    const waitedMs = sim.nowMs - this.joinTimer.startMs;
    this.joinTimer.cancel();
    this.initialDelay = undefined;
    // A static member that is absent keeps its place, and gets an assignment all the same.
    for (const member of group.all.filter(({ heldJoin, instanceId }) => !heldJoin && instanceId === null)) {
      sim.cause = this.startEvent;
      this.remove(member, 'rebalance-timeout', waitedMs);
    }
    const present = group.all.filter(({ heldJoin }) => heldJoin);
    if (!present[0] && group.members.size > 0) return void this.joinTimer.set(group.rebalanceTimeoutMs);
    if (!present.some(({ id }) => id === group.leaderId)) group.leaderId = present[0]?.id ?? null;

    group.generation++;
    group.protocolName = group.vote();
    group.enter(present[0] ? 'CompletingRebalance' : 'Empty');
    this.watch.joinCompleted(group, endedBy);
    if (!present[0])
      return group.shard.storeGroup(
        group,
        () => NO_BYTES,
        () => undefined,
      );
    for (const member of group.all) {
      answerJoin(member, group.joinResponse(member));
      this.renewSession(member);
      member.isNew = false;
      this.unsynced.add(member);
    }
    this.syncTimer.set(group.rebalanceTimeoutMs);
  }

  private onSyncTimeout(): void {
    const late = [...this.unsynced];
    if (late.length === 0) return;
    for (const member of late) this.remove(member, 'sync-timeout', this.sim.nowMs - this.syncTimer.startMs);
    this.start('sync-timeout', late[0], null);
  }

  private onSessionTimeout(member: Member): void {
    // A member whose request is held cannot heartbeat. Its timer starts again when it is answered.
    if (!member.isNew && (member.heldJoin ?? member.heldSync)) return;
    this.sim.cause = this.watch.blameSession(this.group, member);
    this.expel(member, 'session-timeout', member.isNew ? NEW_MEMBER_JOIN_TIMEOUT_MS : member.sessionTimeoutMs);
  }
}
