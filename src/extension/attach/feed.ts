import type { Watcher } from '../../attach';
import type { ObservedState } from '../../model/observed';
import type { FrameSource } from './attached';
import { observedTopology } from './topology';

const EVENTS_PER_FRAME = 4000;

/** Remembers what one page has been told about a real cluster, and gives the rest. */
export function observedFeed(watcher: Watcher, clusterId: string, title: string): FrameSource {
  const { history, reader } = watcher;
  let drawn: ObservedState | undefined;
  let nextEventId = -Infinity;
  let lagAfterMs = -Infinity;
  return () => {
    const { state, gap } = history;
    const { id: oldestId = 0, timeMs: earliestMs = 0 } = history.events[0] ?? {};
    const first = nextEventId < oldestId;
    const from = first ? 0 : nextEventId - oldestId;
    const events = history.events.slice(from, from + EVENTS_PER_FRAME);
    nextEventId = oldestId + from + events.length;
    const more = nextEventId < history.nextEventId;
    if (first) lagAfterMs = -Infinity;
    // The points belong on lanes, which the page knows only from the events.
    const lag = [...(more ? [] : history.lag)]
      .map(([group, points]) => ({
        group,
        points: points.slice(points.findLastIndex(([timeMs]) => timeMs <= lagAfterMs) + 1),
      }))
      .filter(({ points }) => points.length > 0);
    if (!more) lagAfterMs = state.timeMs;
    const topology = drawn === state && !first ? null : observedTopology(state);
    drawn = state;
    const problems = gap === undefined ? state.problems.map(({ message }) => message) : [gap];
    const clock = { title, nowMs: reader.nowMs, earliestMs, playing: true, skipping: false, pastMs: null };
    return {
      more,
      message: {
        type: 'frame',
        clusterId,
        sampling: { intervalMs: watcher.pauseMs, lost: gap !== undefined, problems },
        clock: { ...clock, speed: '1', forkLock: null, lock: null },
        origin: first ? { timeMs: earliestMs, brokers: [], topics: [] } : null,
        topology,
        events,
        lag,
        timers: [],
        traffic: [],
        messages: [],
        rebalances: [],
        waits: [],
      },
    };
  };
}
