// The events of logs, transactions and administration in plain English.
import { formatDuration } from './duration';
import type { EventTypes } from './events';
import { brokerName, partitionName } from './names';
import { segmentFileName } from './storage';
import { counted, listed } from './wording-parts';

const place = ({ topic, partition }: { topic: string; partition: number }): string => partitionName(topic, partition);
const brokers = (ids: readonly number[]): string => listed(ids.map(brokerName));

export function reassignment(event: EventTypes['reassignment']): string {
  const { phase, replicas, adding, removing } = event;
  const list = `[${replicas.join(', ')}]`;
  if (phase === 'completed') return `The reassignment of ${place(event)} is done: its replicas are ${list}`;
  if (phase === 'in-sync')
    return `Every target replica of ${place(event)} is in sync${removing.length > 0 ? `, so ${brokers(removing)} can go` : ''}`;
  const moves = [
    adding.length > 0 ? `adding ${brokers(adding)}` : [],
    removing.length > 0 ? `removing ${brokers(removing)}` : [],
  ].flat();
  return `The reassignment of ${place(event)} began: its replicas are ${list} for now${moves.map((move) => `, ${move}`).join('')}`;
}

export function topicDeletion({ topic, phase, brokers: ids }: EventTypes['topicDeletion']): string {
  return {
    marked: `The controller found the deletion marker of ${topic}`,
    'replicas-stopping': `The controller hides ${topic}, and tells ${brokers(ids)} to delete its replicas`,
    'awaits-brokers': `The deletion of ${topic} waits for ${brokers(ids)} to come back`,
    'replicas-deleted': `${brokers(ids)} deleted its replicas of ${topic}`,
  }[phase];
}

export function preferredElection({ trigger, partitions }: EventTypes['preferredElection']): string {
  const why =
    trigger === 'znode' ? '/admin/preferred_replica_election asks for' : 'The leader imbalance check calls for';
  return `${why} the preferred leader of ${counted(partitions, 'partition')}`;
}

export const segmentRolled = (event: EventTypes['segmentRolled']): string =>
  `${place(event)} rolled a new segment, ${segmentFileName(event.baseOffset)}`;

export function segmentsDeleted(event: EventTypes['segmentsDeleted']): string {
  const why = event.rule === 'log-start' ? 'below the log start' : `past ${event.rule}`;
  return `${place(event)} deleted ${counted(event.segments.length, 'segment')} ${why}, and starts at offset ${event.logStartOffset}`;
}

export function logCompacted(event: EventTypes['logCompacted']): string {
  return `The cleaner compacted ${place(event)} below offset ${event.upToOffset}, from ${counted(event.recordsBefore, 'record')} to ${event.recordsAfter}`;
}

export function lookedUp(event: EventTypes['lookedUp']): string {
  const { segment, indexEntry, scannedCount, found } = event.lookup;
  const sought = `${brokerName(event.broker)} looked up ${'offset' in event.target ? `offset ${event.target.offset}` : 'a time'} in ${place(event)}`;
  if (segment === null || !found) return `${sought}, and has no such record`;
  const start = indexEntry ? `index entry ${indexEntry.offset} at byte ${indexEntry.position}` : 'byte 0';
  return `${sought}: ${segmentFileName(segment)}, from ${start}, read ${scannedCount} batch ${scannedCount === 1 ? 'header' : 'headers'} to reach offset ${found.offset}`;
}

export function readEnded(event: EventTypes['readEnded']): string {
  const read = `The slow read of offsets ${event.fromOffset}–${event.toOffset - 1} of ${place(event)}`;
  return {
    live: `${read} ended whole`,
    renamed: `${read} ended whole, from a file that had been renamed to .deleted`,
    removed: `${read} failed: its file was removed for good`,
  }[event.file];
}

export function transactionChanged({
  transactionalId: id,
  state,
  producerId,
  producerEpoch,
  timeoutMs,
  partitions,
  by,
}: EventTypes['transactionChanged']): string {
  if (state === 'Empty') return `Transactional id ${id} has producer id ${producerId}, epoch ${producerEpoch}`;
  if (state === 'Ongoing') return `The transaction of ${id} is Ongoing, with ${listed(partitions)}`;
  if (state === 'CompleteCommit' || state === 'CompleteAbort')
    return `Every marker is written: the transaction of ${id} is ${state}`;
  if (by === 'producer') return `The transaction of ${id} is ${state}: its outcome is final`;
  const why =
    by === 'timeout' ? `it has been open for over ${formatDuration(timeoutMs)}` : 'a new producer has taken the id';
  return `The coordinator aborts the transaction of ${id}, and raises its epoch to ${producerEpoch}: ${why}`;
}

export function markerWritten(event: EventTypes['markerWritten']): string {
  return `${event.commit ? 'A commit' : 'An abort'} marker of producer ${event.producerId} took offset ${event.offset} of ${place(event)}`;
}
