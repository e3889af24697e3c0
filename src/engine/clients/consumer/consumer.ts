import { spawn, until, type Flow } from '../../sim/flow';
import type { Process } from '../../sim/process';
import type { Timer } from '../../sim/timer';
import type { GroupOffsets } from '../producer/transactions';
import { perTopic } from '../topic-partition';
import { ClassicMembership } from './classic';
import { Committer } from './committer';
import type { ConsumerSetup } from './context';
import { Coordinator } from './coordinator';
import type { PolledRecord } from './fetched';
import { Fetcher } from './fetcher';
import { Kip848Membership } from './kip848/membership';
import { Library, type Poller } from './library';
import type { Membership } from './membership';
import { Ownership } from './ownership';
import { Positions } from './positions';

/** The client library: Java's `KafkaConsumer`, which acts as another client does where the profile says so. */
export class Consumer extends Library {
  readonly ownership: Ownership;
  readonly membership: Membership;
  private readonly coordinator: Coordinator;
  private readonly committer: Committer;
  private readonly positions: Positions;
  private readonly fetcher: Fetcher;
  private readonly commitDeadline: Timer;
  private closed = false;

  constructor(process: Process, setup: ConsumerSetup, application: Poller) {
    super(process, setup, application);
    const { context } = this;
    this.commitDeadline = process.timer(context.wake);
    const coordinator = (this.coordinator = new Coordinator(context));
    const ownership = (this.ownership = new Ownership(context));
    const committer = (this.committer = new Committer(context, coordinator, ownership, () => this.membership));
    const Protocol = setup.protocol === 'consumer' ? Kip848Membership : ClassicMembership;
    this.membership = new Protocol(context, coordinator, ownership, committer);
    this.positions = new Positions(context, ownership, coordinator, this.membership);
    this.fetcher = new Fetcher(context, ownership, this.positions, () => application.poll());
    if (!setup.profile.commitsFirstPosition) return;
    this.positions.onStartAtEnd = (cursor) => {
      cursor.committed = -1;
      committer.owed = true;
    };
  }

  poll(): PolledRecord[] {
    const { membership, committer, context } = this;
    committer.unstored = [];
    membership.enterPoll();
    if (context.client.metadata.invalidTopics.size > 0) context.raise('INVALID_TOPIC_EXCEPTION');
    if (this.thrown || membership.holdsRecords || committer.holdsRecords) return [];
    const settled = membership.advance();
    if (settled) committer.autoCommitIfDue();
    this.positions.followLeaders();
    if (settled) this.positions.update();
    const records = this.collect();
    this.fetcher.sendFetches();
    return records;
  }

  leavePoll(untilMs = this.context.sim.nowMs): void {
    const wasInside = this.membership.pollClock.leftPollMs === undefined;
    this.membership.leavePoll(untilMs);
    if (wasInside) this.fetcher.stopRenewing();
  }

  /** What a transaction needs in order to commit these records, which the last poll returned, for the group. */
  offsetsAfter(records: readonly PolledRecord[]): GroupOffsets {
    const last = new Map(records.map((record) => [record.cursor, record]));
    const topics = perTopic(last.keys(), (name, cursors) => ({
      name,
      partitions: cursors.map((cursor) => {
        const { offset, leaderEpoch } = last.get(cursor) as PolledRecord;
        const committed = { committedOffset: offset + 1, committedLeaderEpoch: leaderEpoch, committedMetadata: '' };
        return { partitionIndex: cursor.partition, ...committed };
      }),
    }));
    return { ...this.membership.assignedAs, topics };
  }

  /** The next polls return these records again. */
  rewind(records: readonly PolledRecord[]): void {
    const first = new Map(records.toReversed().map(({ cursor, offset }) => [cursor, offset]));
    for (const [cursor, offset] of first) {
      if (this.ownership.owned.has(cursor)) this.positions.seek(cursor, offset, -1, 'jump');
    }
  }

  commitSync(onDone: (error: string | null) => void): void {
    this.leavePoll();
    this.committer.unstored = [];
    this.commitDeadline.set(this.context.settings['default.api.timeout.ms']);
    spawn(this.committing(this.commitDeadline), (error) => {
      this.commitDeadline.cancel();
      onDone(error);
    });
  }

  close(onClosed: () => void): void {
    this.leavePoll();
    this.closed = true;
    this.committer.unstored = [];
    spawn(this.closing(), onClosed);
  }

  protected override inBackground(): void {
    const isAway = this.membership.pollClock.leftPollMs !== undefined;
    if (this.context.profile.rejoins === 'background' && isAway && !this.closed && !this.thrown)
      this.membership.advance();
  }

  private collect(): PolledRecord[] {
    const { committer, fetcher } = this;
    const { profile, settings } = this.context;
    const records = committer.holdsRecords ? [] : fetcher.collect();
    if (profile.stores === 'when-done' || !settings['enable.auto.offset.store']) committer.unstored = records;
    const last = records.at(-1);
    if (last && profile.autoCommits === 'after-batch' && !fetcher.holdsMore(last.cursor))
      committer.owed = settings['enable.auto.commit'];
    return records;
  }

  private *committing(deadline: Timer): Flow<string | null> {
    const { client, wake } = this.context;
    const offsets = this.committer.positions();
    for (let failures = 0; offsets.length > 0; failures++) {
      yield* this.block(deadline, () => this.coordinator.ensure() !== undefined);
      if (!deadline.running) return 'REQUEST_TIMED_OUT';
      const commit = this.committer.commit(offsets, wake);
      yield* this.block(deadline, () => commit.done);
      if (commit.done && !commit.retriable) return commit.error;
      const backoff = this.deadline(client.retryBackoff(failures));
      yield* this.block(deadline, () => !backoff.running);
    }
    return null;
  }

  private *closing(): Flow {
    const { coordinator } = this;
    const { settings, profile, sim } = this.context;
    const { cause } = sim;
    const deadline = this.deadline(profile.closeTimeoutMs);
    if (settings['enable.auto.commit']) yield* this.committing(deadline);
    sim.cause = cause;
    this.membership.close();
    yield* this.block(deadline, () => !coordinator.link?.inFlight);
    const links = this.fetcher.close();
    yield* this.block(deadline, () => links.every(({ inFlight }) => inFlight === 0));
    sim.cause = cause;
  }

  private deadline(inMs: number): Timer {
    return this.context.process.after(inMs, this.context.wake);
  }

  private *block(deadline: Timer, isOver: () => boolean): Flow {
    while (deadline.running && !isOver()) yield* until((resume) => (this.blocked = resume));
  }
}
