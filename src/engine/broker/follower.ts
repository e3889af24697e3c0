/** What a leader knows of one follower. It learns all of it from that follower's fetches. */
export class Follower {
  /** −1 until it has fetched from this leader. */
  endOffset = -1;
  startOffset = -1;
  brokerEpoch = -1;
  private lastCaughtUpMs = -Infinity;
  private lastFetchMs = -Infinity;
  private leaderEndAtLastFetch = -1;

  constructor(readonly id: number) {}

  /** The same follower at the start of a leader epoch. `known` is absent on a broker that was not the leader. */
  static atNewEpoch(
    id: number,
    known: Follower | undefined,
    inSync: boolean,
    leaderEnd: number,
    nowMs: number,
  ): Follower {
    const follower = new Follower(id);
    if (inSync) follower.lastCaughtUpMs = nowMs;
    if (!known) return follower;
    follower.endOffset = known.endOffset;
    follower.brokerEpoch = known.brokerEpoch;
    follower.startOffset = known.startOffset;
    follower.leaderEndAtLastFetch = leaderEnd;
    follower.lastFetchMs = follower.lastCaughtUpMs;
    return follower;
  }

  fetched(offset: number, leaderEnd: number, atMs: number): void {
    // Under steady writes a follower is never quite at the end, so having all that there was last time counts too.
    const caughtUpMs = offset >= leaderEnd ? atMs : offset >= this.leaderEndAtLastFetch ? this.lastFetchMs : -Infinity;
    this.lastCaughtUpMs = Math.max(this.lastCaughtUpMs, caughtUpMs);
    this.endOffset = offset;
    this.lastFetchMs = atMs;
    this.leaderEndAtLastFetch = leaderEnd;
  }

  isCaughtUp(leaderEnd: number, nowMs: number, maxLagMs: number): boolean {
    return this.endOffset === leaderEnd || nowMs - this.lastCaughtUpMs <= maxLagMs;
  }
}
