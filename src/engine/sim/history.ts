import type { TrafficRun } from '../../model/activity';
import { Costs } from '../../model/cost/costs';
import type { LabEvent } from '../../model/events';
import { LIMITS } from '../../model/limits';
import { lookUpIn } from '../../model/why/chain';

/** Appends, and drops the oldest tenth at the limit: one entry at a time would move the whole list each time. */
export function pushBounded<T>(list: T[], entry: T, limit: number): void {
  if (list.length >= limit) list.splice(0, Math.ceil(limit / 10));
  list.push(entry);
}

/** The bounded past of a run. */
export class History {
  readonly events: LabEvent[] = [];
  readonly traffic: TrafficRun[] = [];
  readonly costs = new Costs(lookUpIn(this.events));
  /** Called at each event, commit and stored batch. */
  onActivity: (() => void) | undefined;
  /** Asked about each event that comes without a cause. */
  findCause: ((event: LabEvent) => number | null) | undefined;
  /** The id that the next event gets. */
  nextEventId = 1;
  private nextRunId = 1;

  add(event: LabEvent): void {
    event.cause ??= this.findCause?.(event) ?? null;
    pushBounded(this.events, event, LIMITS.events);
    this.costs.add(event);
    this.onActivity?.();
  }

  /** The events from that id on. */
  eventsFrom(id: number): LabEvent[] {
    return this.events.slice(Math.max(0, id - (this.events[0]?.id ?? 0)));
  }

  /** Counts a routine request. The caller keeps the run that comes back, and passes it in the next time. */
  count(run: TrafficRun | undefined, what: Pick<TrafficRun, 'kind' | 'group' | 'member'>, nowMs: number): TrafficRun {
    if (what.kind === 'commit') this.onActivity?.();
    if (run && keepsPace(run, nowMs) && run.id >= (this.traffic[0]?.id ?? 0)) {
      run.lastMs = nowMs;
      run.count++;
      return run;
    }
    const started = { id: this.nextRunId++, ...what, firstMs: nowMs, lastMs: nowMs, count: 1 };
    pushBounded(this.traffic, started, LIMITS.trafficRuns);
    return started;
  }
}

/** Views space a run's requests evenly, so a run takes only a request that comes about when the next was due. */
function keepsPace({ firstMs, lastMs, count }: TrafficRun, nowMs: number): boolean {
  if (count === 1) return true;
  const intervalMs = (lastMs - firstMs) / (count - 1);
  return Math.abs(nowMs - lastMs - intervalMs) <= Math.max(10, intervalMs / 20);
}
