// Turns the events into lanes, one event at a time.
import type { TrafficRun } from '../../../src/model/activity';
import type { LabEvent } from '../../../src/model/events';
import { LIMITS } from '../../../src/model/limits';
import { brokerName, ZOOKEEPER } from '../../../src/model/names';
import type { Origin } from '../../../src/model/panel-messages';
import { isUp, type NodeStatus } from '../../../src/model/state';
import { describeStatus } from '../../common/status';
import { GroupLanes, type GroupEvent, type Surroundings } from './group-lanes';
import { entryOf, Lane, type MarkKind } from './lane';
import { LeaderLanes } from './leader-lanes';
import { controllerLook, cutLook, expiredLook, REGISTERED, slowLook, STALLED, statusLook } from './looks';
import { TransactionLanes } from './transaction-lanes';

const STATUS_MARKS: Record<NodeStatus, MarkKind> = {
  running: 'start',
  frozen: 'pause',
  stopping: 'stop',
  stopped: 'stop',
  crashed: 'crash',
  poweredOff: 'crash',
  failed: 'crash',
};

const LINK_LOOKS = { cut: cutLook, slow: slowLook };

type LinkFault = keyof typeof LINK_LOOKS;
type Peers = readonly string[] | 'all';

interface Node {
  name: string;
  status: NodeStatus;
  stalled: boolean;
  /** The nodes that the cuts and delays which name it are about; `all` for every other. */
  links: Record<LinkFault, Peers>;
  simulatedConsumer: boolean;
  groups: Set<GroupLanes>;
}

const wordFor = ({ status, simulatedConsumer, groups }: Node): string =>
  describeStatus(status, groups.size > 0 && !simulatedConsumer);

export class Lanes implements Surroundings {
  readonly events: LabEvent[] = [];
  readonly groups = new Map<string, GroupLanes>();
  /** Who holds `/controller`. */
  readonly controller = new Lane('Brokers', null, 0);
  /** The brokers, and the other nodes in no group to which something has happened. */
  readonly nodeLanes = new Map<string, Lane>();
  readonly leaders: LeaderLanes;
  readonly transactions = new TransactionLanes();
  /** When the user or a step last did something. */
  lastActionMs = 0;
  private readonly nodes = new Map<string, Node>();
  private readonly partitionCounts = new Map<string, number>();

  constructor({ timeMs, brokers, topics }: Origin) {
    this.leaders = new LeaderLanes(timeMs, (id) => this.nodeLanes.get(brokerName(id))?.open('status'));
    for (const { topic, partitions } of topics) this.partitionCounts.set(topic, partitions);
    for (const { id, registered } of brokers) {
      const lane = this.nodeLane(brokerName(id), { timeMs });
      if (registered) lane.spans.set('main', [{ startMs: timeMs, endMs: Infinity, look: REGISTERED }]);
    }
  }

  add(events: readonly LabEvent[], traffic: readonly TrafficRun[] = []): void {
    for (const event of events) {
      this.events.push(event);
      if (event.type === 'ledgerEntry') this.onLedgerEntry(event);
      else if ('transactionalId' in event) this.transactions.add(event);
      else if ('group' in event) this.addGroupEvent(event);
      else this.addClusterEvent(event);
    }
    for (const run of traffic) {
      this.group(run.group, run.firstMs).members.holderAt(run.member, run.firstMs).lane.count(run);
    }
    if (this.events.length > LIMITS.events * 1.1) this.forgetOldest();
  }

  /** An event that is still remembered. */
  event(id: number): LabEvent | undefined {
    return this.events[id - (this.events[0]?.id ?? 0)];
  }

  /** The lane of a broker, or of a consumer that has a ZooKeeper session. */
  sessionLane(node: string, timeMs: number): Lane | undefined {
    const [group] = this.node(node).groups;
    return group ? group.members.onNode(node, timeMs).lane : this.nodeLanes.get(node);
  }

  partitionCount(topic: string): number {
    return this.partitionCounts.get(topic) ?? 0;
  }

  speaksForItself(node: string): boolean {
    return this.node(node).simulatedConsumer;
  }

  hindrance(name: string): string | undefined {
    const node = this.node(name);
    const { status, stalled, links } = node;
    if (status !== 'running' && status !== 'stopping') return wordFor(node);
    if (links.cut === 'all') return 'cut off';
    return stalled ? 'stalled' : undefined;
  }

