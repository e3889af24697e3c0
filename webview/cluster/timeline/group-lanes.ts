import type { LabEvent } from '../../../src/model/events';
import { partitionName } from '../../../src/model/names';
import type { Assignment, GroupStateName } from '../../../src/model/state';
import { entryOf, Lane } from './lane';
import {
  BACKING_OFF,
  expiredLook,
  GAVE_UP,
  groupLook,
  heldLook,
  IN_ZOOKEEPER,
  MEMBER,
  OLD_PROCESS,
  readerLook,
  unreadLook,
} from './looks';
import { Roster, type Member } from './roster';

/** What the group's lanes need to know of the cluster around it. */
export interface Surroundings {
  partitionCount(topic: string): number;
  /** Whether the node tells of its own ownership, as a simulated consumer does. */
  speaksForItself(node: string): boolean;
  /** What keeps the node from reading, such as `crashed`. */
  hindrance(node: string): string | undefined;
}

export type GroupEvent = Extract<LabEvent, { group: string }>;

/** The lanes of one group: its state, its members and the partitions that they read. */
export class GroupLanes {
  readonly lane: Lane;
  readonly members = new Roster();
  /** By topic, then by partition. */
  readonly partitions = new Map<string, Lane[]>();
  private readonly owners = new Map<Lane, Set<Member>>();
  private generation = 0;
  private cooperative = false;
  /** A JoinGroup is held only in a rebalance, which it may be about to start. */
  private lastJoin: { lane: Lane; event: LabEvent } | undefined;

  constructor(
    readonly name: string,
    firstMs: number,
    private readonly around: Surroundings,
  ) {
    this.lane = new Lane(name, { kind: 'group', group: name }, firstMs);
  }

  /** Gives every partition of the topic a lane. */
  subscribe(topic: string, event: LabEvent): Lane[] {
    const lanes = entryOf(this.partitions, topic, () => []);
    while (lanes.length < this.around.partitionCount(topic)) {
      const partition = lanes.length;
      const lane = new Lane(partitionName(topic, partition), { kind: 'partition', topic, partition }, event.timeMs);
      lanes.push(lane);
      this.redraw(lane, event);
    }
    return lanes;
  }

  /** The topic was created, has grown or was deleted. */
  onTopic(topic: string, event: LabEvent): void {
    if (!this.partitions.has(topic)) return;
    for (const lane of this.subscribe(topic, event)) this.redraw(lane, event);
  }

  /** A simulated consumer is one member at a time; real ones that share a client id are one node. */
  membersOn(node: string, timeMs: number): Member[] {
    if (this.around.speaksForItself(node)) return [this.members.onNode(node, timeMs)];
    return this.members.all.filter((member) => member.node === node && member.lane.open('main'));
  }

  /** The node has begun or ceased to be hindered. `fresh`: it is a new process, which owns nothing. */
  onNode(node: string, event: LabEvent, fresh: boolean): void {
    for (const member of this.membersOn(node, event.timeMs)) {
      if (fresh) this.own(member, {}, event);
      for (const lane of member.owned) this.redraw(lane, event);
    }
  }

  add(event: GroupEvent): void {
    switch (event.type) {
      case 'rebalanceStarted':
        this.enter('PreparingRebalance', event.generation, event);
        if (this.lastJoin?.event.timeMs === event.timeMs) {
          this.lastJoin.lane.show('held', heldLook('JoinGroup'), this.lastJoin.event);
        }
        return;
      case 'joinCompleted':
        return this.onJoinCompleted(event);
      case 'groupStable':
        this.enter('Stable', event.generation, event);
        for (const [key, assignment] of Object.entries(event.assignments)) {
          const member = this.members.byKey(key, event.timeMs);
          if (!this.around.speaksForItself(member.node)) this.own(member, assignment, event);
        }
        return;
      case 'groupLoaded':
        return this.onLoaded(event);
      case 'groupDeleted':
        return this.enter('Dead', this.generation, event);
      case 'memberJoined':
        return this.onJoined(event);
      case 'memberSynced': {
        const { lane } = this.members.byKey(event.member, event.timeMs);
        lane.mark('sync', event);
        if (this.state === 'CompletingRebalance') lane.show('held', heldLook('SyncGroup'), event);
        return;
      }
      case 'memberRemoved':
        return this.onRemoved(event);
      case 'memberRenamed':
        return this.onRenamed(event);
      case 'ownershipChanged': {
        const member = this.members.onNode(event.node, event.timeMs);
        member.lane.show('conflict', null, event);
        return this.own(member, event.owned, event);
      }
      case 'rebalanceAttempted':
      case 'ownershipConflict':
      case 'rebalanceFailed':
        return this.onOwnRebalance(event);
      default:
        return;
    }
  }

  /** A consumer of Kafka 0.8 rebalances by itself. */
  private onOwnRebalance(event: Extract<GroupEvent, { node: string }>): void {
    const { lane } = this.members.onNode(event.node, event.timeMs);
    if (!this.lane.open('main')) this.lane.show('main', IN_ZOOKEEPER, event);
    if (event.type === 'rebalanceAttempted') {
      lane.mark('attempt', event);
      if (event.trigger === 'start' || event.trigger === 'new-session') lane.show('main', MEMBER, event);
    } else {
      lane.show('conflict', event.type === 'rebalanceFailed' ? GAVE_UP : BACKING_OFF, event);
    }
  }

