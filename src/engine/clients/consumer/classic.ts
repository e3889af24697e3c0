import { ErrorCode, errorName } from '../../../protocol';
import type { Committer } from './committer';
import type { ConsumerContext } from './context';
import type { Coordinator } from './coordinator';
import { Heartbeat } from './heartbeat';
import { Member, isEviction, type Generation } from './member';
import type { Committing, Membership } from './membership';
import type { Ownership } from './ownership';
import { Rebalancer } from './rebalancer';

/** The classic group protocol: JoinGroup, SyncGroup, Heartbeat and LeaveGroup. */
export class ClassicMembership implements Membership {
  readonly fetchingAs = { memberId: null, memberEpoch: -1 };
  private readonly member: Member;
  private readonly heartbeat: Heartbeat;
  private readonly rebalancer: Rebalancer;

  constructor(
    private readonly context: ConsumerContext,
    coordinator: Coordinator,
    private readonly ownership: Ownership,
    committer: Committer,
  ) {
    this.member = new Member(context);
    this.heartbeat = new Heartbeat(context, this.member, coordinator);
    this.rebalancer = new Rebalancer(context, this.member, coordinator, this.heartbeat, ownership, committer);
  }

  get pollClock(): Membership['pollClock'] {
    return this.heartbeat;
  }

  get holdsRecords(): boolean {
    return this.heartbeat.awaited;
  }

  get silence(): number | null {
    return this.heartbeat.silence;
  }

  get assignedAs(): Membership['assignedAs'] {
    const { assignedIn, identity } = this.member;
    return { ...identity, memberId: assignedIn.memberId, generationId: assignedIn.id };
  }

  enterPoll(): void {
    this.heartbeat.onPollEntered();
  }

  advance(): boolean {
    return this.rebalancer.poll();
  }

  leavePoll(untilMs: number): void {
    this.heartbeat.onPollLeft(untilMs);
  }

  committing(): Committing | string {
    const { member, context } = this;
    const { generation, identity } = member;
    if (member.state === 'stable') {
      const as = { ...identity, generationIdOrMemberEpoch: generation.id };
      return { as, onError: (errorCode) => this.onCommitError(errorCode, generation) };
    }
    context.sim.cause = member.rejoin?.cause ?? null;
    if (member.rebalancing) return 'REBALANCE_IN_PROGRESS';
    // Only Java's design has an exception of its own for this.
    return context.profile.autoCommits === 'in-poll' ? 'COMMIT_FAILED' : 'UNKNOWN_MEMBER_ID';
  }

  close(): void {
    const { sim, profile } = this.context;
    const { cause } = sim;
    this.heartbeat.close();
    this.ownership.giveUp(this.member.state === 'stable' ? 'revoked' : 'lost');
    sim.cause = cause;
    this.heartbeat.leaveGroup(profile.leaveReasons.close);
  }

  private onCommitError(errorCode: number, sentIn: Generation): void {
    const { member } = this;
    if (errorCode === ErrorCode.REBALANCE_IN_PROGRESS) {
      member.requestRejoin('offset commit failed since group is already rebalancing');
    } else if (errorCode === ErrorCode.FENCED_INSTANCE_ID) {
      if (member.isAt(sentIn)) this.context.raise(errorName(errorCode));
    } else if (isEviction(errorCode) && (member.isAt(sentIn) || member.state !== 'joining')) {
      member.resetOnError(errorCode, 'OFFSET_COMMIT');
    }
  }
}
