// Which lanes are shown, in what order, and how tall they are.
import type { TimerKind } from '../../../src/model/activity';
import { brokerIdOf, brokerName, ZOOKEEPER } from '../../../src/model/names';
import type { PanelTimer } from '../../../src/model/panel-messages';
import { controllerIdOf } from '../../../src/model/quorum';
import { getOrCreate } from '../../../src/model/maps';
import type { Accounts } from './accounts';
import type { GroupLanes } from './group-lanes';
import { byEnd, type Lane } from './lane';
import type { Lanes } from './lanes';
import { isProminent, type Present, type TimeWindow } from './time-window';

export const LANE_PX = 20;
export const TIMER_PX = 16;
const LAG_PX = 28;
const SECTION_GAP_PX = 8;
/** More partitions than this start folded. */
const UNFOLDED_PARTITIONS = 16;

export interface Row {
  key: string;
  kind: 'group' | 'member' | 'partition' | 'section' | 'node' | 'leader' | 'transaction' | 'fold' | 'cost' | 'lag';
  label: string;
  /** Null for lag, and for a heading that only folds. */
  lane: Lane | null;
  group?: string;
  /** The key in the group's `members`, while the lane has one. */
  member?: string | null;
  colour?: string;
  /** For the rows of a group's rebalances and lag. */
  accounts?: Accounts;
  /** Whether the rows under it are shown, if it has any. */
  expanded?: boolean;
  timers: PanelTimer[];
  /** The kinds of timer that get a strip of their own under the lane. */
  strips: TimerKind[];
  top: number;
  height: number;
}

type Entry = Omit<Row, 'timers' | 'strips' | 'top' | 'height'>;

/** `toggled` holds the keys of the headings that the user has folded, or unfolded, against their default. */
export function rowsOf(
  lanes: Lanes,
  present: Present<PanelTimer>,
  window: TimeWindow,
  toggled: readonly string[],
): Row[] {
  const endMs = window.startMs + window.spanMs;
  const timers = new Map<Lane | undefined, PanelTimer[]>();
  for (const timer of present.timers) getOrCreate(timers, laneOfTimer(lanes, timer), () => []).push(timer);
  // What had ended before the window gives its room to the rest.
  const matters = (lane: Lane): boolean => lane.open('main') !== undefined || lane.lastMs >= window.startMs;
  const entries = [
    ...[...lanes.groups.values()].flatMap((group) => groupEntries(group, toggled, matters)),
    ...nodeEntries(lanes, toggled, matters),
  ];

  let top = 0;
  return entries.map((entry) => {
    const running = (entry.lane && timers.get(entry.lane)) ?? [];
    const strips = new Set<TimerKind>();
    for (const [kind, spans] of entry.lane?.expired ?? []) {
      if ((spans[byEnd.left(spans, window.startMs)]?.startMs ?? Infinity) <= endMs) strips.add(kind);
    }
    for (const timer of running) if (isProminent(timer, present.nowMs)) strips.add(timer.kind);
    if (top > 0 && (entry.kind === 'group' || entry.kind === 'section')) top += SECTION_GAP_PX;
    const row = {
      ...entry,
      timers: running,
      strips: [...strips],
      top,
      height: entry.kind === 'lag' ? LAG_PX : LANE_PX + strips.size * TIMER_PX,
    };
    top += row.height;
    return row;
  });
}

function laneOfTimer(lanes: Lanes, timer: PanelTimer): Lane | undefined {
  const { kind, owner, group, member, node, transactionalId, startMs } = timer;
  if (kind === 'quorumFetch' || kind === 'checkQuorum') return lanes.sessionLane(owner, startMs);
  if (transactionalId !== undefined) return lanes.transactions.byId.get(transactionalId);
  if (group === null) return lanes.sessionLane(node ?? '', startMs);
  const groupLanes = lanes.groups.get(group);
  if (member !== null) return groupLanes?.members.byKey(member, startMs).lane;
  return node === null ? groupLanes?.lane : groupLanes?.membersOn(node, startMs)[0]?.lane;
}

