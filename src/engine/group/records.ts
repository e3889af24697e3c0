// Groups and offsets as records of `__consumer_offsets`, in Kafka's own formats.
import {
  Data,
  MalformedError,
  decodeVersioned,
  encodeVersioned,
  readRecords,
  type Decompress,
  type GroupMetadataValue,
} from '../../protocol';
import { getInt16 } from '../../protocol/bytes';
import { getOrCreate } from '../collections';
import type { Group } from './group';
import { metadataFor, type Member } from './member';
import type { Commit } from './offsets';

const OFFSET_KEY = 1;
const GROUP_KEY = 2;
const VALUE_VERSION = 3;
/** Only this version of an offset's value has room for an expiry time of its own. */
const EXPIRING_VALUE_VERSION = 1;

export interface Entry {
  key: Uint8Array;
  /** Null is a tombstone. */
  value: Uint8Array | null;
}

export function offsetTombstone(group: string, { topic, partition }: Commit): Entry {
  return { key: encodeVersioned(Data.OffsetCommitKey, OFFSET_KEY, { group, topic, partition }), value: null };
}

export function offsetEntry(group: string, commit: Commit): Entry {
  const version = commit.value.expireTimestamp < 0 ? VALUE_VERSION : EXPIRING_VALUE_VERSION;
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
  commits: Map<string, Commit>;
}

/** By group, the last value of each key. Records that make no sense, which only an admin client can write, are skipped. */
export function replay(batches: readonly Uint8Array[], decompress: Decompress): Map<string, Replayed> {
  const groups = new Map<string, Replayed>();
  const of = (group: string): Replayed => getOrCreate(groups, group, () => ({ commits: new Map() }));
  for (const batch of batches) {
    for (const { key, value } of readRecords(batch, decompress)) {
      try {
        if (key && getInt16(key, 0) === GROUP_KEY) {
          of(decodeVersioned(Data.GroupMetadataKey, key).group).metadata = value
            ? decodeVersioned(Data.GroupMetadataValue, value)
            : undefined;
        } else if (key && getInt16(key, 0) <= OFFSET_KEY) {
          const { group, topic, partition } = decodeVersioned(Data.OffsetCommitKey, key);
          const name = `${topic}-${partition}`;
          if (value)
            of(group).commits.set(name, { topic, partition, value: decodeVersioned(Data.OffsetCommitValue, value) });
          else of(group).commits.delete(name);
        }
      } catch (error) {
        if (!(error instanceof MalformedError)) throw error;
      }
    }
  }
  return new Map([...groups].filter(([, { metadata, commits }]) => metadata !== undefined || commits.size > 0));
}