  private forgetOldest(): void {
    this.events.splice(0, this.events.length - LIMITS.events);
    const beforeMs = this.events[0]?.timeMs ?? 0;
    const others = [...this.nodeLanes.values(), ...this.leaders.lanes, ...this.transactions.byId.values()];
    for (const lane of [this.controller, ...others]) lane.forget(beforeMs);
    for (const { lane, members, partitions } of this.groups.values()) {
      const memberLanes = members.all.map((member) => member.lane);
      for (const each of [lane, ...memberLanes, ...[...partitions.values()].flat()]) each.forget(beforeMs);
    }
  }

  private node(name: string): Node {
    return entryOf(this.nodes, name, () => ({
      name,
      status: 'running',
      stalled: false,
      links: { cut: [], slow: [] },
      simulatedConsumer: false,
      groups: new Set(),
    }));
  }

  private group(name: string, timeMs: number): GroupLanes {
    return entryOf(this.groups, name, () => new GroupLanes(name, timeMs, this));
  }

  private nodeLane(node: string, { timeMs }: { timeMs: number }): Lane {
    return entryOf(this.nodeLanes, node, () => new Lane(node, { kind: 'node', node }, timeMs));
  }

  /** Where things that happen to the node are drawn. */
  private lanesOf({ name, groups }: Node, event: LabEvent): Lane[] {
    if (groups.size === 0) return [this.nodeLane(name, event)];
    return [...groups].flatMap((group) => group.membersOn(name, event.timeMs).map(({ lane }) => lane));
  }

  private onLedgerEntry(event: Extract<LabEvent, { type: 'ledgerEntry' }>): void {
    const { group, producer, timeMs } = event;
    if (group !== null) return this.group(group, timeMs).lane.mark('warning', event);
    for (const lane of producer === null ? [this.controller] : this.lanesOf(this.node(producer), event))
      lane.mark('warning', event);
  }

  private addGroupEvent(event: GroupEvent): void {
    const group = this.group(event.group, event.timeMs);
    if ('node' in event) {
      const node = this.node(event.node);
      node.groups.add(group);
      if (!('member' in event)) {
        node.simulatedConsumer = true;
        this.addConsumerEvent(event, node, group);
      }
    }
    group.add(event);
  }

  private addConsumerEvent(event: LabEvent, node: Node, group: GroupLanes): void {
    const { lane } = group.members.onNode(node.name, event.timeMs);
    switch (event.type) {
      case 'stallStarted':
      case 'stallEnded':
        node.stalled = event.type === 'stallStarted';
        lane.mark(node.stalled ? 'pause' : 'start', event);
        lane.show('stall', node.stalled ? STALLED : null, event);
        return group.onNode(node.name, event, false);
      case 'pollTimeout':
        lane.mark('warning', event);
        return lane.expire('poll', expiredLook('poll', event.timeoutMs), event.timeMs - event.timeoutMs, event);
      case 'coordinatorLost':
        lane.show('held', null, event);
        return lane.mark('warning', event);
      case 'commitFailed':
        return lane.mark('warning', event);
      default:
        return;
    }
  }

  private addClusterEvent(event: LabEvent): void {
    const brokerLane = (id: number): Lane => this.nodeLane(brokerName(id), event);
    switch (event.type) {
      case 'action':
        return this.onAction(event);
      case 'nodeStatus':
        return this.onStatus(this.node(event.node), event);
      case 'linkCut':
      case 'linkSlowed':
        return this.onLinkFault(this.node(event.node), event);
      case 'linkHealed':
        return this.onHealed(event);
      case 'topicCreated':
        this.leaders.onTopic(event);
        return this.resize(event.topic, event.partitions, event);
      case 'partitionsAdded':
        return this.resize(event.topic, event.total, event);
      case 'topicDeleted':
        this.leaders.onTopic(event);
        return this.resize(event.topic, 0, event);
      case 'brokerRegistered':
        return brokerLane(event.broker).show('main', REGISTERED, event);
      case 'controllerElected':
        return this.controller.show('main', controllerLook(brokerName(event.broker)), event);
      case 'ephemeralDeleted':
        if (event.path === '/controller') return this.controller.show('main', controllerLook(null), event);
        for (const lane of this.lanesOf(this.node(event.node), event)) lane.show('main', null, event);
        return;
      case 'zkSessionExpired':
        return this.onSessionExpired(event);
      case 'reassignment':
      case 'topicDeletion':
      case 'preferredElection':
        return this.controller.mark('note', event);
      case 'leaderChanged': {
        this.leaders.onLeaderChanged(event);
        const lost = event.leader === -1;
        if (lost && event.previous === -1) return;
        return brokerLane(lost ? event.previous : event.leader).mark(lost ? 'warning' : 'leader', event);
      }
      case 'isrChanged':
        for (const id of new Set([...event.isr, ...event.previous])) {
          if (event.isr.includes(id) !== event.previous.includes(id)) brokerLane(id).mark('isr', event);
        }
        return;
      case 'logTruncated':
        return brokerLane(event.broker).mark('warning', event);
      case 'brokersChanged':
      case 'controlledShutdown':
        return brokerLane(event.controller).mark('note', event);
      case 'startAborted':
      case 'clientError':
      case 'ackLost':
        for (const lane of this.lanesOf(this.node(event.node), event)) lane.mark('warning', event);
        return;
      default:
        return;
    }
  }

