import type { VNode } from 'preact';
import { xOf, type Tick, type TimeWindow } from './time-window';

/** Half a label. */
const EDGE_PX = 20;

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

interface RulesProps {
  ticks: readonly Tick[];
  window: TimeWindow;
  nowMs: number;
  eventMs: number | undefined;
  cursorMs: number | null;
}

/** The lines behind the lanes: the ticks, the present, the selected event and the moment that is shown. */
export function Rules({ ticks, window, nowMs, eventMs, cursorMs }: RulesProps): VNode {
  const leftOf = (timeMs: number): string => `${Math.max(-2, Math.min(xOf(window, timeMs), window.width + 2))}px`;
  return (
    <div class="rules" aria-hidden="true">
      {ticks.map(({ x }) => (
        <i class="rule" style={{ left: `${Math.round(x)}px` }} />
      ))}
      <i class="future" style={{ left: leftOf(nowMs) }} />
      {eventMs !== undefined && <i class="cursor" style={{ left: leftOf(eventMs) }} />}
      {cursorMs !== null && <i class="not-yet" style={{ left: leftOf(cursorMs) }} />}
    </div>
  );
}
