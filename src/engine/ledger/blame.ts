// Finds the event that did something to a record, by whom and what that event names. It is asked once per entry.
import type { LabEvent } from '../../model/events';
import { brokerName } from '../../model/names';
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

/** The last commit of a consumer that failed, among the events with these ids. */
export function failedCommit(sim: Sim, node: string, fromId: number, upToId: number): LabEvent | undefined {
  const isIt = (event: LabEvent): boolean => event.id < upToId && event.type === 'commitFailed' && event.node === node;
  return sim.history.eventsFrom(fromId).findLast(isIt);
}

/** The last creation, growth or deletion of one of these topics. */
export function topicChange(sim: Sim, topics: readonly string[]): number | null {
  const isChange = (event: LabEvent): boolean =>
    (event.type === 'topicCreated' || event.type === 'partitionsAdded' || event.type === 'topicDeleted') &&
    topics.includes(event.topic);
  return sim.history.events.findLast(isChange)?.id ?? null;
}

export const reassignmentStart = (sim: Sim, place: TopicPartition): number | null =>
  lastAbout(sim, place, (event) => event.type === 'reassignment' && event.phase === 'started');

/**
 * Why a member's session has run out, though its process runs and can reach the coordinator now: what it did itself
 * during that session, a fault that ended too late, or the failover or join with which a session began that it never took up.
 */
export function pastSilence(sim: Sim, group: string, node: string, sinceMs: number): number | null {
  const { events } = sim.history;
  const session = events.slice(events.findLastIndex(({ timeMs }) => timeMs < sinceMs) + 1);
  const own = session.filter((event) => 'node' in event && event.node === node);
  const search = events.findLast(
    (event) => (event.type === 'coordinatorLost' || event.type === 'coordinatorFound') && event.node === node,
  );
  const found =
    own.find(({ type }) => type === 'pollTimeout' || type === 'joinAbandoned' || type === 'memberAway')?.id ??
    // A thaw has the freeze as its cause.
    own.find((event) => event.type === 'nodeStatus' && event.status === 'running')?.cause ??
    [...own, search].find((event) => event?.type === 'coordinatorLost')?.id ??
    healedFault(sim, node, sinceMs);
  const { stallEvent, status, statusEvent } = sim.history.costs.conditions.of(node);
  const began = (event: LabEvent): boolean =>
    (event.type === 'groupLoaded' || event.type === 'joinCompleted') &&
    event.group === group &&
    event.timeMs === sinceMs;
  return found ?? (stallEvent ?? (status === 'stopping' ? statusEvent : session.find(began)))?.id ?? null;
}

/** What has kept one of these replicas from fetching from their leader since that time. */
export function silentReplica(sim: Sim, replicas: readonly number[], leader: string, sinceMs: number): number | null {
  const faults = replicas.map((id) => sim.network.silencedBy(brokerName(id), leader, sinceMs));
  return faults.find((event) => event !== null) ?? healedFault(sim, leader, sinceMs);
}
