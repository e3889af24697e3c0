import type { RemovalCause } from '../../../model/state';
import type { Change } from './change';
import { raiseGroupEpoch } from './epochs';
import type { ConsumerMember } from './member';
import { downgrade, mayDowngrade } from './migration';
import { WHOLE_GROUP, ownedIn } from './tables';

export interface Removal {
  member: ConsumerMember;
  why: RemovalCause;
  timeoutMs: number | null;
  reason?: string | null;
}

/** Only takes the member off the list. Its partitions are free at once. */
export function dropMember(change: Change, memberId: string, removal: Omit<Removal, 'member'>): void {
  const { group } = change;
  const { groupWatch } = group.shard.broker.world;
  const owned = ownedIn(group.progressOf(memberId));
  for (const kind of ['progress', 'target', 'subscription'] as const) change.put(kind, memberId, undefined);
  change.afterwards(() => {
    const member = group.members.get(memberId);
    if (!member) return;
    member.cancelTimers();
    group.members.delete(memberId);
    groupWatch.memberRemoved(group, member, removal.why, removal.timeoutMs, removal.reason);
    groupWatch.consumer.freed(group, memberId, owned);
  });
}

/** Removes members and raises the group epoch. If only classic members are left, the group turns classic instead. */
export function removeMembers(change: Change, removals: readonly Removal[]): void {
  const { group } = change;
  const [first] = removals;
  if (!first) return;
  for (const removal of removals) dropMember(change, removal.member.id, removal);
  if (mayDowngrade(group)) return downgrade(change, { trigger: first.why, by: () => first.member });
  group.patterns.dropUnused(change);
  raiseGroupEpoch(change, first.why, () => first.member);
  if (group.state === 'Empty') change.put('assignment', WHOLE_GROUP, { assignmentEpoch: group.generation });
}
