// Finds the event that did something to a record, by whom and what that event names. It is asked once per entry.
import type { LabEvent } from '../../model/events';
import type { TopicPartition } from '../clients/topic-partition';
import type { Sim } from '../sim/sim';

type About = Extract<LabEvent, TopicPartition>;

function lastAbout(sim: Sim, { topic, partition }: TopicPartition, isIt: (event: About) => boolean): number | null {
  const found = sim.history.events.findLast(
    (event) => 'partition' in event && event.topic === topic && event.partition === partition && isIt(event),
  );
  return found?.id ?? null;
}

/** The election of the partition's latest leader. */
export const leaderChange = (sim: Sim, place: TopicPartition): number | null =>
  lastAbout(sim, place, (event) => event.type === 'leaderChanged' && event.leader >= 0);

/** The event that took the partition's leadership from the broker. */
export const deposition = (sim: Sim, place: TopicPartition, broker: number): number | null =>
  lastAbout(sim, place, (event) => event.type === 'leaderChanged' && event.previous === broker);

/** The last change of the partition's leader or ISR. */
export const upset = (sim: Sim, place: TopicPartition): number | null =>
  lastAbout(sim, place, ({ type }) => type === 'isrChanged' || type === 'leaderChanged');

/** The last cut or delay of the node's links, if the network has been healed since that time. */
export function healedFault({ history: { events } }: Sim, node: string, sinceMs: number): number | null {
  if ((events.findLast(({ type }) => type === 'linkHealed')?.timeMs ?? -1) < sinceMs) return null;
  const touches = (event: LabEvent): boolean =>
    (event.type === 'linkCut' || event.type === 'linkSlowed') &&
    (event.node === node || (event.from?.includes(node) ?? true));
  return events.findLast(touches)?.id ?? null;
}

/** What put the offset outside the log: retention at one end, or a leader with a shorter log at the other. */
export function outOfRange(sim: Sim, place: TopicPartition, offset: number): number | null {
  const deletion = (event: About): boolean => event.type === 'segmentsDeleted' && event.logStartOffset > offset;
  return lastAbout(sim, place, deletion) ?? leaderChange(sim, place);
}

export function sessionExpiry(sim: Sim, node: string): number | null {
  return sim.history.events.findLast((event) => event.type === 'zkSessionExpired' && event.node === node)?.id ?? null;
}

/** The first crash or eviction of a consumer among the events with these ids. */
export function departure(sim: Sim, node: string, fromId: number, upToId: number): number | null {
  const isDeparture = (event: LabEvent): boolean => {
    if (event.id >= upToId || !('node' in event) || event.node !== node) return false;
    if (event.type === 'nodeStatus') return ['crashed', 'poweredOff', 'failed'].includes(event.status);
    return event.type === 'zkSessionExpired' || (event.type === 'memberRemoved' && event.why !== 'member-left');
  };
  return sim.history.eventsFrom(fromId).find(isDeparture)?.id ?? null;
}
