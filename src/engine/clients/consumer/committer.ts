import { Api, ErrorCode, errorName, isRetriable, type OffsetCommitRequestTopic } from '../../../protocol';
import type { Timer } from '../../sim/timer';
import { perTopic } from '../topic-partition';
import type { ConsumerContext } from './context';
import type { Coordinator } from './coordinator';
import { isEviction, type Generation, type Member } from './member';
import type { Ownership } from './ownership';

export type Offsets = readonly OffsetCommitRequestTopic[];

/** One attempt to commit. */
export interface Commit {
  done: boolean;
  error: string | null;
  retriable: boolean;
}

/** Commits a consumer's positions. */
export class Committer {
  /** A commit that fails the same way as the one before it is not news. */
  private lastError: string | null = null;
  private readonly autoTimer: Timer;

  constructor(
    private readonly context: ConsumerContext,
    private readonly member: Member,
    private readonly coordinator: Coordinator,
    private readonly ownership: Ownership,
  ) {
    this.autoTimer = context.process.timer(context.wake);
  }

  /** Just past what poll has returned, whether or not the application has finished with it. */
  positions(): Offsets {
    const valid = [...this.ownership.owned].filter(({ state }) => state === 'fetching');
    return perTopic(valid, (name, cursors) => ({
      name,
      partitions: cursors.map(({ partition, offset, epoch }) => ({
        partitionIndex: partition,
        committedOffset: offset,
        committedLeaderEpoch: epoch,
        commitTimestamp: -1,
        committedMetadata: '',
      })),
    }));
  }

  restartInterval(): void {
    const { settings } = this.context;
    if (settings['enable.auto.commit']) this.autoTimer.set(Math.max(1, settings['auto.commit.interval.ms']));
  }

  /** Only poll calls this: an application that does not poll commits nothing. */
  autoCommitIfDue(): void {
    const { settings, sim, client } = this.context;
    if (!settings['enable.auto.commit'] || this.autoTimer.running) return;
    sim.cause = null;
    this.restartInterval();
    this.commit(this.positions(), ({ retriable }) => {
      if (retriable) this.autoTimer.set(client.retryBackoffMs);
    });
  }

  /** It may be done by the time this returns. */
  commit(topics: Offsets, onDone: (commit: Commit) => void): Commit {
    const { member } = this;
    const { link } = this.coordinator;
    const commit: Commit = { done: false, error: null, retriable: false };
    const finish = (error: string | null, retriable = false): Commit => {
      const { sim, who } = this.context;
      if (error !== null && error !== this.lastError) sim.record({ type: 'commitFailed', ...who, error });
      this.lastError = error;
      onDone(Object.assign(commit, { done: true, error, retriable }));
      return commit;
    };
    if (topics.length === 0) return finish(null);
    if (!link) return finish('COORDINATOR_NOT_AVAILABLE', true);
    if (member.state !== 'stable') {
      this.context.sim.cause = member.rejoin?.cause ?? null;
      return finish(member.rebalancing ? 'REBALANCE_IN_PROGRESS' : 'COMMIT_FAILED');
    }

    const { generation } = member;
    const request = { ...member.identity, generationIdOrMemberEpoch: generation.id, retentionTimeMs: -1, topics };
    link.send(Api.OffsetCommit, request, (answer) => {
      const errorCode =
        typeof answer === 'number'
          ? answer
          : answer.topics.flatMap(({ partitions }) => partitions).find((one) => one.errorCode !== 0)?.errorCode;
      if (errorCode === undefined) return void finish(null);
      finish(errorName(errorCode), isRetriable(errorCode));
      this.react(errorCode, generation);
    });
    return commit;
  }

  private react(errorCode: number, sentIn: Generation): void {
    const { member, coordinator } = this;
    if (errorCode === ErrorCode.REQUEST_TIMED_OUT) coordinator.lose(errorCode);
    else if (errorCode === ErrorCode.REBALANCE_IN_PROGRESS) {
      member.requestRejoin('offset commit failed since group is already rebalancing');
    } else if (errorCode === ErrorCode.FENCED_INSTANCE_ID) {
      if (member.isAt(sentIn)) this.context.raise(errorName(errorCode));
    } else if (isEviction(errorCode)) {
      if (member.isAt(sentIn) || member.state !== 'joining') member.resetOnError(errorCode, 'OFFSET_COMMIT');
    } else coordinator.check(errorCode);
  }
}
