// A consumer group's rows as records of `__consumer_offsets`, in Kafka's own formats.
import { MEMBER_STATES } from '../../../model/consumer-protocol';
import {
  Data,
  decode,
  decodeVersioned,
  encode,
  encodeVersioned,
  type ConsumerGroupCurrentMemberAssignmentValueTopicPartitions as StoredPartitions,
  type Layout,
} from '../../../protocol';
import { concat, getInt16 } from '../../../protocol/bytes';
import type { Entry } from '../../broker/internal-topic';
import type { ConsumerGroup } from './group';
import { partitionKey, toKeys, toTopics } from './partitions';
import { WHOLE_GROUP, type Held, type Kind, type Row, type Values } from './tables';

interface Key {
  groupId: string;
  memberId?: string;
  regularExpression?: string;
}

interface Format<Value> {
  /** The two bytes that its key starts with. */
  type: number;
  key: Layout<Key>;
  write(value: Value): Uint8Array;
  read(bytes: Uint8Array): Value;
}

function format<Stored, Value = Stored>(
  type: number,
  key: Layout<Key>,
  layout: Layout<Stored>,
  store = (value: Value): Stored => value as unknown as Stored,
  restore = (stored: Stored): Value => stored as unknown as Value,
): Format<Value> {
  return {
    type,
    key,
    write: (value) => encodeVersioned(layout, 0, store(value)),
    read: (bytes) => restore(decodeVersioned(layout, bytes)),
  };
}

const storeHeld = (held: Held): StoredPartitions[] =>
  toTopics(held.keys()).map(({ topicId, partitions }) => ({
    topicId,
    partitions,
    assignmentEpochs: partitions.map((partition) => held.get(partitionKey(topicId, partition)) ?? 0),
  }));

const restoreHeld = (topics: readonly StoredPartitions[], epoch: number): Held =>
  new Map(topics.flatMap((topic) => toKeys([topic]).map((key, at) => [key, topic.assignmentEpochs?.[at] ?? epoch])));

const FORMATS: { [K in Kind]: Format<Values[K]> } = {
  group: format(3, Data.ConsumerGroupMetadataKey, Data.ConsumerGroupMetadataValue),
  subscription: format(5, Data.ConsumerGroupMemberMetadataKey, Data.ConsumerGroupMemberMetadataValue),
  assignment: format(6, Data.ConsumerGroupTargetAssignmentMetadataKey, Data.ConsumerGroupTargetAssignmentMetadataValue),
  target: format(
    7,
    Data.ConsumerGroupTargetAssignmentMemberKey,
    Data.ConsumerGroupTargetAssignmentMemberValue,
    (target: Values['target']) => ({ topicPartitions: toTopics(target) }),
    ({ topicPartitions }) => new Set(toKeys(topicPartitions)),
  ),
  progress: format(
    8,
    Data.ConsumerGroupCurrentMemberAssignmentKey,
    Data.ConsumerGroupCurrentMemberAssignmentValue,
    ({ epoch, previousEpoch, state, assigned, revoking }: Values['progress']) => ({
      memberEpoch: epoch,
      previousMemberEpoch: previousEpoch,
      state: MEMBER_STATES.indexOf(state),
      assignedPartitions: storeHeld(assigned),
      partitionsPendingRevocation: storeHeld(revoking),
    }),
    ({ memberEpoch, previousMemberEpoch, state, assignedPartitions, partitionsPendingRevocation }) => ({
      epoch: memberEpoch,
      previousEpoch: previousMemberEpoch,
      state: MEMBER_STATES[state] ?? 'STABLE',
      assigned: restoreHeld(assignedPartitions, memberEpoch),
      revoking: restoreHeld(partitionsPendingRevocation, memberEpoch),
    }),
  ),
  pattern: format(16, Data.ConsumerGroupRegularExpressionKey, Data.ConsumerGroupRegularExpressionValue),
};

const KINDS = new Map(Object.entries(FORMATS).map(([kind, { type }]) => [type, kind as Kind]));

export function rowEntry<K extends Kind>(groupId: string, { kind, name, value }: Row<K>): Entry {
  const { type, key } = FORMATS[kind];
  return {
    key: concat([Uint8Array.of(0, type), encode(key, 0, { groupId, memberId: name, regularExpression: name })]),
    value: value ? FORMATS[kind].write(value) : null,
  };
}

export const tombstonesOf = ({ id, tables }: ConsumerGroup): Entry[] =>
  tables.tombstones().map((row) => rowEntry(id, row));

/** Undefined for a record of another kind. Throws `MalformedError`. */
export function readRow(key: Uint8Array, value: Uint8Array | null): { groupId: string; row: Row } | undefined {
  const kind = KINDS.get(getInt16(key, 0));
  if (!kind) return undefined;
  const { groupId, memberId, regularExpression } = decode(FORMATS[kind].key, 0, key.subarray(2));
  const name = memberId ?? regularExpression ?? WHOLE_GROUP;
  return { groupId, row: { kind, name, value: value ? FORMATS[kind].read(value) : undefined } };
}
