// Groups and offsets as records of `__consumer_offsets`, in Kafka's own formats.
import {
  Batch,
  Data,
  decodeVersioned,
  encodeVersioned,
  readRecords,
  unlessMalformed,
  type Decompress,
  type GroupMetadataValue,
  type StoredRecord,
} from '../../protocol';
import { getInt16 } from '../../protocol/bytes';
import type { Entry } from '../broker/internal-topic';
import { getOrCreate } from '../collections';
import { readMarker } from '../log/markers';
import { readRow } from './consumer/records';
import { Tables } from './consumer/tables';
import type { Group } from './group';
import { metadataFor, type Member } from './member';
import { Offsets, type Commit } from './offsets';

const OFFSET_KEY = 1;
const GROUP_KEY = 2;
const VALUE_VERSION = 3;
/** Only this version of an offset's value has room for an expiry time of its own. */
const EXPIRING_VALUE_VERSION = 1;
/** The version that Kafka 4 writes, with the topic's id. */
const TOPIC_ID_VALUE_VERSION = 4;

export function offsetTombstone(group: string, { topic, partition }: Commit): Entry {
  return { key: encodeVersioned(Data.OffsetCommitKey, OFFSET_KEY, { group, topic, partition }), value: null };
}

export function offsetEntry(group: string, commit: Commit): Entry {
  const { expireTimestamp, topicId } = commit.value;
  const version = expireTimestamp >= 0 ? EXPIRING_VALUE_VERSION : topicId ? TOPIC_ID_VALUE_VERSION : VALUE_VERSION;
  return {
    key: offsetTombstone(group, commit).key,
    value: encodeVersioned(Data.OffsetCommitValue, version, commit.value),
  };
}

export function groupTombstone(group: string): Entry {
  return { key: encodeVersioned(Data.GroupMetadataKey, GROUP_KEY, { group }), value: null };
}

export function groupEntry(group: Group, assignmentOf: (member: Member) => Uint8Array): Entry {
  const value = encodeVersioned(Data.GroupMetadataValue, VALUE_VERSION, {
    protocolType: group.protocolType ?? '',
    generation: group.generation,
    protocol: group.protocolName,
    leader: group.leaderId,
    currentStateTimestamp: group.stateTimestamp,
    members: group.all.map((member) => ({
      memberId: member.id,
      groupInstanceId: member.instanceId,
      clientId: member.clientId,
      clientHost: member.clientHost,
      rebalanceTimeout: member.rebalanceTimeoutMs,
      sessionTimeout: member.sessionTimeoutMs,
      subscription: metadataFor(member, group.protocolName),
      assignment: assignmentOf(member),
    })),
  });
  return { key: groupTombstone(group.id).key, value };
}

export interface Replayed {
  metadata?: GroupMetadataValue;
  /** Empty unless it is a consumer group. */
  tables: Tables;
  offsets: Offsets;
}

/** By group, the last value of each key. Records that make no sense, which only an admin client can write, are skipped. */
export function replay(batches: readonly Uint8Array[], decompress: Decompress): Map<string, Replayed> {
  const groups = new Map<string, Replayed>();
  const of = (group: string): Replayed =>
    getOrCreate(groups, group, () => ({ tables: new Tables(), offsets: new Offsets() }));
  const apply = ({ key, value, offset }: StoredRecord, producerId: number): void => {
    if (key && getInt16(key, 0) === GROUP_KEY) {
      of(decodeVersioned(Data.GroupMetadataKey, key).group).metadata = value
        ? decodeVersioned(Data.GroupMetadataValue, value)
        : undefined;
    } else if (key && getInt16(key, 0) <= OFFSET_KEY) {
      const { group, topic, partition } = decodeVersioned(Data.OffsetCommitKey, key);
      const { offsets } = of(group);
      const commit = value && {
        topic,
        partition,
        value: decodeVersioned(Data.OffsetCommitValue, value),
        logOffset: offset,
      };
      if (!commit) offsets.delete(topic, partition);
      else if (producerId >= 0) offsets.begin(commit, producerId);
      else offsets.apply(commit);
    } else if (key) {
      const read = readRow(key, value);
      if (read) of(read.groupId).tables.apply(read.row);
    }
  };
  for (const batch of batches) {
    const producerId = Batch.isTransactional(batch) ? Batch.producerId(batch) : -1;
    if (!Batch.isControl(batch))
      for (const record of readRecords(batch, decompress)) unlessMalformed(() => apply(record, producerId));
    const marker = Batch.isControl(batch) && readMarker(batch);
    if (marker) for (const { offsets } of groups.values()) offsets.endTransaction(producerId, marker.commit);
  }
  return new Map(
    [...groups].filter(
      ([, { metadata, tables, offsets }]) => metadata !== undefined || !tables.isEmpty || !offsets.isEmpty,
    ),
  );
}
