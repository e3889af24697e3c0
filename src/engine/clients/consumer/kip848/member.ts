import type { TopicPartitions } from '../../../group/consumer/partitions';

/** An assignment as the coordinator sent it, and the event behind it. */
export interface Target {
  readonly topics: readonly TopicPartitions[];
  readonly cause: number | null;
}

/** What a consumer believes about its place in the group. Both of its threads read and change it. */
export class Member {
  /**
   * `out`: it was fenced or has left, and joins again once its application has heard that its partitions are lost.
   * `ended`: it is closed, or has met an error that it does not get over.
   */
  state: 'out' | 'joining' | 'in' | 'ended' = 'out';
  /** 0 while it joins. */
  epoch = 0;
  /** The last epoch above 0. It outlasts an eviction, so that a transaction that names it is refused. */
  lastEpoch = -1;
  /** Rises whenever it drops out, so that the answer to an earlier heartbeat can be told and dropped. */
  stay = 0;
  target: Target | undefined;
  /** What it reports as its own: the part of a target that its application has taken in. */
  owned: readonly TopicPartitions[] = [];

  /** `cause` is the event behind its next join. It makes up its id itself, and keeps it for as long as it runs. */
  constructor(
    public id: string,
    public cause: number | null,
  ) {}

  get isActive(): boolean {
    return this.state === 'joining' || this.state === 'in';
  }

  dropOut(state: 'out' | 'ended', cause: number | null): void {
    this.state = state;
    this.cause = cause;
    this.epoch = 0;
    this.stay++;
    this.target = undefined;
    this.owned = [];
  }
}
