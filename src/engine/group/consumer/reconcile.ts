// One step of a member towards its target. It gives up first and gains afterwards, so no partition has two owners.
import type { ConsumerGroup } from './group';
import { topicIdOf, type PartitionKey } from './partitions';
import { NO_PARTITIONS, type Held, type Progress } from './tables';

/** What the member's request says that it owns; null for "as before". */
export type Owned = ReadonlySet<PartitionKey> | null;

const only = (held: Held, test: (key: PartitionKey) => boolean): Held =>
  new Map([...held].filter(([key]) => test(key)));

const stillOwns = (owned: Owned, held: Held): boolean =>
  held.size > 0 && (owned === null || [...held.keys()].some((key) => owned.has(key)));

/** Gives the member's progress as it is, if there is no step to take. */
export function nextProgress(group: ConsumerGroup, memberId: string, owned: Owned, resubscribed: boolean): Progress {
  const progress = group.progressOf(memberId);
  const mustRevoke =
    progress.state === 'UNREVOKED_PARTITIONS' && (owned === null || stillOwns(owned, progress.revoking));
  const isSettled = mustRevoke || group.isReconciled(memberId);
  if (isSettled && !resubscribed) return progress;
  const topicIds = new Set(group.topicIdsOf(memberId));
  const isSubscribed = (key: PartitionKey): boolean => topicIds.has(topicIdOf(key));
  if (isSettled) return withoutUnsubscribed(progress, owned, isSubscribed);

  const { epoch, assigned, revoking } = progress;
  const target = new Set([...group.targetOf(memberId)].filter(isSubscribed));
  const kept = only(assigned, (key) => target.has(key));
  const surplus = only(assigned, (key) => !target.has(key));
  if (stillOwns(owned, surplus))
    return { epoch, previousEpoch: epoch, state: 'UNREVOKED_PARTITIONS', assigned: kept, revoking: surplus };

  const missing = [...target].filter((key) => !kept.has(key));
  const free = missing.filter((key) => !group.tables.isHeld(key) || revoking.has(key));
  const { assignmentEpoch } = group;
  return {
    epoch: assignmentEpoch,
    previousEpoch: epoch,
    state: free.length < missing.length ? 'UNRELEASED_PARTITIONS' : 'STABLE',
    assigned: new Map([...kept, ...free.map((key) => [key, assignmentEpoch] as const)]),
    revoking: NO_PARTITIONS,
  };
}

/** A topic that it no longer subscribes to is taken away at once, without waiting for a new target. */
function withoutUnsubscribed(progress: Progress, owned: Owned, isSubscribed: (key: PartitionKey) => boolean): Progress {
  const assigned = only(progress.assigned, isSubscribed);
  if (assigned.size === progress.assigned.size) return progress;
  const revoking = new Map([...progress.revoking, ...only(progress.assigned, (key) => !isSubscribed(key))]);
  const smaller = { ...progress, previousEpoch: progress.epoch, assigned };
  return stillOwns(owned, revoking) ? { ...smaller, state: 'UNREVOKED_PARTITIONS', revoking } : smaller;
}

export const sameHeld = (a: Held, b: Held): boolean =>
  a === b || (a.size === b.size && [...a].every(([key, epoch]) => b.get(key) === epoch));

export const sameProgress = (a: Progress, b: Progress): boolean =>
  a.epoch === b.epoch &&
  a.previousEpoch === b.previousEpoch &&
  a.state === b.state &&
  sameHeld(a.assigned, b.assigned) &&
  sameHeld(a.revoking, b.revoking);
