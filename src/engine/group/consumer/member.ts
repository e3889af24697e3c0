import type { RemovalCause } from '../../../model/state';
import type { Timer } from '../../sim/timer';
import { Change } from './change';
import type { ConsumerGroup } from './group';
import { removeMembers } from './removal';

/** How soon the coordinator tries again when it could not write a member's removal. */
const RETRY_MS = 500;

/** The timers of one member. Each removes it when it runs out. */
export class ConsumerMember {
  readonly clientId: string;
  readonly sessionTimer: Timer;
  /** Runs while it has to give up partitions or, as a classic member, to rejoin. */
  readonly rebalanceTimer: Timer;
  /** Runs from a classic member's JoinGroup to its SyncGroup. */
  readonly syncTimer: Timer;

  constructor(
    private readonly group: ConsumerGroup,
    readonly id: string,
  ) {
    this.clientId = group.subscriptionOf(id).clientId;
    this.sessionTimer = this.deadline(() => 'session-timeout');
    this.rebalanceTimer = this.deadline(() => (group.isClassic(id) ? 'rebalance-timeout' : 'revocation-timeout'));
    this.syncTimer = this.deadline(() => 'sync-timeout');
  }

  /** Only a classic member chooses its own. */
  get sessionTimeoutMs(): number {
    const { settings } = this.group.shard.broker.config;
    const own = this.group.subscriptionOf(this.id).classicMemberMetadata?.sessionTimeoutMs;
    return own ?? settings['group.consumer.session.timeout.ms'];
  }

  get rebalanceTimeoutMs(): number {
    return this.group.subscriptionOf(this.id).rebalanceTimeoutMs;
  }

  renewSession(): void {
    this.sessionTimer.set(this.sessionTimeoutMs);
    this.group.shard.broker.process.sim.marks?.groupTimers.add(this.group.id);
  }

  /** A new coordinator gives every member the broker's session timeout, until its first heartbeat. */
  resume(): void {
    const { group } = this;
    this.sessionTimer.set(group.shard.broker.config.settings['group.consumer.session.timeout.ms']);
    if (group.progressOf(this.id).state === 'UNREVOKED_PARTITIONS') this.rebalanceTimer.set(this.rebalanceTimeoutMs);
  }

  cancelTimers(): void {
    for (const timer of [this.sessionTimer, this.rebalanceTimer, this.syncTimer]) timer.cancel();
  }

  private deadline(why: () => RemovalCause): Timer {
    const { group } = this;
    const { process, sim, world } = group.shard.broker;
    const timer: Timer = process.timer(() => {
      const { startMs } = timer;
      sim.cause = world.groupWatch.consumer.blameTimeout(group, this, why(), startMs);
      const change = new Change(group);
      removeMembers(change, [{ member: this, why: why(), timeoutMs: sim.nowMs - startMs }]);
      if (!change.write()) timer.set(RETRY_MS).startMs = startMs;
    });
    return timer;
  }
}
