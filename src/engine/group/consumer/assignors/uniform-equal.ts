import { groupBy } from '../../../collections';
import { lastOwners, partitionsOf, type ServerAssignor } from './spec';

/**
 * The uniform assignor for equal subscriptions. Each member keeps its lowest partitions up to its quota. The larger
 * quotas go to members that have enough to fill them, and what is left of those to the last members.
 */
export const uniformEqual: ServerAssignor = ({ members, topics }) => {
  const partitions = topics.flatMap(partitionsOf);
  const owners = lastOwners(members);
  const byOwner = groupBy(partitions, (key) => owners.get(key));
  const pool = byOwner.get(undefined) ?? [];
  const floor = Math.floor(partitions.length / members.length);
  let extras = partitions.length % members.length;
  const shares = members.map((_, index) => {
    const kept = byOwner.get(index) ?? [];
    const getsExtra = extras > 0 && (kept.length > floor || members.length - index <= extras);
    if (getsExtra) extras--;
    const quota = floor + Number(getsExtra);
    for (const key of kept.splice(quota)) pool.push(key);
    return { kept, quota };
  });
  let dealt = 0;
  return shares.map(({ kept, quota }) => kept.concat(pool.slice(dealt, (dealt += quota - kept.length))));
};
