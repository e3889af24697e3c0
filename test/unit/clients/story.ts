import type { Cluster } from '../../../src/engine/cluster';
import type { EventTypes, LabEvent } from '../../../src/model/events';

export function eventsOf<Type extends keyof EventTypes>(
  cluster: Cluster,
  type: Type,
): Extract<LabEvent, { type: Type }>[] {
  return cluster.sim.history.events.filter((event): event is Extract<LabEvent, { type: Type }> => event.type === type);
}

/** The types of the event and of its causes, back to the first. */
export function causesOf(cluster: Cluster, event: LabEvent | undefined): string[] {
  if (!event) return [];
  return [
    event.type,
    ...causesOf(
      cluster,
      cluster.sim.history.events.find(({ id }) => id === event.cause),
    ),
  ];
}

/** What a consumer's rebalance listener heard, such as `revoked 0,1`. */
export function callbacksOf(cluster: Cluster, consumer: string): string[] {
  return eventsOf(cluster, 'ownershipChanged')
    .filter(({ node }) => node === consumer)
    .map(({ change, partitions }) => `${change} ${Object.values(partitions).join()}`.trim());
}