  private onSessionExpired(event: Extract<LabEvent, { type: 'zkSessionExpired' }>): void {
    const { timeMs, timeoutMs } = event;
    for (const lane of this.lanesOf(this.node(event.node), event)) {
      lane.mark('removed', event);
      if (timeoutMs !== null)
        lane.expire('zookeeperSession', expiredLook('zookeeperSession', timeoutMs), timeMs - timeoutMs, event);
    }
  }

  private onAction(event: Extract<LabEvent, { type: 'action' }>): void {
    this.lastActionMs = event.timeMs;
    if (!('startConsumer' in event.action)) return;
    const { name, group: groupName, topics } = event.action.startConsumer;
    const [node, group] = [this.node(name), this.group(groupName, event.timeMs)];
    node.simulatedConsumer = true;
    node.groups.add(group);
    group.members.onNode(name, event.timeMs);
    for (const topic of topics) group.subscribe(topic, event);
  }

  private onStatus(node: Node, event: Extract<LabEvent, { type: 'nodeStatus' }>): void {
    const { status } = event;
    if (status === node.status) return;
    const restarted = !isUp(node.status) && isUp(status);
    node.status = status;
    if (!isUp(status)) node.stalled = false;
    // Each run of a command-line tool comes and goes, and is not worth a lane.
    const routine = STATUS_MARKS[status] === 'start' || STATUS_MARKS[status] === 'stop';
    if (routine && node.groups.size === 0 && !this.nodeLanes.has(node.name) && node.name !== ZOOKEEPER) return;
    for (const lane of this.lanesOf(node, event)) {
      lane.mark(STATUS_MARKS[status], event);
      lane.show('status', statusLook(status, wordFor(node)), event);
      if (!node.stalled) lane.show('stall', null, event);
      if (!isUp(status)) lane.show('conflict', null, event);
    }
    if (this.nodeLanes.has(node.name)) this.leaders.onStatus(event);
    // What a dead process owned is kept until it starts again, to tell whose partitions go unread.
    for (const group of node.groups) group.onNode(node.name, event, restarted && node.simulatedConsumer);
  }

  private onLinkFault(node: Node, event: Extract<LabEvent, { type: 'linkCut' | 'linkSlowed' }>): void {
    const fault = event.type === 'linkCut' ? 'cut' : 'slow';
    const before = node.links[fault];
    this.setPeers(node, fault, event.from === null || before === 'all' ? 'all' : [...before, ...event.from], event);
    if (fault === 'cut') for (const lane of this.lanesOf(node, event)) lane.mark('cut', event);
  }

  /** Healing a node also ends the cuts and delays of others that name it. */
  private onHealed(event: Extract<LabEvent, { type: 'linkHealed' }>): void {
    for (const node of this.nodes.values()) {
      for (const fault of ['cut', 'slow'] as const) {
        const peers = node.links[fault];
        if (peers.length === 0) continue;
        const rest = peers === 'all' ? peers : peers.filter((other) => other !== event.node);
        this.setPeers(node, fault, event.node === null || event.node === node.name ? [] : rest, event);
      }
    }
  }

  private setPeers(node: Node, fault: LinkFault, peers: Peers, event: LabEvent): void {
    node.links[fault] = peers;
    for (const lane of this.lanesOf(node, event)) lane.show(fault, LINK_LOOKS[fault](peers), event);
    for (const group of node.groups) group.onNode(node.name, event, false);
  }

  private resize(topic: string, partitions: number, event: LabEvent): void {
    this.partitionCounts.set(topic, partitions);
    for (const group of this.groups.values()) group.onTopic(topic, event);
  }
}
