// How the controller changes one partition: the shared rules of leadership, with eligible leader replicas around them.
import type { PartitionFields } from '../../../model/metadata-records';
import { sameList } from '../../collections';
import { NO_LEADER, electForOffline, electPreferred } from '../../controller/leadership';
import type { PartitionImage } from '../image';
import type { Change } from '../raft/metadata-log';

type Wanted = Partial<Pick<PartitionFields, 'isr' | 'leaderRecoveryState' | `${'adding' | 'removing'}Replicas`>> & {
  replicas?: readonly number[];
};

export interface Terms {
  wanted?: Wanted;
  /** `preferred` moves the leadership to the first replica if it can. `unclean` takes any replica as a last resort. */
  election?: 'preferred' | 'unclean';
  mayLead: (brokerId: number) => boolean;
  minIsr: number;
  /** A broker that may have lost records, and so is eligible no longer. */
  distrusted?: number;
}

export const without = (ids: readonly number[], others: readonly (number | undefined)[]): number[] =>
  ids.filter((id) => !others.includes(id));

export const isMoving = ({ addingReplicas, removingReplicas }: PartitionFields): boolean =>
  addingReplicas.length + removingReplicas.length > 0;

/** The fields that change, and how a new leader was chosen; nothing if the partition stays as it is. */
export function changePartition(
  current: PartitionImage,
  terms: Terms,
): { change: Partial<PartitionFields>; election: Change['election'] } | undefined {
  const next = finishMove({ ...current, ...terms.wanted });
  // Below the minimum the high watermark stands still, so whoever leaves the ISR then has every committed record.
  const known = new Set([...current.eligibleLeaderReplicas, ...current.isr]);
  const eligible = next.isr.length >= terms.minIsr ? [] : without([...known], [...next.isr, terms.distrusted]);
  next.eligibleLeaderReplicas = eligible.sort((a, b) => a - b);

  const { leader, election } = elect(next, terms);
  if (leader !== current.leader && election === 'eligible') {
    Object.assign(next, { isr: [leader], eligibleLeaderReplicas: without(eligible, [leader]) });
  } else if (leader !== current.leader && (election === 'unclean' || election === 'last-known')) {
    Object.assign(next, { isr: [leader], eligibleLeaderReplicas: [], leaderRecoveryState: 1 });
  }
  if (leader !== NO_LEADER) next.lastKnownElr = [];
  else if (current.leader !== NO_LEADER) next.lastKnownElr = [current.leader];

  const change: Partial<PartitionFields> = {};
  // A replica that is taken away must be fenced, so that raises the leader epoch. A smaller ISR does not.
  const dropsReplica = without(current.replicas, next.replicas).length > 0;
  if (leader !== current.leader || dropsReplica) change.leader = leader;
  if (next.leaderRecoveryState !== current.leaderRecoveryState) change.leaderRecoveryState = next.leaderRecoveryState;
  for (const list of LISTS) if (!sameList(next[list], current[list])) change[list] = next[list];
  if (Object.keys(change).length === 0) return undefined;
  return { change, election: election ?? (dropsReplica ? 'reassignment' : undefined) };
}

const LISTS = [
  'isr',
  'replicas',
  'removingReplicas',
  'addingReplicas',
  'eligibleLeaderReplicas',
  'lastKnownElr',
] as const;

/** A reassignment ends once the new replicas are in sync; one that lowers the replication factor, once all are. */
function finishMove(partition: PartitionFields): PartitionFields {
  const { addingReplicas: adding, removingReplicas: removing } = partition;
  const [isr, replicas] = [without(partition.isr, removing), without(partition.replicas, removing)];
  const awaited = adding.length < removing.length ? replicas : adding;
  if (!isMoving(partition) || isr.length === 0 || without(awaited, isr).length > 0) return partition;
  return { ...partition, isr, replicas, addingReplicas: [], removingReplicas: [] };
}

function elect(partition: PartitionFields, terms: Terms): { leader: number; election?: Change['election'] } {
  const { replicas, isr, eligibleLeaderReplicas, lastKnownElr } = partition;
  const { mayLead } = terms;
  const safe = { leader: partition.leader, isr: isr.length > 0 ? isr : eligibleLeaderReplicas };
  const preferred = terms.election === 'preferred' ? electPreferred(replicas, safe, mayLead) : undefined;
  const stays = safe.isr.includes(safe.leader) && mayLead(safe.leader);
  const clean = preferred ?? (stays ? safe : electForOffline(replicas, safe, mayLead, false));
  if (clean) return { leader: clean.leader, election: isr.length === 0 ? 'eligible' : preferred && 'preferred' };

  const [last] = lastKnownElr;
  if (safe.isr.length === 0 && last !== undefined && mayLead(last)) return { leader: last, election: 'last-known' };
  const unclean = electForOffline(replicas, safe, mayLead, terms.election === 'unclean');
  return unclean ? { leader: unclean.leader, election: 'unclean' } : { leader: NO_LEADER };
}
