import { Api, ErrorCode, errorName } from '../../../protocol';
import { NEVER } from '../../../settings';
import type { Timer } from '../../sim/timer';
import type { Link } from '../net/link';
import type { ConsumerContext } from './context';
import type { Coordinator } from './coordinator';
import { isEviction, type Generation, type Member } from './member';

/**
 * The heartbeat thread. It keeps the member in the group, until the application stays away from poll too long.
 * A client without such a thread sends heartbeats only while the application is inside poll, and waits for each answer.
 */
export class Heartbeat {
  /** When the application left poll; undefined while it is inside, where each pass resets the poll timer. */
  leftPollMs: number | undefined;
  /** Whether the application's own thread waits for the answer to a heartbeat. */
  awaited = false;
  /** The `heartbeatsPaused` event, until the application polls again. */
  silence: number | null = null;
  private readonly inline: boolean;
  private lastBeatMs = 0;
  private beatDueMs = 0;
  private sessionDueMs = 0;
  private failures = 0;
  private closed = false;
  private readonly timer: Timer;

  constructor(
    private readonly context: ConsumerContext,
    private readonly member: Member,
    private readonly coordinator: Coordinator,
  ) {
    this.inline = context.profile.heartbeats === 'between-records';
    this.timer = context.process.timer(() => this.tick());
    coordinator.onChange = () => {
      this.renewSession();
      if (this.running) this.timer.set(0);
    };
  }

  /** It runs from a JoinGroup response until the next JoinGroup, or until the member is out of the group. */
  get running(): boolean {
    return !this.closed && (this.member.state === 'syncing' || this.member.state === 'stable');
  }

  get pollDueMs(): number {
    const intervalMs = this.context.settings['max.poll.interval.ms'];
    return intervalMs === NEVER ? Infinity : (this.leftPollMs ?? Infinity) + intervalMs;
  }

  start(): void {
    this.renewSession();
    this.restartInterval();
    this.schedule();
  }

  close(): void {
    this.closed = true;
  }

  onPollEntered(): void {
    const { sim, settings } = this.context;
    this.leftPollMs = undefined;
    this.silence = null;
    if (!this.inline || !this.running || this.awaited) return;
    if (sim.nowMs >= this.lastBeatMs + settings['heartbeat.interval.ms'] && this.failures === 0)
      this.beatDueMs = sim.nowMs;
    if (sim.nowMs >= this.beatDueMs) this.tick();
  }

  onPollLeft(untilMs: number): void {
    const { sim, settings, profile, who, application } = this.context;
    this.leftPollMs ??= sim.nowMs;
    if (this.running && this.pollDueMs < this.timer.dueMs) this.schedule();
    const sessionTimeoutMs = settings['session.timeout.ms'];
    const heardMs = this.running ? this.lastBeatMs : sim.nowMs;
    if (!this.inline || this.silence !== null || untilMs < heardMs + sessionTimeoutMs) return;
    const { cause } = sim;
    const paused = { type: 'heartbeatsPaused', ...who, client: profile.name, sessionTimeoutMs } as const;
    this.silence = sim.record(paused, application.absenceCause());
    sim.cause = cause;
  }

  /** A static member says nothing: its place is kept until its session expires. */
  leaveGroup(reason: string | null): void {
    const { member, context } = this;
    const { groupId, memberId, groupInstanceId } = member.identity;
    if (groupInstanceId === null && member.state !== 'unjoined' && memberId !== '') {
      const request = { groupId, memberId: '', members: [{ memberId, groupInstanceId, reason }] };
      this.coordinator.link?.send(Api.LeaveGroup, request, context.wake);
    }
    member.reset('consumer pro-actively leaving the group');
  }

  /** Without a thread or records, the next chance comes when a fetch returns empty. */
  private restartInterval(): void {
    const { sim, settings } = this.context;
    const stepMs = this.inline ? Math.max(1, settings['fetch.max.wait.ms']) : 1;
    this.lastBeatMs = sim.nowMs;
    this.beatDueMs = sim.nowMs + Math.max(1, Math.ceil(settings['heartbeat.interval.ms'] / stepMs)) * stepMs;
  }

  private renewSession(): void {
    const { sim, settings } = this.context;
    this.sessionDueMs = this.inline ? Infinity : sim.nowMs + settings['session.timeout.ms'];
  }

  private schedule(): void {
    this.timer.setAt(Math.min(this.beatDueMs, this.sessionDueMs, this.pollDueMs));
  }

  private tick(): void {
    const { sim, process, settings, profile, who, application } = this.context;
    if (this.inline && (this.awaited || this.leftPollMs !== undefined)) return;
    const link = this.running ? this.coordinator.ensure() : undefined;
    if (!link) return;
    if (sim.nowMs >= this.sessionDueMs) {
      // With no fault between the two, it is this process that was away.
      sim.cause = sim.network.silencedBy(link.host, process.name) ?? process.host.statusEvent;
      if (profile.expiresOwnSession) this.member.reset('the session timed out');
      return this.coordinator.lose(ErrorCode.REQUEST_TIMED_OUT);
    }
    if (sim.nowMs >= this.pollDueMs) {
      sim.record(
        { type: 'pollTimeout', ...who, timeoutMs: settings['max.poll.interval.ms'] },
        application.absenceCause(),
      );
      return this.leaveGroup(profile.leaveReasons.pollTimeout);
    }
    if (sim.nowMs >= this.beatDueMs) this.beat(link);
    this.schedule();
  }

  private beat(link: Link): void {
    const { sim } = this.context;
    const { generation, identity } = this.member;
    sim.cause = null;
    this.restartInterval();
    this.awaited = this.inline;
    link.send(Api.Heartbeat, { ...identity, generationId: generation.id }, (answer) =>
      this.onAnswer(typeof answer === 'number' ? answer : answer.errorCode, generation),
    );
  }

  private onAnswer(errorCode: number, sentIn: Generation): void {
    const { member, context } = this;
    if (this.awaited) context.wake();
    this.awaited = false;
    const fenced = errorCode === ErrorCode.FENCED_INSTANCE_ID;
    if (errorCode === ErrorCode.REBALANCE_IN_PROGRESS) {
      if (member.state === 'stable') member.requestRejoin('group is already rebalancing');
    } else if (fenced || isEviction(errorCode)) {
      if (!member.isAt(sentIn)) return;
      member.resetOnError(errorCode, 'HEARTBEAT');
      if (fenced) context.raise(errorName(errorCode));
    } else if (errorCode !== ErrorCode.NONE) {
      this.beatDueMs = context.sim.nowMs + context.client.retryBackoff(this.failures++);
      this.schedule();
      return this.coordinator.check(errorCode);
    }
    this.failures = 0;
    this.renewSession();
  }
}
