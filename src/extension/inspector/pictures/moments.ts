// The past, as the pictures of replication and delivery quote it.
import type { Cluster } from '../../../engine/cluster';
import type { LabEvent } from '../../../model/events';
import type { Moment } from '../../../model/inspector-replication';
import { describeEvent } from '../../../model/wording';

const HISTORY_SHOWN = 8;

export const momentOf = (event: LabEvent): Moment => ({
  id: event.id,
  timeMs: event.timeMs,
  text: describeEvent(event),
});

/** The latest of the events, newest first. */
export const historyOf = (events: readonly LabEvent[]): Moment[] =>
  events.slice(-HISTORY_SHOWN).reverse().map(momentOf);

/** Undefined once the history has forgotten it. */
export function eventWithId({ sim }: Cluster, id: number | null): LabEvent | undefined {
  const { events } = sim.history;
  return id === null ? undefined : events[id - (events[0]?.id ?? 0)];
}

/** The earliest remembered event among the causes of this one; itself, if it has none. */
export function originOf(cluster: Cluster, event: LabEvent): LabEvent {
  let origin = event;
  for (let cause: LabEvent | undefined = event; cause; cause = eventWithId(cluster, cause.cause)) origin = cause;
  return origin;
}
