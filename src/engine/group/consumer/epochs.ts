// The three epochs. The group's rises with what members want, the assignment's follows it, and each member's follows that.
import { javaHashCode } from '../../../model/group-hash';
import type { RebalanceCause } from '../../../model/state';
import { inHashOrder } from '../../clients/assignors/hash-order';
import { SERVER_ASSIGNORS } from './assignors';
import type { Change } from './change';
import type { ConsumerGroup } from './group';
import type { ConsumerMember } from './member';
import { nextProgress, sameProgress, type Owned } from './reconcile';
import { WHOLE_GROUP } from './tables';

/** `by` is asked once the change is written, when a new member has its timers. */
export function raiseGroupEpoch(change: Change, trigger: RebalanceCause, by: () => ConsumerMember | undefined): void {
  const { group } = change;
  change.put('group', WHOLE_GROUP, { epoch: group.generation + 1, metadataHash: group.metadataHash });
  change.afterwards(() => group.shard.broker.world.groupWatch.consumer.epochRaised(group, trigger, by()));
}

export const hasStaleMetadata = (group: ConsumerGroup): boolean =>
  group.metadataHash !== (group.tables.rows.group.get(WHOLE_GROUP)?.metadataHash ?? 0);

/** Runs the assignor if the target is out of date, unless it has run within `group.consumer.assignment.interval.ms`. */
export function updateTarget(change: Change): void {
  const { group } = change;
  if (group.assignmentEpoch >= group.generation) return;
  const { sim, config, metadata, world } = group.shard.broker;
  const { assignment, target } = group.tables.rows;
  const lastRun = assignment.get(WHOLE_GROUP)?.assignmentTimestamp ?? 0;
  if (lastRun > 0 && sim.timestampMs < lastRun + config.settings['group.consumer.assignment.interval.ms']) return;

  const members = inHashOrder(group.memberIds, javaHashCode).map((id) => ({
    id,
    instanceId: group.subscriptionOf(id).instanceId,
    topicIds: new Set(group.topicIdsOf(id)),
    target: group.targetOf(id),
  }));
  const subscribed = [...group.subscriptions()]
    .flatMap((name) => metadata.topics.get(name) ?? [])
    .filter(({ id }) => members.some(({ topicIds }) => topicIds.has(id)));
  const shares = SERVER_ASSIGNORS[group.assignor]({
    members,
    topics: subscribed.map(({ id, partitions }) => ({ id, size: partitions.size })),
    isHomogeneous: isHomogeneous(group),
  });
  const hadOwner = new Set(members.flatMap(({ target }) => [...target]));
  let moved = 0;
  for (const [index, { id, target: before }] of members.entries()) {
    const share = new Set(shares[index]);
    const added = [...share].filter((key) => !before.has(key));
    moved += added.filter((key) => hadOwner.has(key)).length;
    if (added.length > 0 || share.size !== before.size || !target.has(id)) change.put('target', id, share);
  }
  change.put('assignment', WHOLE_GROUP, { assignmentEpoch: group.generation, assignmentTimestamp: sim.timestampMs });
  change.afterwards(() => world.groupWatch.consumer.targetAssigned(group, moved));
}

/** Whether all members name the same topics and have no pattern, or have the same pattern and name none. */
function isHomogeneous({ tables }: ConsumerGroup): boolean {
  const subscriptions = [...tables.rows.subscription.values()];
  const pattern = subscriptions[0]?.subscribedTopicRegex;
  const topicCount = pattern ? 0 : tables.subscribedTopics.size;
  return subscriptions.every(
    ({ subscribedTopicNames, subscribedTopicRegex }) =>
      subscribedTopicRegex === pattern && subscribedTopicNames.length === topicCount,
  );
}

export function reconcile(change: Change, memberId: string, owned: Owned, resubscribed: boolean): void {
  const { group } = change;
  const before = group.progressOf(memberId);
  const after = nextProgress(group, memberId, owned, resubscribed);
  if (sameProgress(before, after)) return;
  change.put('progress', memberId, after);
  change.afterwards(() => {
    const member = group.members.get(memberId);
    if (!member) return;
    const isNews = !sameProgress({ ...before, previousEpoch: after.previousEpoch }, after);
    if (isNews) group.shard.broker.world.groupWatch.consumer.reconciled(group, member, before);
    if (group.isClassic(memberId)) return;
    if (after.state === 'UNREVOKED_PARTITIONS') member.rebalanceTimer.set(member.rebalanceTimeoutMs);
    else member.rebalanceTimer.cancel();
  });
}
