import { AWAY_EPOCH } from '../../../../model/consumer-protocol';
import {
  Api,
  ErrorCode,
  errorName,
  isRetriable,
  type ConsumerGroupHeartbeatRequest,
  type ConsumerGroupHeartbeatResponse,
} from '../../../../protocol';
import { NEVER } from '../../../../settings';
import type { Timer } from '../../../sim/timer';
import type { Link } from '../../net/link';
import type { ConsumerContext } from '../context';
import type { Coordinator } from '../coordinator';
import type { Member } from './member';
import type { Traits } from './traits';

const LEAVE_EPOCH = -1;

/**
 * The background thread's one request, by which the member joins, stays, acknowledges and leaves. The coordinator sets
 * its pace. The client keeps no session timer of its own: cut off from its coordinator, it goes on reading.
 */
export class Heartbeat {
  /** When the application left poll; undefined while it is inside. */
  leftPollMs: number | undefined;
  private intervalMs = 0;
  private beatDueMs = 0;
  /** Set when the next heartbeat must not wait for the interval, with the event that it reports. */
  private news: { cause: number | null } | undefined;
  private inFlight = false;
  private failures = 0;
  /** What the coordinator has been told since the last error. Until then, each heartbeat has every field. */
  private told: { owned: Member['owned'] } | undefined;
  private readonly timer: Timer;

  constructor(
    private readonly context: ConsumerContext,
    private readonly member: Member,
    private readonly coordinator: Coordinator,
    private readonly traits: Traits,
  ) {
    this.timer = context.process.timer(() => this.tick());
    coordinator.onChange = () => this.timer.set(0);
  }

  get running(): boolean {
    return this.member.isActive;
  }

  get pollDueMs(): number {
    const limitMs = this.context.settings['max.poll.interval.ms'];
    return this.leftPollMs === undefined || limitMs === NEVER ? Infinity : this.leftPollMs + limitMs;
  }

  onPollLeft(): void {
    this.leftPollMs ??= this.context.sim.nowMs;
    if (this.pollDueMs < this.timer.dueMs) this.timer.setAt(this.pollDueMs);
  }

  /** Sends the next heartbeat as soon as the last is answered. */
  hurry(cause: number | null): void {
    this.news = { cause };
    this.timer.set(0);
  }

  /** A static member asks for its place to be kept. Nobody looks at the answer. */
  leave(state: 'out' | 'ended'): void {
    const { member, context } = this;
    if (member.isActive) {
      const request = this.request();
      const memberEpoch = request.instanceId === null ? LEAVE_EPOCH : AWAY_EPOCH;
      this.coordinator.link?.send(Api.ConsumerGroupHeartbeat, { ...request, memberEpoch }, context.wake);
    }
    this.dropOut(state);
  }

  private dropOut(state: 'out' | 'ended'): void {
    this.member.dropOut(state, this.context.sim.cause);
    this.inFlight = false;
    this.told = undefined;
    this.context.wake();
  }

  private tick(): void {
    const { sim, settings, who, application } = this.context;
    const link = this.running ? this.coordinator.ensure() : undefined;
    if (!link) return;
    if (sim.nowMs >= this.pollDueMs) {
      const timeoutMs = settings['max.poll.interval.ms'];
      sim.record({ type: 'pollTimeout', ...who, timeoutMs }, application.absenceCause());
      return this.leave('out');
    }
    const isDue = sim.nowMs >= this.beatDueMs || (this.news !== undefined && this.failures === 0);
    if (isDue && !this.inFlight) this.beat(link);
    this.timer.setAt(Math.min(this.inFlight ? Infinity : this.beatDueMs, this.pollDueMs));
  }

  private request(): ConsumerGroupHeartbeatRequest {
    const { group, settings, topics, pattern } = this.context;
    const { member, told } = this;
    const byBalancer = settings['partition.assignment.strategy'][0] === 'range' ? 'range' : 'uniform';
    const assignor = this.traits.namesAssignor ? byBalancer : settings['group.remote.assignor'];
    return {
      groupId: group,
      memberId: member.id,
      memberEpoch: member.epoch,
      instanceId: settings['group.instance.id'],
      rackId: null,
      rebalanceTimeoutMs: told ? -1 : settings['rebalance.timeout.ms'],
      subscribedTopicNames: told ? null : topics,
      subscribedTopicRegex: told ? null : pattern,
      serverAssignor: told ? null : assignor,
      topicPartitions: told?.owned === member.owned ? null : member.owned,
    };
  }

  private beat(link: Link): void {
    const { sim } = this.context;
    const { member, news } = this;
    const { stay } = member;
    const request = this.request();
    sim.cause = news?.cause ?? null;
    this.news = undefined;
    this.inFlight = true;
    this.told = { owned: member.owned };
    this.beatDueMs = sim.nowMs + this.intervalMs;
    link.send(Api.ConsumerGroupHeartbeat, request, (answer) => {
      if (member.stay !== stay) return;
      this.inFlight = false;
      if (typeof answer !== 'number' && answer.errorCode === ErrorCode.NONE) this.onAccepted(answer);
      else {
        this.news ??= news;
        this.onError(typeof answer === 'number' ? answer : answer.errorCode);
      }
      this.timer.setAt(this.news ? 0 : Math.min(this.beatDueMs, this.pollDueMs));
    });
  }

  private onAccepted({ memberEpoch, heartbeatIntervalMs, assignment }: ConsumerGroupHeartbeatResponse): void {
    const { member, context } = this;
    this.failures = 0;
    if (heartbeatIntervalMs !== this.intervalMs) this.beatDueMs = context.sim.nowMs + heartbeatIntervalMs;
    this.intervalMs = heartbeatIntervalMs;
    member.state = 'in';
    member.epoch = member.lastEpoch = memberEpoch;
    if (!assignment) return;
    member.target = { topics: assignment.topicPartitions, cause: context.sim.cause };
    context.wake();
  }

  private onError(errorCode: number): void {
    const { member, traits } = this;
    const { sim, who, client, process, profile, application, raise } = this.context;
    const error = errorName(errorCode);
    this.told = undefined;
    this.beatDueMs = sim.nowMs + client.retryBackoff(this.failures++);
    if (isRetriable(errorCode)) return this.coordinator.check(errorCode);
    if (errorCode === ErrorCode.FENCED_MEMBER_EPOCH || errorCode === ErrorCode.UNKNOWN_MEMBER_ID) {
      sim.record({ type: 'consumerFenced', ...who, error, epoch: member.epoch });
      if (traits.renewsId && errorCode === ErrorCode.UNKNOWN_MEMBER_ID) member.id = process.random.kafkaUuid();
      this.failures = 0;
      return this.dropOut('out');
    }
    if (!traits.persists) {
      raise(error);
      return this.dropOut('ended');
    }
    if (this.failures === 1) application.report(error);
    this.beatDueMs = sim.nowMs + (profile.refusedJoinRetryMs ?? 0);
    this.dropOut('out');
  }
}