  private get state(): GroupStateName | undefined {
    return this.lane.open('main')?.look.state;
  }

  /** Every change of state answers the requests that were held. */
  private enter(state: GroupStateName, generation: number, event: LabEvent): void {
    if (state !== this.state) for (const { lane } of this.members.all) lane.show('held', null, event);
    this.generation = generation;
    this.lane.show('main', groupLook(state, generation), event);
  }

  private onJoinCompleted(event: Extract<LabEvent, { type: 'joinCompleted' }>): void {
    const startMs = this.state === 'PreparingRebalance' ? this.lane.open('main')?.startMs : undefined;
    if (event.endedBy !== 'all-joined' && startMs !== undefined) {
      const kind = event.endedBy === 'initial-delay' ? 'initialDelay' : 'rebalance';
      this.lane.expire(kind, expiredLook(kind, event.timeMs - startMs), startMs, event);
    }
    this.cooperative = event.assignor?.includes('cooperative') ?? false;
    this.enter(event.members.length > 0 ? 'CompletingRebalance' : 'Empty', event.generation, event);
  }

  private onLoaded(event: Extract<LabEvent, { type: 'groupLoaded' }>): void {
    this.enter(event.state, event.generation, event);
    this.lane.mark('leader', event);
    const loaded = new Set(event.members.map((key) => this.members.byKey(key, event.timeMs)));
    for (const member of this.members.all) member.lane.show('main', loaded.has(member) ? MEMBER : null, event);
  }

  private onJoined(event: Extract<LabEvent, { type: 'memberJoined' }>): void {
    const member = this.members.byKey(event.member, event.timeMs);
    const { lane } = member;
    const before = this.members.join(member, event.node);
    if (!this.around.speaksForItself(event.node)) {
      // An eager member gives up its partitions before it joins.
      if (!this.cooperative) this.own(member, {}, event);
    } else if (before && before !== member) {
      this.own(before, {}, event);
      if (before.lane.open('main')) before.lane.show('status', OLD_PROCESS, event);
    }
    lane.mark('join', event);
    lane.show('main', MEMBER, event);
    this.lastJoin = { lane, event };
    if (this.state === 'PreparingRebalance') lane.show('held', heldLook('JoinGroup'), event);
  }

  private onRemoved(event: Extract<LabEvent, { type: 'memberRemoved' }>): void {
    const member = this.members.byKey(event.member, event.timeMs);
    const { lane } = member;
    lane.mark('removed', event);
    lane.show('main', null, event);
    lane.show('held', null, event);
    const gone = lane.open('status')?.look === OLD_PROCESS || !this.around.speaksForItself(member.node);
    if (gone) lane.show('status', null, event);
    if (this.lastJoin?.lane === lane) this.lastJoin = undefined;
    if (!this.around.speaksForItself(member.node)) this.own(member, {}, event);
    // The group's lane draws the rebalance timeout, and the consumer's own event its poll timeout.
    const kind = event.why === 'session-timeout' ? 'session' : event.why === 'sync-timeout' ? 'rebalance' : null;
    if (kind && event.timeoutMs !== null) {
      lane.expire(kind, expiredLook(kind, event.timeoutMs), event.timeMs - event.timeoutMs, event);
    }
  }

  private onRenamed(event: Extract<LabEvent, { type: 'memberRenamed' }>): void {
    this.members.rename(event.previous, event.member, event.timeMs);
    for (const lane of this.members.byKey(event.member, event.timeMs).owned) this.redraw(lane, event);
  }

  private own(member: Member, assignment: Assignment, event: LabEvent): void {
    const before = member.owned;
    member.owned = new Set(
      Object.entries(assignment).flatMap(([topic, partitions]) =>
        // A real client may send any number as a partition.
        partitions.flatMap((partition) => this.subscribe(topic, event)[partition] ?? []),
      ),
    );
    for (const lane of before) this.owners.get(lane)?.delete(member);
    for (const lane of member.owned) entryOf(this.owners, lane, () => new Set()).add(member);
    for (const lane of [...before, ...member.owned]) this.redraw(lane, event);
  }

  private redraw(lane: Lane, event: LabEvent): void {
    const { subject } = lane;
    if (subject?.kind === 'partition' && subject.partition >= this.around.partitionCount(subject.topic)) {
      return lane.show('main', null, event);
    }
    const owners = [...(this.owners.get(lane) ?? [])];
    const readers = owners.filter(({ node }) => this.around.hindrance(node) === undefined);
    const [[reader], [owner]] = [readers, owners];
    const names = readers.map((member) => member.lane.label);
    const why = owner && `${owner.lane.label} ${this.around.hindrance(owner.node) ?? ''}`;
    lane.show('main', reader ? readerLook(names, reader.colour) : unreadLook(why), event);
  }
}