function groupEntries(lanes: GroupLanes, toggled: readonly string[], matters: (lane: Lane) => boolean): Entry[] {
  const { name: group, lane, accounts } = lanes;
  const keyOf = (...parts: string[]): string => JSON.stringify([group, ...parts]);
  const expanded = !toggled.includes(keyOf());
  const heading: Entry = { key: keyOf(), kind: 'group', label: group, lane, group, expanded };
  if (!expanded) return [heading];

  const members = lanes.members.all.flatMap(({ key, lane, colour }, index): Entry[] =>
    matters(lane) || lane.open('stall')
      ? [{ key: keyOf('member', `${index}`), kind: 'member', label: lane.label, lane, group, colour, member: key }]
      : [],
  );
  const partitions = [...lanes.partitions.values()]
    .flat()
    .filter(matters)
    .map((lane): Entry => ({ key: keyOf('partition', lane.label), kind: 'partition', label: lane.label, lane, group }));
  const account = (kind: 'cost' | 'lag', label: string, shown: boolean): Entry[] =>
    shown ? [{ key: keyOf(kind), kind, label, lane: kind === 'cost' ? accounts.lane : null, group, accounts }] : [];
  return [
    heading,
    ...account('cost', 'rebalances', accounts.lane.spans.size > 0),
    ...members,
    ...foldedIfMany(partitions, keyOf('partitions'), 'partitions', toggled),
    ...account('lag', 'lag', accounts.hasLagged),
  ];
}

function foldedIfMany(entries: Entry[], key: string, noun: string, toggled: readonly string[]): Entry[] {
  if (entries.length <= UNFOLDED_PARTITIONS) return entries;
  const expanded = toggled.includes(key);
  return [
    { key, kind: 'fold', label: `${entries.length} ${noun}`, lane: null, group: entries[0]?.group, expanded },
    ...(expanded ? entries : []),
  ];
}

function nodeEntries(lanes: Lanes, toggled: readonly string[], matters: (lane: Lane) => boolean): Entry[] {
  const entry =
    (kind: Row['kind']) =>
    (lane: Lane): Entry => ({ key: `${kind} ${lane.label}`, kind, label: lane.label, lane });
  const section = (label: string, lane: Lane | null, entries: Entry[]): Entry[] => {
    const expanded = !toggled.includes(label);
    return [{ key: label, kind: 'section', label, lane, expanded }, ...(expanded ? entries : [])];
  };
  const isServer = ({ label }: Lane): boolean =>
    // A real cluster may have a broker 0.
    label === ZOOKEEPER || label === brokerName(0) || (brokerIdOf(label) ?? controllerIdOf(label)) !== undefined;
  const nodes = [...lanes.nodeLanes.values()];
  const servers = nodes.filter(isServer).sort((a, b) => a.label.localeCompare(b.label, 'en', { numeric: true }));
  const clients = nodes.filter((lane) => !isServer(lane) && (matters(lane) || lane.open('cut') || lane.open('slow')));
  const leaders = foldedIfMany(lanes.leaders.lanes.map(entry('leader')), 'leaders', 'leaders', toggled);
  const transactions = [...lanes.transactions.byId.values()].map(entry('transaction'));
  return [
    ...(transactions.length > 0
      ? section('Transactions', null, foldedIfMany(transactions, 'transactional ids', 'ids', toggled))
      : []),
    ...section('Brokers', lanes.controller, [...servers.map(entry('node')), ...leaders]),
    ...(clients.length > 0 ? section('Clients', null, clients.map(entry('node'))) : []),
  ];
}

/** The scroll position that shows the row and, as far as there is room, the rest of its group. */
export function scrollToShow(rows: readonly Row[], row: Row, scrollTop: number, height: number): number {
  const bottomOf = (each: Row): number => each.top + each.height + SECTION_GAP_PX / 2;
  if (row.top >= scrollTop && bottomOf(row) <= scrollTop + height) return scrollTop;
  const section = rows.filter(({ group }) => group === row.group);
  const showingSection = Math.min(section[0]?.top ?? 0, Math.max(scrollTop, bottomOf(section.at(-1) ?? row) - height));
  return Math.max(showingSection, bottomOf(row) - height);
}
