import { spawn, until, type Flow } from '../../sim/flow';
import type { Process } from '../../sim/process';
import type { Timer } from '../../sim/timer';
import type { GroupOffsets } from '../producer/transactions';
import { perTopic } from '../topic-partition';
import { Committer } from './committer';
import type { ConsumerSetup } from './context';
import { Coordinator } from './coordinator';
import type { PolledRecord } from './fetched';
import { Fetcher } from './fetcher';
import { Heartbeat } from './heartbeat';
import { Library, type Poller } from './library';
import { Member } from './member';
import { Ownership } from './ownership';
import { Positions } from './positions';
import { Rebalancer } from './rebalancer';

/** The client library: Java's `KafkaConsumer` with the classic group protocol. */
export class Consumer extends Library {
  readonly ownership: Ownership;
  readonly heartbeat: Heartbeat;
  private readonly member: Member;
  private readonly coordinator: Coordinator;
  private readonly committer: Committer;
  private readonly positions: Positions;
  private readonly rebalancer: Rebalancer;
  private readonly fetcher: Fetcher;
  private readonly commitDeadline: Timer;

  constructor(process: Process, setup: ConsumerSetup, application: Poller) {
    super(process, setup, application);
    const { context } = this;
    this.commitDeadline = process.timer(context.wake);
    const member = (this.member = new Member(context));
    const coordinator = (this.coordinator = new Coordinator(context));
    const ownership = (this.ownership = new Ownership(context));
    this.heartbeat = new Heartbeat(context, member, coordinator, () => application.absenceCause());
    this.committer = new Committer(context, member, coordinator, ownership);
    this.positions = new Positions(context, ownership, coordinator);
    this.rebalancer = new Rebalancer(context, member, coordinator, this.heartbeat, ownership, this.committer);
    this.fetcher = new Fetcher(context, ownership, this.positions, () => application.poll());
  }

  poll(): PolledRecord[] {
    const { client, raise } = this.context;
    this.heartbeat.leftPollMs = undefined;
    if (client.metadata.invalidTopics.size > 0) raise('INVALID_TOPIC_EXCEPTION');
    if (this.thrown) return [];
    const settled = this.rebalancer.poll();
    if (settled) this.committer.autoCommitIfDue();
    this.positions.followLeaders();
    if (settled) this.positions.update();
    const records = this.fetcher.collect();
    this.fetcher.sendFetches();
    return records;
  }

  leavePoll(): void {
    if (this.heartbeat.leftPollMs !== undefined) return;
    this.heartbeat.onPollLeft();
    this.fetcher.stopRenewing();
  }

  /** What a transaction needs in order to commit these records, which the last poll returned, for the group. */
  offsetsAfter(records: readonly PolledRecord[]): GroupOffsets {
    const { assignedIn, identity } = this.member;
    const last = new Map(records.map((record) => [record.cursor, record]));
    const topics = perTopic(last.keys(), (name, cursors) => ({
      name,
      partitions: cursors.map((cursor) => {
        const { offset, leaderEpoch } = last.get(cursor) as PolledRecord;
        const committed = { committedOffset: offset + 1, committedLeaderEpoch: leaderEpoch, committedMetadata: '' };
        return { partitionIndex: cursor.partition, ...committed };
      }),
    }));
    return { ...identity, memberId: assignedIn.memberId, generationId: assignedIn.id, topics };
  }

  /** The next polls return these records again. */
  rewind(records: readonly PolledRecord[]): void {
    const first = new Map(records.toReversed().map(({ cursor, offset }) => [cursor, offset]));
    for (const [cursor, offset] of first) this.positions.seek(cursor, offset, -1, 'jump');
  }

  commitSync(onDone: (error: string | null) => void): void {
    this.leavePoll();
    this.commitDeadline.set(this.context.settings['default.api.timeout.ms']);
    spawn(this.committing(this.commitDeadline), (error) => {
      this.commitDeadline.cancel();
      onDone(error);
    });
  }

  close(onClosed: () => void): void {
    this.leavePoll();
    spawn(this.closing(), onClosed);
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
    const { member, coordinator } = this;
    const { settings, profile, sim } = this.context;
    const { cause } = sim;
    const deadline = this.deadline(profile.closeTimeoutMs);
    if (settings['enable.auto.commit']) yield* this.committing(deadline);
    this.heartbeat.close();
    sim.cause = cause;
    this.ownership.giveUp(member.state === 'stable' ? 'revoked' : 'lost');
    sim.cause = cause;
    this.heartbeat.leaveGroup(profile.leaveReasons.close);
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
