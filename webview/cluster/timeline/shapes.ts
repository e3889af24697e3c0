// What of a lane lies in the window, in pixels. The work grows with the window's width, not with the history.
import type { TrafficRun } from '../../../src/model/activity';
import type { LabEvent } from '../../../src/model/events';
import type { Glyph } from './glyphs';
import type { Room } from './labels';
import { byEnd, byLast, byTime, MARK_KINDS, type Lane, type Look, type Span } from './lane';
import { crowdLook } from './looks';
import { timeAt, xOf, type TimeWindow } from './time-window';

/** A span is drawn at least this wide, so that a rebalance of a few milliseconds shows at every zoom. */
const MIN_BAR_PX = 2;
/** More bars on a lane would be slow to draw, and too small to read. */
const MOST_BARS = 80;
/** Merged spans that reach this far no longer pass for the first of them. */
const CROWD_PX = 6;
/** Marks of one kind that are closer than this could not be told apart. */
const MERGE_PX = 3;
/** Half a mark may reach into the window from outside. */
const MARK_RADIUS_PX = 6;

export interface Bar {
  span: Span;
  x: number;
  width: number;
  /** How many spans it stands for. */
  count: number;
  /** Whether it is drawn wider than it is. */
  thin: boolean;
}

export const lookOf = ({ span, width, count }: Bar): Look =>
  count > 1 && width > CROWD_PX ? crowdLook(count) : span.look;

export const roomOf = ({ x, width }: Bar): Room => ({ from: x, to: x + width });

export function barsIn(spans: readonly Span[], window: TimeWindow, nowMs: number): Bar[] {
  const bars = mergedBars(spans, window, nowMs, MIN_BAR_PX);
  return bars.length <= MOST_BARS ? bars : mergedBars(spans, window, nowMs, (2 * window.width) / MOST_BARS);
}

/** Neighbours that are each narrower than the grain become one bar. */
function mergedBars(spans: readonly Span[], window: TimeWindow, nowMs: number, grainPx: number): Bar[] {
  const rightOf = ({ endMs }: Span): number => Math.min(window.width, xOf(window, Math.min(endMs, nowMs)));
  const bars: Bar[] = [];
  let growing: Bar | undefined;
  let index = byEnd.left(spans, window.startMs);
  for (let span = spans[index]; span; span = spans[index]) {
    const x = Math.max(0, xOf(window, span.startMs));
    if (x > window.width) break;
    const narrow = rightOf(span) - x < grainPx;
    const next = narrow ? byEnd.right(spans, timeAt(window, x + grainPx), index + 1) : index + 1;
    const right = Math.max(x + MIN_BAR_PX, rightOf(spans[next - 1] ?? span));
    if (narrow && growing && x - (growing.x + growing.width) < grainPx) {
      growing.width = right - growing.x;
      growing.count += next - index;
    } else {
      bars.push({ span, x, width: right - x, count: next - index, thin: rightOf(span) - x < MIN_BAR_PX });
      growing = narrow ? bars.at(-1) : undefined;
    }
    index = next;
  }
  return bars;
}

export function marksIn(marks: readonly LabEvent[], window: TimeWindow): number[] {
  const xs: number[] = [];
  let index = byTime.left(marks, timeAt(window, -MARK_RADIUS_PX));
  for (let mark = marks[index]; mark; mark = marks[index]) {
    const x = xOf(window, mark.timeMs);
    if (x > window.width + MARK_RADIUS_PX) break;
    xs.push(x);
    index = byTime.left(marks, timeAt(window, x + MERGE_PX), index + 1);
  }
  return xs;
}

/** The marks that lie under the pointer. */
export function marksAt(marks: readonly LabEvent[], window: TimeWindow, x: number): LabEvent[] {
  const from = byTime.left(marks, timeAt(window, x - MARK_RADIUS_PX));
  return marks.slice(from, byTime.right(marks, timeAt(window, x + MARK_RADIUS_PX)));
}

export const intervalOf = ({ firstMs, lastMs, count }: TrafficRun): number => (lastMs - firstMs) / (count - 1 || 1);

/** The first request at or after that time, and its run. */
export function nextRequest(runs: readonly TrafficRun[], fromMs: number): { run: TrafficRun; timeMs: number } | null {
  const run = runs[byLast.left(runs, fromMs)];
  if (!run) return null;
  if (fromMs <= run.firstMs) return { run, timeMs: run.firstMs };
  const intervalMs = intervalOf(run);
  return { run, timeMs: run.firstMs + Math.ceil((fromMs - run.firstMs) / intervalMs) * intervalMs };
}

export function requestsIn(runs: readonly TrafficRun[], window: TimeWindow): number[] {
  const xs: number[] = [];
  for (let request = nextRequest(runs, window.startMs); request;) {
    const x = xOf(window, request.timeMs);
    if (x > window.width) break;
    xs.push(x);
    request = nextRequest(runs, timeAt(window, x + MERGE_PX));
  }
  return xs;
}

/** Where each kind of mark lies on the lane, from the bottom up. */
export function glyphsIn(lane: Lane, window: TimeWindow): [Glyph, number[]][] {
  const traffic = [...lane.traffic].map(([kind, runs]): [Glyph, number[]] => [kind, requestsIn(runs, window)]);
  const marks = MARK_KINDS.map((kind): [Glyph, number[]] => [kind, marksIn(lane.marks.get(kind) ?? [], window)]);
  return [...traffic, ...marks].filter(([, xs]) => xs.length > 0);
}

/** What a bar's words keep clear of. They may run over routine traffic. */
export const obstaclesOf = (glyphs: readonly [Glyph, number[]][]): number[] =>
  glyphs.flatMap(([glyph, xs]) => (glyph === 'heartbeat' || glyph === 'commit' ? [] : xs)).sort((a, b) => a - b);
