import { scaleUtc } from 'd3-scale';
import type { VNode } from 'preact';
import { formatClock } from '../../../src/model/duration';
import { xOf, type TimeWindow } from './time-window';

const TICK_PX = 95;
/** Half a label. */
const EDGE_PX = 20;

export interface Tick {
  x: number;
  label: string;
}

/** A time scale puts its ticks on round seconds and minutes; the cluster's time 0 stands in for the epoch. */
export function ticksOf(window: TimeWindow): Tick[] {
  const scale = scaleUtc([window.startMs, window.startMs + window.spanMs], [0, window.width]);
  const times = scale.ticks(Math.max(2, window.width / TICK_PX)).map(Number);
  const decimals = times.some((time) => time % 100 !== 0) ? 3 : times.some((time) => time % 1000 !== 0) ? 1 : 0;
  return times.map((time) => ({ x: xOf(window, time), label: formatClock(time, decimals) }));
}

export function TickLabels({ ticks, width }: { ticks: readonly Tick[]; width: number }): VNode {
  return (
    <>
      {ticks
        .filter(({ x }) => x < width - EDGE_PX)
        .map(({ x, label }) => (
          <span class={`tick ${x < EDGE_PX ? 'first' : ''}`} style={{ left: `${x}px` }}>
            {label}
          </span>
        ))}
    </>
  );
}

/** The lines behind the lanes: the ticks, the present and the selected event. */
export function Rules(props: { ticks: readonly Tick[]; window: TimeWindow; nowMs: number; cursorMs?: number }): VNode {
  const { ticks, window, nowMs, cursorMs } = props;
  const leftOf = (timeMs: number): string => `${Math.max(-2, Math.min(xOf(window, timeMs), window.width + 2))}px`;
  return (
    <div class="rules" aria-hidden="true">
      {ticks.map(({ x }) => (
        <i class="rule" style={{ left: `${Math.round(x)}px` }} />
      ))}
      <i class="future" style={{ left: leftOf(nowMs) }} />
      {cursorMs !== undefined && <i class="cursor" style={{ left: leftOf(cursorMs) }} />}
    </div>
  );
}
