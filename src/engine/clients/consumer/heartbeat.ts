import { Api, ErrorCode, errorName } from '../../../protocol';
import type { Timer } from '../../sim/timer';
import type { Link } from '../net/link';
import type { ConsumerContext } from './context';
import type { Coordinator } from './coordinator';
import { isEviction, type Generation, type Member } from './member';

/** The heartbeat thread. It keeps the member in the group, until the application stays away from poll too long. */
export class Heartbeat {
  /** When the application left poll; undefined while it is inside, where each pass resets the poll timer. */
  leftPollMs: number | undefined;
  private beatDueMs = 0;
  private sessionDueMs = 0;
  private failures = 0;
  private closed = false;
  private readonly timer: Timer;

  constructor(
    private readonly context: ConsumerContext,
    private readonly member: Member,
    private readonly coordinator: Coordinator,
    /** The event that keeps the application from polling. */
    private readonly absenceCause: () => number | null,
  ) {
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
    return (this.leftPollMs ?? Infinity) + this.context.settings['max.poll.interval.ms'];
  }

  start(): void {
    this.renewSession();
    this.beatDueMs = this.context.sim.nowMs + this.intervalMs;
    this.schedule();
  }

  close(): void {
    this.closed = true;
  }

  onPollLeft(): void {
    this.leftPollMs = this.context.sim.nowMs;
    if (this.running && this.pollDueMs < this.timer.dueMs) this.schedule();
  }

  /** A static member says nothing: its place is kept until its session expires. */
  leaveGroup(reason: string): void {
    const { member, context } = this;
    const { groupId, memberId, groupInstanceId } = member.identity;
    if (groupInstanceId === null && member.state !== 'unjoined' && memberId !== '') {
      const request = { groupId, memberId: '', members: [{ memberId, groupInstanceId, reason }] };
      this.coordinator.link?.send(Api.LeaveGroup, request, context.wake);
    }
    member.reset('consumer pro-actively leaving the group');
  }

  private get intervalMs(): number {
    return Math.max(1, this.context.settings['heartbeat.interval.ms']);
  }

  private renewSession(): void {
    this.sessionDueMs = this.context.sim.nowMs + this.context.settings['session.timeout.ms'];
  }

  private schedule(): void {
    this.timer.setAt(Math.min(this.beatDueMs, this.sessionDueMs, this.pollDueMs));
  }

  private tick(): void {
    const { sim, process, settings, profile, who } = this.context;
    const link = this.running ? this.coordinator.ensure() : undefined;
    if (!link) return;
    if (sim.nowMs >= this.sessionDueMs) {
      // With no fault between the two, it is this process that was away.
      sim.cause = sim.network.silencedBy(link.host, process.name) ?? process.host.statusEvent;
      return this.coordinator.lose(ErrorCode.REQUEST_TIMED_OUT);
    }
    if (sim.nowMs >= this.pollDueMs) {
      sim.record({ type: 'pollTimeout', ...who, timeoutMs: settings['max.poll.interval.ms'] }, this.absenceCause());
      return this.leaveGroup(profile.leaveReasons.pollTimeout);
    }
    if (sim.nowMs >= this.beatDueMs) this.beat(link);
    this.schedule();
  }

  private beat(link: Link): void {
    const { sim } = this.context;
    const { generation, identity } = this.member;
    sim.cause = null;
    this.beatDueMs = sim.nowMs + this.intervalMs;
    link.send(Api.Heartbeat, { ...identity, generationId: generation.id }, (answer) =>
      this.onAnswer(typeof answer === 'number' ? answer : answer.errorCode, generation),
    );
  }

  private onAnswer(errorCode: number, sentIn: Generation): void {
    const { member, context } = this;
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
