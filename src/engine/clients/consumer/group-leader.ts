import type { SyncGroupRequestAssignment } from '../../../protocol';
import { writeAssignment, type Assignor, type PartitionCounts, type Subscriber } from '../assignors';
import type { ConsumerContext } from './context';

/** What the member that leads a generation does: it assigns, and then watches the topics for all the others. */
export class GroupLeader {
  /** Every topic of the group, with the partition count that the assignment was made for; 0 if it did not exist. */
  private assignedFor: PartitionCounts | undefined;
  private checkedVersion = 0;

  constructor(private readonly context: ConsumerContext) {}

  get leads(): boolean {
    return this.assignedFor !== undefined;
  }

  /** Without an assignor it only starts to watch: a static leader that returns to a stable group assigns nothing. */
  lead(
    members: readonly Subscriber[],
    assignor: Assignor | undefined,
    onAssigned: (assignments: SyncGroupRequestAssignment[]) => void,
  ): void {
    const { client, subscription, profile } = this.context;
    const { metadata } = client;
    const subscribed = [...new Set(members.flatMap((member) => member.topics))];
    const topics = assignor?.ignoresSubscriptions ? subscription.topics : subscribed;
    this.noteUnassigned(subscribed, topics);
    metadata.wantOnly(topics);
    if (profile.refreshesToAssign) metadata.updateNow();
    metadata.whenFresh(() => {
      this.assignedFor = new Map(topics.map((topic) => [topic, metadata.partitionCount(topic)]));
      this.checkedVersion = metadata.version;
      const existing = new Map([...this.assignedFor].filter(([, count]) => count > 0));
      const shares = assignor?.assign(existing, members) ?? [];
      onAssigned(Array.from(shares, ([memberId, share]) => ({ memberId, assignment: writeAssignment(share) })));
    });
  }

  resign(): void {
    this.assignedFor = undefined;
    this.context.client.metadata.wantOnly(this.context.subscription.topics);
  }

  /** The topics that it now sees have come, gone or grown since the assignment. No broker tells the group of that. */
  changedTopics(): string[] {
    const { metadata } = this.context.client;
    if (!this.assignedFor || this.checkedVersion === metadata.version) return [];
    this.checkedVersion = metadata.version;
    return [...this.assignedFor].flatMap(([topic, count]) => (metadata.partitionCount(topic) === count ? [] : topic));
  }

  private noteUnassigned(subscribed: readonly string[], assigned: readonly string[]): void {
    const { sim, who } = this.context;
    const covered = new Set(assigned);
    const topics = subscribed.filter((topic) => !covered.has(topic));
    if (topics.length > 0) sim.note({ type: 'topicsUnassigned', ...who, topics });
  }
}
