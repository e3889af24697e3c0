// Who leads a partition and who is in sync. Log lengths are never compared: the assignment's order decides.

export const NO_LEADER = -1;
/** In UpdateMetadata and StopReplica, marks a partition whose topic is being deleted. */
export const DELETING = -2;

export interface Leadership {
  leader: number;
  isr: readonly number[];
  /** Set by an unclean election, until the leader next changes the ISR. */
  recovering?: boolean;
}

type Test = (brokerId: number) => boolean;

export function firstLeadership(replicas: readonly number[], isLive: Test): Leadership | undefined {
  const isr = replicas.filter(isLive);
  return isr[0] === undefined ? undefined : { leader: isr[0], isr };
}

export function electForOffline(
  replicas: readonly number[],
  current: Leadership,
  isLive: Test,
  allowUnclean: boolean,
): Leadership | undefined {
  const clean = replicas.find((id) => isLive(id) && current.isr.includes(id));
  if (clean !== undefined) return { ...current, leader: clean, isr: current.isr.filter(isLive) };
  const unclean = allowUnclean ? replicas.find(isLive) : undefined;
  return unclean === undefined ? undefined : { leader: unclean, isr: [unclean], recovering: true };
}

export function electPreferred(
  [preferred]: readonly number[],
  current: Leadership,
  isLive: Test,
): Leadership | undefined {
  const eligible = preferred !== undefined && isLive(preferred) && current.isr.includes(preferred);
  return eligible ? { ...current, leader: preferred } : undefined;
}

export function electForShutdown(
  replicas: readonly number[],
  current: Leadership,
  isLive: Test,
  isStopping: Test,
): Leadership | undefined {
  const leader = replicas.find((id) => isLive(id) && current.isr.includes(id));
  return leader === undefined ? undefined : { ...current, leader, isr: current.isr.filter((id) => !isStopping(id)) };
}

/** The leader stays if it is a live target. Either way the partition gets a new leader epoch. */
export function electForReassignment(
  targets: readonly number[],
  current: Leadership,
  isLive: Test,
): Leadership | undefined {
  const leader = [current.leader, ...targets].find(
    (id) => targets.includes(id) && isLive(id) && current.isr.includes(id),
  );
  return leader === undefined ? undefined : { ...current, leader };
}

/** The last member stays in the ISR: it is the only replica known to have every committed record. */
export function withoutReplica(current: Leadership, brokerId: number): Leadership | undefined {
  const { leader, isr } = current;
  if (!isr.includes(brokerId)) return undefined;
  return {
    ...current,
    leader: leader === brokerId ? NO_LEADER : leader,
    isr: isr.length === 1 ? isr : isr.filter((id) => id !== brokerId),
  };
}
