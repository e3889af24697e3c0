import type { LabEvent } from '../model/events';
import { addLagPoint, type LagPoint } from '../model/lag';
import { getOrCreate } from '../model/maps';
import { type Observation, type ObservedState, totalLag } from '../model/observed';
import { changesBetween } from './changes';

/** What the samples of a real cluster have shown. It keeps between one and two times `keptEvents`. */
export class History {
  events: LabEvent[] = [];
  readonly lag = new Map<string, LagPoint[]>();
  /** Why there are no samples, while there are none. */
  gap: string | undefined;
  nextEventId = 0;
  /** Where the record will begin once the older part is forgotten. */
  private checkpoint: { state: ObservedState; eventId: number } | undefined;

  constructor(
    public state: ObservedState,
    private readonly keptEvents = 20_000,
  ) {
    this.record(changesBetween(undefined, state), state.timeMs, null);
    this.recordLag();
  }

  add(state: ObservedState): void {
    const [before, resumed] = [this.state, this.gap !== undefined];
    const withinMs = state.timeMs - before.timeMs;
    this.state = state;
    this.gap = undefined;
    if (resumed) this.record([{ what: 'resumed' }], state.timeMs, withinMs);
    this.record(changesBetween(before, state), state.timeMs, withinMs);
    this.recordLag();
    if (this.nextEventId - (this.checkpoint?.eventId ?? 0) >= this.keptEvents) this.forgetOldest();
  }

  /** The gap begins right after the last sample: nothing is known of the time since. */
  interrupt(reason: string): void {
    if (this.gap === undefined) {
      const timeMs = this.state.timeMs + 1;
      this.record([{ what: 'gap', reason }], timeMs, 0);
      for (const points of this.lag.values()) addLagPoint(points, [timeMs, null]);
    }
    this.gap = reason;
  }

  private record(observations: Iterable<Observation>, timeMs: number, withinMs: number | null): void {
    for (const seen of observations)
      this.events.push({ type: 'observed', id: this.nextEventId++, timeMs, cause: null, seen, withinMs });
  }

  private recordLag(): void {
    const { groups, timeMs } = this.state;
    for (const group of this.lag.keys()) if (!groups[group]) this.lag.delete(group);
    for (const [name, group] of Object.entries(groups))
      addLagPoint(
        getOrCreate(this.lag, name, () => []),
        [timeMs, totalLag(group)],
      );
  }

  /** What is forgotten is replaced by the state that it led to. */
  private forgetOldest(): void {
    const { checkpoint, events, nextEventId } = this;
    this.checkpoint = { state: this.state, eventId: nextEventId };
    if (!checkpoint) return;
    const opening = [...changesBetween(undefined, checkpoint.state)];
    this.events = [];
    this.nextEventId = checkpoint.eventId - opening.length;
    this.record(opening, checkpoint.state.timeMs, null);
    this.events = this.events.concat(events.filter(({ id }) => id >= checkpoint.eventId));
    this.nextEventId = nextEventId;
  }
}
