import { sameList } from '../../../collections';
import {
  numberOf,
  toKeys,
  toTopics,
  topicIdOf,
  type PartitionKey,
  type TopicPartitions,
} from '../../../group/consumer/partitions';
import type { Timer } from '../../../sim/timer';
import type { Commit, Committer, Offsets } from '../committer';
import type { ConsumerContext } from '../context';
import type { Cursor, Ownership } from '../ownership';
import type { Heartbeat } from './heartbeat';
import type { Member, Target } from './member';
import type { Traits } from './traits';

/** One assignment on its way in. */
interface Step {
  readonly stay: number;
  readonly cause: number | null;
  /** The part of the target whose topics it has names for. */
  readonly topics: readonly TopicPartitions[];
  readonly revoked: readonly Cursor[];
  /** Until then, a commit that fails is tried again. */
  readonly deadlineMs: number;
  commit?: Commit;
}

const sameTopics = (a: readonly TopicPartitions[], b: readonly TopicPartitions[]): boolean =>
  sameList(toKeys(a).sort(), toKeys(b).sort());

/**
 * Takes in what the coordinator assigns: commit, give up, gain, acknowledge. It moves on only while the application is
 * inside poll, and the partitions that stay are read all the while.
 */
export class Reconciler {
  private step: Step | undefined;
  /** The last target that it has taken in whole. */
  private reached: Target | undefined;
  /** The stay in which it last took in anything. */
  private stay = -1;
  /** By id. A deleted topic keeps its name here until its partitions are revoked. */
  private names = new Map<string, string>();
  private readonly backoff: Timer;

  constructor(
    private readonly context: ConsumerContext,
    private readonly member: Member,
    private readonly heartbeat: Heartbeat,
    private readonly ownership: Ownership,
    private readonly committer: Committer,
    private readonly traits: Traits,
  ) {
    this.backoff = context.process.timer(context.wake);
  }

  advance(): void {
    if (this.step?.stay !== this.member.stay) this.step = this.begin();
    const { step } = this;
    if (!step || !this.hasCommitted(step)) return;
    this.step = undefined;
    this.finish(step);
    this.context.wake();
  }

  private begin(): Step | undefined {
    const { member, ownership } = this;
    const { client, sim, settings } = this.context;
    const { target, stay } = member;
    if (!target || target === this.reached) return undefined;
    const known = new Map([...this.names, ...[...client.metadata.topics].map(([name, { id }]) => [id, name] as const)]);
    const topics = target.topics.filter(({ topicId }) => known.has(topicId));
    this.names = new Map(topics.map(({ topicId }) => [topicId, known.get(topicId) as string]));
    if (topics.length < target.topics.length) client.metadata.requestUpdate();
    else this.reached = target;
    if (stay === this.stay && sameTopics(topics, member.owned)) return undefined;

    const staying = new Set(toKeys(topics).map((key) => this.cursorOf(key)));
    const revoked = [...ownership.owned].filter((cursor) => !staying.has(cursor));
    ownership.beginRevoking(revoked);
    const deadlineMs = sim.nowMs + settings['rebalance.timeout.ms'];
    return { stay, cause: target.cause, topics, revoked, deadlineMs };
  }

  private cursorOf(key: PartitionKey): Cursor {
    return this.ownership.cursor(this.names.get(topicIdOf(key)) as string, numberOf(key));
  }

  private toCommit({ revoked }: Step): Offsets {
    const { settings, profile } = this.context;
    const isAutomatic = settings['enable.auto.commit'];
    if (isAutomatic && this.traits.commitsAllFirst) return this.committer.positions();
    const commits = profile.commitsOnRevoke === (isAutomatic ? 'with-auto-commit' : 'always');
    return commits ? this.committer.positions(revoked) : [];
  }

  private hasCommitted(step: Step): boolean {
    const { sim, client, wake } = this.context;
    if (this.backoff.running) return false;
    sim.cause = step.cause;
    step.commit ??= this.committer.commit(this.toCommit(step), wake);
    const { done, retriable, error } = step.commit;
    // A deleted topic is why its partitions are being revoked, so waiting for it would never end.
    if (!done || !retriable || error === 'UNKNOWN_TOPIC_OR_PARTITION' || sim.nowMs >= step.deadlineMs) return done;
    step.commit = undefined;
    this.backoff.set(client.retryBackoffMs);
    return false;
  }

  private finish({ stay, cause, topics, revoked }: Step): void {
    const { ownership, member } = this;
    const { sim, ledger, group, subscription, pattern } = this.context;
    sim.cause = cause;
    ownership.giveUp('revoked', revoked);
    const release = sim.cause;
    sim.cause = cause;
    // With a pattern, the assignment is all that it learns of its topics.
    if (pattern !== undefined) subscription.topics = [...this.names.values()].sort();
    ledger.joined(group, subscription.topics);
    // While it was committing, the coordinator may have taken back a partition that it had not reported as its own.
    const offered = new Set(toKeys(member.target?.topics ?? []));
    const keys = toKeys(topics).filter((key) => offered.has(key) || ownership.owned.has(this.cursorOf(key)));
    ownership.gain(keys.map((key) => this.cursorOf(key)).filter((cursor) => !ownership.owned.has(cursor)));
    this.committer.onAssigned();
    this.stay = stay;
    member.owned = toTopics(keys);
    this.heartbeat.hurry(release);
  }
}
