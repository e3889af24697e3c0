import type { VNode } from 'preact';
import type { RunningTimer } from '../../../src/model/activity';
import type { Selection } from '../../../src/model/selection';
import { Icon } from '../../common/controls';
import { sameSelection, toggleSelection } from '../host';
import { glyphsAt, type Glyph } from './glyphs';
import { LAYERS, MARK_KINDS, type Lane } from './lane';
import { TIMER_NAMES, timerProgress } from './looks';
import { LANE_PX, TIMER_PX, type Row } from './rows';
import { barsIn, marksIn, requestsIn, type Bar } from './shapes';
import { xOf, type TimeWindow } from './time-window';

/** A generous mean for the 11 px text on a bar. */
const CHARACTER_PX = 6;

interface Scale {
  window: TimeWindow;
  nowMs: number;
}

interface LaneRowProps extends Scale {
  row: Row;
  selection: Selection | null;
  onFold: (key: string) => void;
}

const px = (value: number): string => `${value.toFixed(1)}px`;

const fitting = (labels: readonly string[], width: number): string | undefined =>
  labels.find((label) => label.length * CHARACTER_PX + 10 <= width);

export function isRowSelected({ lane }: Row, selection: Selection | null): boolean {
  const subject = lane?.subject ?? null;
  if (selection?.kind === 'topic') return subject?.kind === 'partition' && subject.topic === selection.topic;
  return sameSelection(subject, selection);
}

export function LaneRow({ row, window, nowMs, selection, onFold }: LaneRowProps): VNode {
  const { lane, label, kind, expanded } = row;
  const subject = lane?.subject;
  const selected = isRowSelected(row, selection);
  const now = LAYERS.flatMap((layer) => lane?.open(layer)?.look.title ?? []);
  return (
    <div
      class={`lane lane-${kind} ${selected ? 'selected' : ''}`}
      role="listitem"
      style={{ top: px(row.top), height: px(row.height) }}
      data-row={row.key}
      data-group={row.group}
      data-member={row.member}
      data-partition={kind === 'partition' ? label : undefined}
      data-broker={kind === 'node' ? label : undefined}
    >
      <div class="lane-label" title={label}>
        {expanded !== undefined && (
          <button
            class="fold"
            aria-label={`Lanes of ${label}`}
            aria-expanded={expanded}
            onClick={() => onFold(row.key)}
          >
            <Icon name={expanded ? 'chevron-down' : 'chevron-right'} />
          </button>
        )}
        {row.colour && <i class={`swatch ${row.colour}`} />}
        {subject ? (
          <button class="clipped" aria-pressed={selected} onClick={() => toggleSelection(subject, selection)}>
            {label}
          </button>
        ) : (
          <span class="clipped">{label}</span>
        )}
      </div>
      {lane && (
        <div class="plot" role="img" aria-label={[label, ...now].join('. ')}>
          <Plot row={row} lane={lane} window={window} nowMs={nowMs} />
        </div>
      )}
    </div>
  );
}

function Plot({ row, lane, window, nowMs }: Scale & { row: Row; lane: Lane }): VNode {
  const glyphs: [Glyph, number[]][] = [
    ...[...lane.traffic].map(([kind, runs]): [Glyph, number[]] => [kind, requestsIn(runs, window)]),
    ...MARK_KINDS.map((kind): [Glyph, number[]] => [kind, marksIn(lane.marks.get(kind) ?? [], window)]),
  ];
  // Beside the present there is room for one timer, and a healthy poll timer says little.
  const quiet = row.strips.some((kind) => row.timers.some((timer) => timer.kind === kind))
    ? undefined
    : row.timers.find(({ kind }) => kind !== 'poll');
  return (
    <>
      {LAYERS.map((layer) => barsIn(lane.spans.get(layer) ?? [], window, nowMs).map(barView))}
      {quiet && <QuietTimer timer={quiet} window={window} nowMs={nowMs} />}
      {row.strips.map((kind, index) => (
        <div key={kind} class="strip" style={{ top: px(LANE_PX + index * TIMER_PX) }}>
          {barsIn(lane.expired.get(kind) ?? [], window, nowMs).map(barView)}
          {row.timers.map((timer) => timer.kind === kind && <TimerBar timer={timer} window={window} nowMs={nowMs} />)}
        </div>
      ))}
      <svg class="marks">
        {glyphs
          .filter(([, xs]) => xs.length > 0)
          .map(([glyph, xs]) => (
            <path key={glyph} class={`glyph glyph-${glyph}`} data-mark={glyph} d={glyphsAt(glyph, xs, LANE_PX / 2)} />
          ))}
      </svg>
    </>
  );
}

function barView({ span: { look }, x, width, thin }: Bar): VNode {
  const label = fitting(look.labels, width);
  // A timer's bar has its strip to itself, so its words may stand beside it.
  const beside = label === undefined && look.style.startsWith('expired');
  return (
    <div
      class={`bar ${look.style} ${thin ? 'thin' : ''}`}
      style={{ left: px(x), width: px(width) }}
      data-state={look.state}
      data-generation={look.generation}
    >
      {beside ? <span class="beside">{look.labels[1]}</span> : label && <span>{label}</span>}
    </div>
  );
}

const progressOf = ({ startMs, dueMs }: RunningTimer, nowMs: number): string =>
  timerProgress(nowMs - startMs, dueMs - startMs);

/** A timer that will run out: a bar from its last reset to its end, filled up to the present. */
function TimerBar({ timer, window, nowMs }: Scale & { timer: RunningTimer }): VNode | null {
  const [x, nowX, dueX] = [timer.startMs, nowMs, timer.dueMs].map((timeMs) =>
    Math.min(Math.max(xOf(window, timeMs), -2), window.width + 2),
  ) as [number, number, number];
  if (dueX < 0 || x > window.width) return null;
  const label = `${TIMER_NAMES[timer.kind]} ${progressOf(timer, nowMs)}`;
  const inside = fitting([label], dueX - x) !== undefined;
  const place = inside ? '' : fitting([label], window.width - dueX) ? 'beside' : 'before';
  return (
    <div
      class={`bar timer ${timer.kind === 'initialDelay' ? 'planned' : ''}`}
      style={{ left: px(x), width: px(Math.max(2, dueX - x)) }}
      data-timer={timer.kind}
    >
      <i class="fill" style={{ width: px(nowX - x) }} />
      <span class={place}>{label}</span>
    </div>
  );
}

/** A timer that keeps being reset: a small gauge beside the present. */
function QuietTimer({ timer, window, nowMs }: Scale & { timer: RunningTimer }): VNode | null {
  const x = xOf(window, nowMs);
  if (x < 0 || x > window.width) return null;
  const progress = progressOf(timer, nowMs);
  const share = (nowMs - timer.startMs) / (timer.dueMs - timer.startMs);
  const short = timer.kind === 'rebalance' ? 'timeout' : 'session';
  const label = fitting([`${TIMER_NAMES[timer.kind]} ${progress}`, `${short} ${progress}`], window.width - x + 12);
  return (
    <div class="gauge" style={{ left: px(x + 8) }} data-timer={timer.kind}>
      {label ?? progress}
      <i class="fill" style={{ width: `${Math.min(100, 100 * share).toFixed(1)}%` }} />
    </div>
  );
}
