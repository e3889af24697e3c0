import { stateMap, type Assignment, type RebalanceCause, type RemovalCause } from '../../../model/state';
import { AWAY_EPOCH } from '../../../model/consumer-protocol';
import { topicChange } from '../../ledger/blame';
import type { Sim } from '../../sim/sim';
import type { GroupWatch, WatchedGroup } from '../watch';
import type { ConsumerGroup } from './group';
import type { ConsumerMember } from './member';
import { toAssignment, type PartitionKey } from './partitions';
import { ownedIn, type Progress } from './tables';

/** The events that a group's next steps follow from. They outlast a change of coordinator. */
interface Trail {
  epochRaised: number | null;
  targetAssigned: number | null;
  /** By partition, the event in which its last owner let go of it. */
  readonly releases: Map<PartitionKey, number | null>;
  /** By member id, the event that its rebalance timer, or an absent one's session timer, is running for. */
  readonly deadlines: Map<string, number | null>;
  /** Whether the last event about its state says that it is Stable or Empty. */
  isAtRest: boolean;
}

/** Records what happens to the consumer groups that a `GroupWatch` follows. */
export class ConsumerWatch {
  private readonly trails = new WeakMap<WatchedGroup, Trail>();

  constructor(
    private readonly sim: Sim,
    private readonly watch: GroupWatch,
  ) {}

  epochRaised(group: ConsumerGroup, trigger: RebalanceCause, by: ConsumerMember | undefined): void {
    const trail = this.trailOf(group);
    if (!trail) return;
    if (trigger === 'metadata-changed') this.sim.cause = topicChange(this.sim, [...group.subscriptions()]);
    const member = by ? this.watch.label(by).key : null;
    trail.isAtRest = false;
    trail.epochRaised = this.sim.record({ type: 'rebalanceStarted', ...this.of(group), trigger, member, reason: null });
  }

  targetAssigned(group: ConsumerGroup, moved: number): void {
    const trail = this.trailOf(group);
    if (!trail) return;
    const { id, assignmentEpoch: generation, assignor } = group;
    const targets = this.perMember(group, (memberId) => group.targetOf(memberId));
    const event = { type: 'targetAssigned', group: id, generation, assignor, targets, moved } as const;
    trail.targetAssigned = this.sim.record(event, trail.epochRaised);
  }

  reconciled(group: ConsumerGroup, member: ConsumerMember, before: Progress): void {
    const trail = this.trailOf(group);
    if (!trail) return;
    const now = group.progressOf(member.id);
    const [had, has] = [new Set(ownedIn(before)), new Set(ownedIn(now))];
    const gained = [...has].filter((key) => !had.has(key));
    const released = [...had].filter((key) => !has.has(key));
    const named = (keys: Iterable<PartitionKey>): Assignment => toAssignment(group.shard.broker.metadata, keys);
    const isOwnDoing = released.length > 0 || before.epoch === 0;
    const event = this.sim.record(
      {
        type: 'memberReconciled',
        ...this.watch.of(group, member),
        epoch: now.epoch,
        state: now.state,
        assignment: named(has),
        gained: named(gained),
        released: named(released),
        revoking: named(now.revoking.keys()),
        awaiting: named([...group.targetOf(member.id)].filter((key) => !has.has(key))),
      },
      latest([isOwnDoing ? this.sim.cause : null, this.enabling(trail, gained)]),
    );
    for (const key of released) trail.releases.set(key, event);
    trail.deadlines.set(member.id, event);
  }

  wentAway(group: ConsumerGroup, member: ConsumerMember, released: Iterable<PartitionKey>): void {
    const trail = this.trailOf(group);
    if (!trail) return;
    const timeoutMs = member.sessionTimer.dueMs - this.sim.nowMs;
    const event = this.sim.record({ type: 'memberAway', ...this.watch.of(group, member), timeoutMs });
    for (const key of released) trail.releases.set(key, event);
    trail.deadlines.set(member.id, event);
    trail.isAtRest = false;
  }

  /** The running task has just freed these partitions by removing their member. */
  freed(group: ConsumerGroup, memberId: string, keys: readonly PartitionKey[]): void {
    const trail = this.trailOf(group);
    trail?.deadlines.delete(memberId);
    for (const key of keys) trail?.releases.set(key, this.sim.cause);
  }

  /** Call it after each change. */
  changed(group: ConsumerGroup): void {
    const trail = this.trailOf(group);
    if (!trail || trail.isAtRest) return;
    const { state } = group;
    if (state !== 'Empty' && state !== 'Stable') return;
    trail.isAtRest = true;
    trail.releases.clear();
    if (state === 'Empty') {
      const nobody = { leader: null, assignor: null, members: [] };
      this.sim.note({ type: 'joinCompleted', ...this.of(group), ...nobody, endedBy: 'all-joined' });
      return;
    }
    this.watch.compactKeys(group);
    const assignments = this.perMember(group, (memberId) => ownedIn(group.progressOf(memberId)));
    this.sim.note({ type: 'groupStable', ...this.of(group), assignments });
  }

  /** The group has come from the log, or from the classic protocol, in this state. */
  found(group: ConsumerGroup, state: string): void {
    const trail = this.trailOf(group);
    if (trail) trail.isAtRest = state === 'Stable' || state === 'Empty';
  }

  /** Why a classic member is asked to rejoin. */
  reasonToMove(group: ConsumerGroup, member: ConsumerMember): number | null {
    const trail = this.trailOf(group);
    if (!trail) return null;
    const { state, assigned } = group.progressOf(member.id);
    if (state === 'UNREVOKED_PARTITIONS') return trail.deadlines.get(member.id) ?? null;
    const missing = [...group.targetOf(member.id)].filter((key) => !assigned.has(key));
    const reason = this.enabling(trail, missing);
    trail.deadlines.set(member.id, reason);
    return reason;
  }

  lastEpochEvent(group: ConsumerGroup): number | null {
    return this.trailOf(group)?.epochRaised ?? null;
  }

  blameTimeout(group: ConsumerGroup, member: ConsumerMember, why: RemovalCause, startMs: number): number | null {
    const isAway = group.progressOf(member.id).epoch === AWAY_EPOCH;
    if (why === 'session-timeout' && !isAway) return this.watch.blameSession(group, member, startMs);
    return this.trailOf(group)?.deadlines.get(member.id) ?? this.lastEpochEvent(group);
  }

  /** The last thing that had to happen before a member could be given these partitions. */
  private enabling(trail: Trail, keys: readonly PartitionKey[]): number | null {
    return latest([trail.targetAssigned, ...keys.map((key) => trail.releases.get(key) ?? null)]);
  }

  private perMember(group: ConsumerGroup, keysOf: (id: string) => Iterable<PartitionKey>): Record<string, Assignment> {
    const { metadata } = group.shard.broker;
    return stateMap(group.all.map((each) => [this.watch.label(each).key, toAssignment(metadata, keysOf(each.id))]));
  }

  private of({ id, generation, protocol }: ConsumerGroup): { group: string; generation: number; protocol: 'consumer' } {
    return { group: id, generation, protocol };
  }

  private trailOf(group: ConsumerGroup): Trail | undefined {
    const watched = this.watch.follows(group);
    if (!watched) return undefined;
    let trail = this.trails.get(watched);
    trail ??= { epochRaised: null, targetAssigned: null, releases: new Map(), deadlines: new Map(), isAtRest: false };
    this.trails.set(watched, trail);
    return trail;
  }
}

const latest = (events: readonly (number | null)[]): number | null =>
  events.reduce((last, event) => (event !== null && event > (last ?? 0) ? event : last), null);
