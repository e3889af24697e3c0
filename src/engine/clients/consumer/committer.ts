import { Api, ErrorCode, errorName, isRetriable, type OffsetCommitRequestTopic } from '../../../protocol';
import type { Timer } from '../../sim/timer';
import { perTopic } from '../topic-partition';
import type { ConsumerContext } from './context';
import type { Coordinator } from './coordinator';
import type { PolledRecord } from './fetched';
import type { Membership } from './membership';
import type { Cursor, Ownership } from './ownership';

export type Offsets = readonly OffsetCommitRequestTopic[];

/** One attempt to commit. */
export interface Commit {
  done: boolean;
  error: string | null;
  retriable: boolean;
}

/** A consumer that commits before each of many quick records would fill the history with `committedAhead`. */
const AHEAD_REPEAT_MS = 1000;

/** Commits a consumer's positions. */
export class Committer {
  /** The records of the last poll, for as long as the client does not count them as consumed. */
  unstored: readonly PolledRecord[] = [];
  /** Whether the application gets no records until an automatic commit is answered. */
  holdsRecords = false;
  /** Whether the next poll commits, whatever the interval says. */
  owed = false;
  /** A commit that fails the same way as the one before it is not news. */
  private lastError: string | null = null;
  private lastAhead: { record: PolledRecord; atMs: number } | undefined;
  private readonly autoTimer: Timer;

  constructor(
    private readonly context: ConsumerContext,
    private readonly coordinator: Coordinator,
    private readonly ownership: Ownership,
    private readonly membership: () => Membership,
  ) {
    const inBackground = context.profile.autoCommits === 'background';
    this.autoTimer = context.process.timer(inBackground ? () => this.autoCommit() : context.wake);
  }

  /** Just past what the client counts as consumed, whether or not the application has finished with it. */
  positions(cursors: Iterable<Cursor> = this.ownership.owned): Offsets {
    const current = this.unstored.filter(({ cursor, stint }) => stint === cursor.stint);
    const firstUnstored = new Map(current.reverse().map((record) => [record.cursor, record]));
    const offsetOf = (cursor: Cursor): number => firstUnstored.get(cursor)?.offset ?? cursor.offset;
    const { commitsUnchanged } = this.context.profile;
    const valid = [...cursors].filter(
      (cursor) => cursor.state === 'fetching' && (commitsUnchanged || offsetOf(cursor) !== cursor.committed),
    );
    return perTopic(valid, (name, ofTopic) => ({
      name,
      partitions: ofTopic.map((cursor) => ({
        partitionIndex: cursor.partition,
        committedOffset: offsetOf(cursor),
        committedLeaderEpoch: firstUnstored.get(cursor)?.leaderEpoch ?? cursor.epoch,
        commitTimestamp: -1,
        committedMetadata: '',
      })),
    }));
  }

  restartInterval(): void {
    const { settings } = this.context;
    if (settings['enable.auto.commit']) this.autoTimer.set(Math.max(1, settings['auto.commit.interval.ms']));
  }

  /** The member has a new assignment. A timer that runs in the background keeps its own pace. */
  onAssigned(): void {
    if (this.context.profile.autoCommits !== 'background' || !this.autoTimer.running) this.restartInterval();
  }

  /** These partitions are about to be taken from a member that keeps its others. */
  onRevoking(cursors: readonly Cursor[]): void {
    const { profile, settings } = this.context;
    const commits = profile.commitsOnRevoke === (settings['enable.auto.commit'] ? 'with-auto-commit' : 'always');
    if (commits && cursors.length > 0) this.commit(this.positions(cursors));
  }

  /** Poll calls this. Unless its client commits in the background, an application that does not poll commits nothing. */
  autoCommitIfDue(): void {
    const { settings, profile } = this.context;
    const isDue = settings['enable.auto.commit'] && profile.autoCommits !== 'background' && !this.autoTimer.running;
    if (isDue || this.owed) this.autoCommit();
  }

  /** It may be done by the time this returns. */
  commit(topics: Offsets, onDone?: (commit: Commit) => void): Commit {
    const { coordinator, context } = this;
    const commit: Commit = { done: false, error: null, retriable: false };
    const finish = (error: string | null, retriable = false): Commit => {
      if (error !== null && error !== this.lastError)
        context.sim.record({ type: 'commitFailed', ...context.who, error });
      this.lastError = error;
      Object.assign(commit, { done: true, error, retriable });
      onDone?.(commit);
      return commit;
    };
    if (topics.length === 0) return finish(null);
    if (!coordinator.link) return finish('COORDINATOR_NOT_AVAILABLE', true);
    const sender = this.membership().committing();
    if (typeof sender === 'string') return finish(sender);

    this.noteIfAhead(topics);
    coordinator.link.send(Api.OffsetCommit, { ...sender.as, retentionTimeMs: -1, topics }, (answer) => {
      const errorCode =
        typeof answer === 'number'
          ? answer
          : answer.topics.flatMap(({ partitions }) => partitions).find((one) => one.errorCode !== 0)?.errorCode;
      if (errorCode === undefined) {
        this.remember(topics);
        return void finish(null);
      }
      finish(errorName(errorCode), isRetriable(errorCode) || errorCode === ErrorCode.STALE_MEMBER_EPOCH);
      if (errorCode === ErrorCode.REQUEST_TIMED_OUT) coordinator.lose(errorCode);
      else coordinator.check(errorCode);
      sender.onError(errorCode);
    });
    return commit;
  }

  private autoCommit(): void {
    const { sim, client, profile, settings, wake } = this.context;
    sim.cause = null;
    this.owed = false;
    this.restartInterval();
    // A timer in the background lets its turn pass while the member is between two generations.
    if (profile.autoCommits === 'background' && typeof this.membership().committing() === 'string') return;
    const offsets = this.positions();
    const isAwaited = (this.holdsRecords = profile.autoCommits === 'after-batch' && offsets.length > 0);
    this.commit(offsets, ({ retriable }) => {
      if (retriable && settings['enable.auto.commit'] && profile.autoCommits !== 'background')
        this.autoTimer.set(client.retryBackoffMs);
      this.holdsRecords = false;
      if (isAwaited) wake();
    });
  }

  private remember(topics: Offsets): void {
    for (const { name, partitions } of topics) {
      for (const one of partitions) this.ownership.cursor(name, one.partitionIndex).committed = one.committedOffset;
    }
  }

  private noteIfAhead(topics: Offsets): void {
    const { sim, who, application, commit } = this.context;
    const { lastAhead } = this;
    const record = application.inHand;
    if (!record || (lastAhead && (lastAhead.record === record || sim.nowMs < lastAhead.atMs + AHEAD_REPEAT_MS))) return;
    const { topic, partition } = record.cursor;
    const sent = topics.find(({ name }) => name === topic)?.partitions.find((one) => one.partitionIndex === partition);
    if (!sent || sent.committedOffset <= record.offset) return;
    this.lastAhead = { record, atMs: sim.nowMs };
    const { cause } = sim;
    const by = commit === 'before' ? 'before' : 'auto-commit';
    sim.record(
      { type: 'committedAhead', ...who, topic, partition, offset: record.offset, by },
      application.absenceCause(),
    );
    sim.cause = cause;
  }
}
