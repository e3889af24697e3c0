import type { Cluster } from '../../../src/engine/cluster';
import type { EventBody, LabEvent } from '../../../src/model/events';

export function eventsOf<Type extends EventBody['type']>(cluster: Cluster, type: Type): (LabEvent & { type: Type })[] {
  return cluster.sim.history.events.filter((event): event is LabEvent & { type: Type } => event.type === type);
}

/** The types of the event and of its causes, back to the first. */
export function chainOf(cluster: Cluster, event: LabEvent | undefined): string[] {
  const cause = cluster.sim.history.events.find(({ id }) => id === event?.cause);
  return event ? [event.type, ...chainOf(cluster, cause)] : [];
}
