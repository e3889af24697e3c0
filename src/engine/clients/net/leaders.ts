import { ErrorCode, type MetadataResponsePartition } from '../../../protocol';

export interface Leadership {
  readonly leaderId: number;
  readonly leaderEpoch: number;
}

/** A topic's leaders, by partition. Clients that were told the same share one list. */
export type Leaders = readonly Leadership[];

export interface MergedLeaders {
  readonly leaders: Leaders;
  /** Whether any leader epoch is new. */
  readonly advanced: boolean;
  /** Whether the broker said that a partition has no leader. */
  readonly leaderless: boolean;
}

export const NO_LEADERS: Leaders = [];

type Told = readonly MetadataResponsePartition[];

/** Every member of a group reads every partition's metadata. Equal inputs are merged once, not once per member. */
const merges = new WeakMap<Told, { plain: Leaders; after: WeakMap<Leaders, MergedLeaders> }>();

/** A broker may lag behind the last one asked: of two leaders, the one with the higher epoch counts. */
export function mergeLeaders(before: Leaders, told: Told): MergedLeaders {
  let memo = merges.get(told);
  if (!memo) {
    memo = { plain: told.toSorted((a, b) => a.partitionIndex - b.partitionIndex), after: new WeakMap() };
    merges.set(told, memo);
  }
  const { plain, after } = memo;
  const newerBefore = ({ leaderEpoch }: Leadership, index: number): Leadership | undefined =>
    (before[index]?.leaderEpoch ?? -1) > leaderEpoch ? before[index] : undefined;
  const merged = after.get(before) ?? {
    leaders: plain.some(newerBefore) ? plain.map((one, index) => newerBefore(one, index) ?? one) : plain,
    advanced: plain.some(({ leaderEpoch }, index) => leaderEpoch > (before[index]?.leaderEpoch ?? -Infinity)),
    leaderless: told.some(({ errorCode }) => errorCode !== ErrorCode.NONE),
  };
  after.set(before, merged);
  return merged;
}
