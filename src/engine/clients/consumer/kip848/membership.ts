import { isInternalTopic } from '../../../../model/names';
import { ErrorCode } from '../../../../protocol';
import type { Committer } from '../committer';
import type { ConsumerContext } from '../context';
import type { Coordinator } from '../coordinator';
import type { Committing, Membership } from '../membership';
import type { Ownership } from '../ownership';
import { Heartbeat } from './heartbeat';
import { Member } from './member';
import { Reconciler } from './reconciler';
import { traitsOf, type Traits } from './traits';

/** The consumer group protocol of KIP-848: ConsumerGroupHeartbeat alone, with the assignor in the coordinator. */
export class Kip848Membership implements Membership {
  readonly holdsRecords = false;
  readonly silence = null;
  readonly pollClock: Heartbeat;
  private readonly member: Member;
  private readonly reconciler: Reconciler;
  private readonly traits: Traits;
  /** The stay in which a commit without an epoch was turned down. Trying again would not help. */
  private refusedIn = -1;

  constructor(
    private readonly context: ConsumerContext,
    private readonly coordinator: Coordinator,
    private readonly ownership: Ownership,
    committer: Committer,
  ) {
    const { process, sim, profile, client } = context;
    const traits = (this.traits = traitsOf(profile.name));
    const member = (this.member = new Member(process.random.kafkaUuid(), sim.cause));
    this.pollClock = new Heartbeat(context, member, coordinator, traits);
    this.reconciler = new Reconciler(context, member, this.pollClock, ownership, committer, traits);
    // The coordinator matches the pattern, and does not leave out Kafka's own topics.
    const { matching } = client.metadata;
    if (matching) client.metadata.matching = (topic) => matching(topic) || isInternalTopic(topic);
  }

  get assignedAs(): Membership['assignedAs'] {
    return { ...this.identity, generationId: this.member.lastEpoch };
  }

  get fetchingAs(): Membership['fetchingAs'] {
    return { memberId: this.member.id, memberEpoch: this.member.epoch };
  }

  enterPoll(): void {
    this.pollClock.leftPollMs = undefined;
  }

  advance(): boolean {
    const { member, context } = this;
    if (member.state === 'out') {
      context.sim.cause = member.cause;
      this.ownership.giveUp('lost');
      member.state = 'joining';
      this.pollClock.hurry(member.cause);
    }
    const link = this.coordinator.ensure();
    this.reconciler.advance();
    return link !== undefined && member.state === 'in';
  }

  leavePoll(): void {
    this.pollClock.onPollLeft();
  }

  committing(): Committing | string {
    const { member, identity } = this;
    const { stay, epoch } = member;
    if (member.state === 'in')
      return { as: { ...identity, generationIdOrMemberEpoch: epoch }, onError: () => undefined };
    this.context.sim.cause = member.cause;
    if (!this.traits.commitsWhenOut) return 'UNKNOWN_MEMBER_ID';
    if (this.refusedIn === stay) return 'COMMIT_FAILED';
    const onError = (errorCode: number): void => {
      if (errorCode === ErrorCode.STALE_MEMBER_EPOCH) this.refusedIn = stay;
    };
    return { as: { ...identity, generationIdOrMemberEpoch: -1 }, onError };
  }

  close(): void {
    const { sim } = this.context;
    const { cause } = sim;
    this.ownership.giveUp(this.member.state === 'in' ? 'revoked' : 'lost');
    sim.cause = cause;
    this.pollClock.leave('ended');
  }

  private get identity(): Omit<Committing['as'], 'generationIdOrMemberEpoch'> {
    const { group, settings } = this.context;
    return { groupId: group, memberId: this.member.id, groupInstanceId: settings['group.instance.id'] };
  }
}
