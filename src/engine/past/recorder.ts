import type { LabEvent } from '../../model/events';
import { getOrCreate } from '../../model/maps';
import { stateMap, type ConsumerState, type GroupState } from '../../model/state';

import type { Nodes } from '../nodes';
import type { Host } from '../sim/host';
import { Marks } from '../sim/marks';
import { groupState, perCommit } from '../view/groups';
import { clusterState, nodeStates } from '../view/state';
import { groupTimers } from '../view/group-timers';
import { runningTimers, sessionTimers } from '../view/timers';
import { transactionStates, transactionTimers } from '../view/transactions';
import { LogRecorder } from './logs';
import { Received } from './received';
import { TimerTracks, TIMERS_OF } from './timers';
import { Track, type Pen } from './track';

/** These can come with every record. Marks cover what they change, as they do for the events of one group. */
const ROUTINE_EVENTS = new Set<LabEvent['type']>([
  'ledgerEntry',
  'markerWritten',
  'transactionChanged',
  'segmentRolled',
  'segmentsDeleted',
  'logCompacted',
  'clientError',
]);

/**
 * Writes the state and the timers into tracks, once for each millisecond in which something ran. Reading the whole
 * state each time would take a hundred times as long as the simulation, so it reads only what the marks and events
 * name. A change of the metadata, or an event that it does not know, has it read everything.
 */
export class Recorder {
  readonly pen: Pen = { nowMs: 0, bytes: 0 };
  /** Without what follows from the rest, or has tracks of its own below. */
  readonly state = new Track();
  /** The ledger's entries, by id. */
  readonly entries = new Track();
  /** By group, when it was last read. Its cost runs on from there. */
  readonly groupsReadMs = new Track();
  readonly received = new Map<string, Received>();
  readonly timers = new TimerTracks();
  readonly logs: LogRecorder;
  private readonly marks = new Marks();
  /** The groups that are in a rebalance, whose timers change without an event. */
  private readonly unsettled = new Set<string>();
  private nextEventId = 0;
  private firstEntryId = 0;
  private metadata = { version: -1, awaitingExpiry: 0 };

  constructor(private readonly nodes: Nodes) {
    nodes.sim.marks = this.marks;
    this.logs = new LogRecorder(nodes, this.state);
    this.entries.write(this.pen, stateMap());
    this.groupsReadMs.write(this.pen, stateMap());
    for (const entry of nodes.ledger.journal.list()) this.marks.entries.add(entry);
  }

  /** Brings the tracks up to the present. It may be called again within the same millisecond. */
  write(): void {
    const { marks, logs, pen } = this;
    pen.nowMs = this.nodes.sim.nowMs;
    const eventsAreLocal = this.markEvents();
    this.writeEntries();
    if (!this.metadataChanged() && eventsAreLocal && logs.writeMarked(pen, marks)) this.writeMarked();
    else this.writeAll();
    marks.clear();
    logs.clear();
  }

  dropBefore(timeMs: number): void {
    const { state, entries, groupsReadMs, timers, logs, received } = this;
    for (const tracks of [state, entries, groupsReadMs, timers, logs, ...received.values()]) tracks.dropBefore(timeMs);
  }

  /** False if one of the new events may have changed anything. */
  private markEvents(): boolean {
    const { history, network } = this.nodes.sim;
    if (history.nextEventId === this.nextEventId) return true;
    const events = history.eventsFrom(this.nextEventId);
    let local = events.length === history.nextEventId - this.nextEventId;
    this.nextEventId = history.nextEventId;
    for (const event of events) {
      const group = 'group' in event ? event.group : null;
      const produce = event.type === 'action' && 'produce' in event.action ? event.action.produce : undefined;
      const host = network.hosts.get(
        produce ? (produce.producer ?? 'producer') : 'node' in event ? String(event.node) : '',
      );
      if (host) this.marks.hosts.add(host);
      if (typeof group === 'string') this.marks.groups.add(group);
      else if (event.type === 'transactionChanged') this.logs.transactionsChanged = true;
      else if (!produce && !ROUTINE_EVENTS.has(event.type)) local = false;
    }
    return local;
  }

  private metadataChanged(): boolean {
    const { znodes, awaitingExpiry } = this.nodes;
    const version = znodes.zxid;
    if (version === this.metadata.version && awaitingExpiry.size === this.metadata.awaitingExpiry) return false;
    this.metadata = { version, awaitingExpiry: awaitingExpiry.size };
    return true;
  }

