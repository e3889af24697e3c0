// What a ConsumerGroupHeartbeat and a classic member's JoinGroup have in common: a member comes, or says what it wants.
import { Data, ErrorCode, encode, sameBytes } from '../../../protocol';
import { sameList } from '../../collections';
import { KafkaError } from '../../kafka-error';
import type { Call } from '../../sim/call';
import type { Change } from './change';
import { hasStaleMetadata, raiseGroupEpoch } from './epochs';
import type { ConsumerGroup } from './group';
import { dropMember } from './removal';
import type { Subscription } from './tables';

export function noRoomFor(group: ConsumerGroup, memberId: string, instanceId: string | null): KafkaError | undefined {
  const maxSize = group.shard.broker.config.settings['group.consumer.max.size'];
  if (group.has(memberId) || group.memberIds.length < maxSize || group.staticMemberId(instanceId)) return undefined;
  const message = `The consumer group has reached its maximum capacity of ${maxSize} members.`;
  return new KafkaError(ErrorCode.GROUP_MAX_SIZE_REACHED, message);
}

/** A static member comes back, as a rule under a new id, to its subscription, its target and its partitions. */
export function replaceMember(change: Change, oldId: string, newId: string): void {
  const { group } = change;
  const [subscription, target, progress] = [
    group.subscriptionOf(oldId),
    group.targetOf(oldId),
    group.progressOf(oldId),
  ];
  if (newId !== oldId) {
    dropMember(change, oldId, { why: 'member-replaced', timeoutMs: null });
    change.put('subscription', newId, subscription);
    change.put('target', newId, target);
    // The new id may have been another member's.
    group.patterns.dropUnused(change);
  }
  change.put('progress', newId, { ...progress, epoch: 0, previousEpoch: 0 });
}

/** Notes that the member has joined or rejoined, once the change is written. */
export function welcome(change: Change, memberId: string, { connection }: Call, reason: string | null): void {
  const { group } = change;
  const { groupWatch, ledger } = group.shard.broker.world;
  change.afterwards(() => {
    if (connection.options.real) ledger.sawRealMember(group.id);
    const member = group.members.get(memberId) ?? group.enroll(memberId);
    groupWatch.memberJoined(group, member, connection.client.name, reason, group.topicsOf(memberId));
  });
}

const bytesOf = (subscription: Subscription): Uint8Array =>
  encode(Data.ConsumerGroupMemberMetadataValue, 0, subscription);

/** Stores what the member wants, and raises the group epoch if need be. Gives whether it wants other topics now. */
export function subscribe(change: Change, memberId: string, wanted: Subscription): boolean {
  const { group } = change;
  const isNew = !group.has(memberId);
  const before = group.subscriptionOf(memberId);
  const renamed = !sameList(before.subscribedTopicNames, wanted.subscribedTopicNames);
  const pattern = wanted.subscribedTopicRegex ?? '';
  const repatterned = before.subscribedTopicRegex !== pattern;
  let reassigned = false;
  if (isNew || !sameBytes(bytesOf(before), bytesOf(wanted))) {
    const { assignor } = group;
    change.put('subscription', memberId, wanted);
    reassigned = assignor !== group.assignor;
  }
  const trigger = isNew ? 'member-joined' : 'subscription-changed';
  if (repatterned) group.patterns.changed(change, trigger, memberId);
  change.afterwards(() => group.patterns.refreshIfDue());

  // A new pattern raises the epoch only once it is resolved.
  const rematched = repatterned && (pattern === '' || group.tables.rows.pattern.has(pattern));
  if (renamed || rematched || reassigned) raiseGroupEpoch(change, trigger, () => group.members.get(memberId));
  else if (hasStaleMetadata(group)) raiseGroupEpoch(change, 'metadata-changed', () => undefined);
  return renamed || repatterned;
}

/** The form in which a subscription keeps its topics. */
export const distinctTopics = (names: readonly string[]): string[] => [...new Set(names)].sort();
