import { spawn, until, type Flow } from '../../sim/flow';
import type { Process } from '../../sim/process';
import type { Timer } from '../../sim/timer';
import { NetworkClient } from '../net/network-client';
import { Committer } from './committer';
import type { ConsumerContext, ConsumerSetup } from './context';
import { Coordinator } from './coordinator';
import type { PolledRecord } from './fetched';
import { Fetcher } from './fetcher';
import { Heartbeat } from './heartbeat';
import { Member } from './member';
import { Ownership } from './ownership';
import { Positions } from './positions';
import { Rebalancer } from './rebalancer';

/** What the library needs of the application that calls it. */
export interface Poller {
  /** There may be something new to poll. */
  poll(): void;
  /** The event that keeps it from polling. */
  absenceCause(): number | null;
}

/** The client library: Java's `KafkaConsumer` with the classic group protocol. */
export class Consumer {
  /** The error that poll throws, and the event behind it. */
  thrown: { error: string; cause: number | null } | undefined;
  readonly ownership: Ownership;
  readonly heartbeat: Heartbeat;
  private readonly context: ConsumerContext;
  private readonly member: Member;
  private readonly coordinator: Coordinator;
  private readonly committer: Committer;
  private readonly positions: Positions;
  private readonly rebalancer: Rebalancer;
  private readonly fetcher: Fetcher;
  private readonly commitDeadline: Timer;
  /** Resumes a blocking call. */
  private blocked: (() => void) | undefined;

  constructor(process: Process, setup: ConsumerSetup, application: Poller) {
    const { sim } = process;
    const { settings, profile, bootstrapIds, group, topics } = setup;
    // Waking goes through a timer, so that no part is entered while another is in the middle of a change.
    const alarm = process.after(0, () => {
      const { blocked } = this;
      this.blocked = undefined;
      if (blocked) blocked();
      else application.poll();
    });
    const wake = (): void => {
      if (!alarm.running) alarm.set(0);
    };
    const raise = (error: string): void => {
      this.thrown ??= { error, cause: sim.cause };
      wake();
    };
    const allowAutoTopicCreation = settings['allow.auto.create.topics'];
    const { software } = profile;
    const client = new NetworkClient(process, {
      settings,
      software,
      bootstrapIds,
      allowAutoTopicCreation,
      onChange: wake,
    });
    client.metadata.wantOnly(topics);

    const context = (this.context = {
      ...setup,
      process,
      sim,
      client,
      who: { node: process.name, group },
      wake,
      raise,
    });
    this.commitDeadline = process.timer(wake);
    const member = (this.member = new Member(context));
    const coordinator = (this.coordinator = new Coordinator(context));
    const ownership = (this.ownership = new Ownership(context));
    this.heartbeat = new Heartbeat(context, member, coordinator, () => application.absenceCause());
    this.committer = new Committer(context, member, coordinator, ownership);
    this.positions = new Positions(context, ownership, coordinator);
    this.rebalancer = new Rebalancer(context, member, coordinator, this.heartbeat, ownership, this.committer);
    this.fetcher = new Fetcher(context, ownership, this.positions, () => application.poll());
  }

  /** One pass of poll. Without records, the application counts as waiting inside poll until it calls `leavePoll`. */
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

  /** Time is about to pass outside poll. */
  leavePoll(): void {
    if (this.heartbeat.leftPollMs !== undefined) return;
    this.heartbeat.onPollLeft();
    this.fetcher.stopRenewing();
  }

  /** Commits the positions, and gives the error that Java would throw, if any. */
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
