// Which lanes are shown, in what order, and how tall they are.
import type { RunningTimer, TimerKind } from '../../../src/model/activity';
import { brokerIdOf } from '../../../src/model/names';
import type { GroupLanes } from './group-lanes';
import { byEnd, entryOf, type Lane } from './lane';
import type { Lanes } from './lanes';
import { isProminent, type Present, type TimeWindow } from './time-window';

export const LANE_PX = 20;
export const TIMER_PX = 16;
const SECTION_GAP_PX = 8;
/** A group with more partitions than this starts with them folded. */
const UNFOLDED_PARTITIONS = 16;

export interface Row {
  key: string;
  kind: 'group' | 'member' | 'partitions' | 'partition' | 'brokers' | 'node';
  label: string;
  /** Null for a heading that only folds. */
  lane: Lane | null;
  group?: string;
  /** The key in the group's `members`, while the lane has one. */
  member?: string | null;
  colour?: string;
  /** Whether the rows under it are shown, if it has any. */
  expanded?: boolean;
  timers: RunningTimer[];
  /** The kinds of timer that get a strip of their own under the lane. */
  strips: TimerKind[];
  top: number;
  height: number;
}

type Entry = Omit<Row, 'timers' | 'strips' | 'top' | 'height'>;

/** `toggled` holds the keys of the headings that the user has folded, or unfolded, against their default. */
export function rowsOf(lanes: Lanes, present: Present, window: TimeWindow, toggled: readonly string[]): Row[] {
  const endMs = window.startMs + window.spanMs;
  const timers = new Map<Lane | undefined, RunningTimer[]>();
  for (const timer of present.timers) entryOf(timers, laneOfTimer(lanes, timer), () => []).push(timer);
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
    if (top > 0 && (entry.kind === 'group' || entry.kind === 'brokers')) top += SECTION_GAP_PX;
    const row = { ...entry, timers: running, strips: [...strips], top, height: LANE_PX + strips.size * TIMER_PX };
    top += row.height;
    return row;
  });
}

function laneOfTimer(lanes: Lanes, { group, member, node, startMs }: RunningTimer): Lane | undefined {
  if (group === null) return lanes.nodeLanes.get(node ?? '');
  const groupLanes = lanes.groups.get(group);
  if (member !== null) return groupLanes?.members.byKey(member, startMs).lane;
  return node === null ? groupLanes?.lane : groupLanes?.members.onNode(node, startMs).lane;
}

function groupEntries(lanes: GroupLanes, toggled: readonly string[], matters: (lane: Lane) => boolean): Entry[] {
  const { name: group, lane } = lanes;
  const keyOf = (...parts: string[]): string => JSON.stringify([group, ...parts]);
  const expanded = !toggled.includes(keyOf());
  const heading: Entry = { key: keyOf(), kind: 'group', label: group, lane, group, expanded };
  if (!expanded) return [heading];

  const members = lanes.members.all.flatMap(({ key, lane, colour }, index): Entry[] =>
    matters(lane) || lane.open('stall')
      ? [{ key: keyOf('member', `${index}`), kind: 'member', label: lane.label, lane, group, colour, member: key }]
      : [],
  );
  const partitions = [...lanes.partitions.values()].flat().filter(matters);
  const rest: Entry[] = [];
  const foldable = partitions.length > UNFOLDED_PARTITIONS;
  const shown = !foldable || toggled.includes(keyOf('partitions'));
  if (foldable) {
    const label = `${partitions.length} partitions`;
    rest.push({ key: keyOf('partitions'), kind: 'partitions', label, lane: null, group, expanded: shown });
  }
  for (const lane of shown ? partitions : []) {
    rest.push({ key: keyOf('partition', lane.label), kind: 'partition', label: lane.label, lane, group });
  }
  return [heading, ...members, ...rest];
}

function nodeEntries(lanes: Lanes, toggled: readonly string[], matters: (lane: Lane) => boolean): Entry[] {
  const { controller, nodeLanes } = lanes;
  const expanded = !toggled.includes('brokers');
  const heading: Entry = { key: 'brokers', kind: 'brokers', label: controller.label, lane: controller, expanded };
  const place = ({ label }: Lane): number => brokerIdOf(label) ?? Number.MAX_SAFE_INTEGER;
  const nodes = [...nodeLanes.values()]
    .filter((lane) => expanded && (brokerIdOf(lane.label) !== undefined || matters(lane)))
    .sort((a, b) => place(a) - place(b))
    .map((lane): Entry => ({ key: `node ${lane.label}`, kind: 'node', label: lane.label, lane }));
  return [heading, ...nodes];
}
