// Turns what a coordinator, Kafka's or the lab's, wrote about groups of the consumer protocol into tracks.
import { MEMBER_STATES } from '../../../src/model/consumer-protocol';
import { partitionName } from '../../../src/model/names';
import { Batch, Data, decode, decodeVersioned, readRecords } from '../../../src/protocol';
import { getInt16 } from '../../../src/protocol/bytes';
import { decompress } from '../../../src/wire/compression';
import type { Chronicle, ToStoryTime } from './chronicle';

/** A key starts with the type of its record. */
const [GROUP, MEMBER, TARGET_EPOCH, TARGET, CURRENT] = [3, 5, 6, 7, 8];

type Held = readonly { topicId: string; partitions: readonly number[] }[];

export function readOffsetsLog(
  log: readonly Uint8Array[],
  topicNames: ReadonlyMap<string, string>,
  chronicle: Chronicle,
  toStoryTime: ToStoryTime,
): void {
  const clientIds = new Map<string, string>();
  const list = (held: Held): string => {
    const names = held.flatMap(({ topicId, partitions }) =>
      partitions.map((index) => partitionName(topicNames.get(topicId) ?? topicId, index)),
    );
    return `[${names.sort().join(' ')}]`;
  };

  function ofMember(type: number, memberId: string, value: Uint8Array): string {
    if (type === TARGET)
      return list(decodeVersioned(Data.ConsumerGroupTargetAssignmentMemberValue, value).topicPartitions);
    if (type === CURRENT) {
      const now = decodeVersioned(Data.ConsumerGroupCurrentMemberAssignmentValue, value);
      const held = `${list(now.assignedPartitions)}, revoking ${list(now.partitionsPendingRevocation)}`;
      return `epoch ${now.memberEpoch} ${MEMBER_STATES[now.state]} ${held}`;
    }
    const member = decodeVersioned(Data.ConsumerGroupMemberMetadataValue, value);
    clientIds.set(memberId, member.clientId);
    const protocol = member.classicMemberMetadata ? 'classic' : 'consumer';
    return `${protocol}, instance ${member.instanceId}, topics ${member.subscribedTopicNames.toSorted()}`;
  }

  function ofGroup(type: number, value: Uint8Array): number {
    if (type === GROUP) return decodeVersioned(Data.ConsumerGroupMetadataValue, value).epoch;
    return decodeVersioned(Data.ConsumerGroupTargetAssignmentMetadataValue, value).assignmentEpoch;
  }

  for (const { key, value, timestamp } of Batch.split(log).flatMap((batch) => readRecords(batch, decompress))) {
    const timeMs = toStoryTime(timestamp);
    if (!key || timeMs === undefined) continue;
    const type = getInt16(key, 0);
    if (type === GROUP || type === TARGET_EPOCH) {
      const { groupId } = decode(Data.ConsumerGroupMetadataKey, 0, key.subarray(2));
      const track = type === GROUP ? 'group epoch' : 'assignment epoch';
      chronicle.ofGroup(timeMs, groupId, track, value ? String(ofGroup(type, value)) : 'deleted');
    } else if (type === MEMBER || type === TARGET || type === CURRENT) {
      const { groupId, memberId } = decode(Data.ConsumerGroupMemberMetadataKey, 0, key.subarray(2));
      const text = value ? ofMember(type, memberId, value) : 'deleted';
      const track = { [MEMBER]: 'member', [TARGET]: 'target of', [CURRENT]: 'assignment of' }[type];
      chronicle.ofGroup(timeMs, groupId, `${track} ${clientIds.get(memberId)}`, text);
    }
  }
}