  private writeAll(): void {
    const { nodes, pen } = this;
    const state = clusterState(nodes);
    this.unsettled.clear();
    for (const [id, group] of Object.entries(state.groups)) this.strip(id, group);
    for (const [name, consumer] of Object.entries(state.consumers)) this.takeReceived(name, consumer);
    state.timeMs = 0;
    state.ledger.entries = [];
    this.state.write(pen, state);
    this.logs.writeAll(pen);
    this.timers.writeAll(pen, runningTimers(nodes));
  }

  private writeMarked(): void {
    const { nodes, marks, logs, pen, state, timers } = this;
    const { groups } = nodes.groupWatch;
    for (const host of marks.hosts) this.writeHost(host);
    if (marks.nodes) state.field('nodes').write(pen, nodeStates(nodes));
    if (marks.entries.size + marks.groups.size > 0 || marks.nodes)
      state.field('ledger').merge(pen, nodes.ledger.totals());
    if (logs.transactionsChanged) {
      state.field('transactions').write(pen, transactionStates(nodes));
      timers.write(pen, TIMERS_OF.transactions, transactionTimers(nodes));
    }
    for (const [id, { group }] of logs.offsetsPartitions.size > 0 ? groups : []) {
      if (!logs.offsetsPartitions.has(group.shard.partition.index)) continue;
      state.field('groups').field(id).field('committed').write(pen, perCommit(group));
    }
    for (const id of marks.groups) {
      const watched = groups.get(id);
      const track = state.field('groups').field(id);
      if (watched) track.write(pen, this.strip(id, groupState(nodes, watched)));
      else track.remove(pen);
      if (!watched) this.unsettled.delete(id);
      marks.groupTimers.add(id);
    }
    for (const id of marks.groupTimers) {
      const group = groups.get(id)?.group;
      timers.write(pen, TIMERS_OF.group(id), group ? groupTimers(nodes, group) : []);
    }
  }

  private writeHost({ kind, name }: Host): void {
    const { nodes, marks, pen, state, timers } = this;
    if (kind === 'producer') {
      state.field('producers').merge(pen, nodes.clients.producerStates(name));
    } else if (kind === 'consumer') {
      const consumer = nodes.clients.consumerStates(name, 0)[name];
      if (!consumer) return;
      state.field('consumers').field(name).write(pen, this.takeReceived(name, consumer));
      timers.write(pen, TIMERS_OF.client(name), nodes.clients.timers(name));
      if (this.unsettled.has(consumer.group)) marks.groups.add(consumer.group);
    } else if (kind === 'broker') {
      for (const id of this.unsettled) marks.groupTimers.add(id);
      // A coordinator gives up its transactions without an event.
      if (nodes.transactionWatch.transactions.size > 0)
        timers.write(pen, TIMERS_OF.transactions, transactionTimers(nodes));
    } else if (kind === 'realClient') {
      state.field('ledger').merge(pen, nodes.ledger.totals());
    } else {
      timers.write(pen, TIMERS_OF.servers, sessionTimers(nodes));
    }
  }

  private writeEntries(): void {
    const { entries, marks, pen } = this;
    if (marks.entries.size === 0) return;
    const { firstId } = this.nodes.ledger.journal;
    for (const entry of marks.entries) {
      if (entry.group !== null) marks.groups.add(entry.group);
      if (entry.count > 0 && entry.id >= firstId) entries.field(entry.id).write(pen, { ...entry });
      else entries.field(entry.id).remove(pen);
    }
    for (; this.firstEntryId < firstId; this.firstEntryId++) entries.field(this.firstEntryId).remove(pen);
  }

  /** Lag changes with every record, and follows from the offsets. */
  private strip(id: string, group: GroupState): GroupState {
    if (group.state === 'Stable' || group.state === 'Empty') this.unsettled.delete(id);
    else this.unsettled.add(id);
    group.lag = stateMap();
    this.groupsReadMs.field(id).write(this.pen, this.pen.nowMs);
    return group;
  }

  private takeReceived(name: string, consumer: ConsumerState): ConsumerState {
    const { clients } = this.nodes;
    const received = getOrCreate(this.received, name, () => new Received());
    const added = consumer.receivedCount - received.count;
    received.count = consumer.receivedCount;
    if (added > 0)
      received.write(this.pen, clients.consumerStates(name, added)[name]?.received ?? [], clients.keptValues(name));
    consumer.received = [];
    return consumer;
  }
}
