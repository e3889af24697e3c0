// Reads the groups that one broker coordinates.
import { getOrCreate } from '../model/maps';
import type { ObservedGroup, ObservedMember } from '../model/observed';
import { type Assignment, type GroupStateName, stateMap } from '../model/state';
import {
  Api,
  type ConsumerGroupDescribeResponseAssignment,
  type ConsumerGroupDescribeResponseDescribedGroup,
  Data,
  decodeVersioned,
  type DescribeGroupsResponseDescribedGroup,
  type OffsetFetchResponseGroup,
  unlessMalformed,
} from '../protocol';
import { inBatches } from './batches';
import type { Connection } from './connection';
import type { Problems } from './errors';

const GROUPS_PER_REQUEST = 200;
const FIRST_BATCHED_OFFSET_FETCH = 8;
const CLASSIC_MEMBER = 0;

const LISTING = { what: 'groups', needs: 'Describe on the cluster' };
const MEMBERS = { what: 'members', needs: 'Describe on the group and on its topics' };
const OFFSETS = { what: 'committed offsets', needs: 'Describe on the group' };

type NamedMember = ObservedMember & { clientId: string };

type Described = Pick<ObservedGroup, 'protocol' | 'protocolType' | 'state' | 'generation' | 'assignor'> & {
  name: string;
  members: NamedMember[];
};

export type ReadGroup = Described & Pick<ObservedGroup, 'committed'>;

function assignmentOf(topics: readonly { topic: string; partitions: readonly number[] }[]): Assignment {
  const owned = topics.filter(({ partitions }) => partitions.length > 0).sort((a, b) => (a.topic < b.topic ? -1 : 1));
  return stateMap(owned.map(({ topic, partitions }) => [topic, partitions.toSorted((a, b) => a - b)]));
}

function classicGroup(group: DescribeGroupsResponseDescribedGroup): Described {
  const { groupId: name, groupState, protocolType, protocolData } = group;
  const told = groupState === 'Stable' && protocolType === 'consumer';
  // The bytes are a client's own, and may be anything.
  const read = <T>(decode: () => T): T | null => (told ? (unlessMalformed(decode) ?? null) : null);
  const members = group.members.map(
    ({ memberId, groupInstanceId, clientId, clientHost, memberMetadata, memberAssignment }): NamedMember => ({
      clientId,
      memberId,
      instanceId: groupInstanceId,
      host: clientHost.replace(/^\//, ''),
      protocol: 'classic',
      epoch: null,
      subscription: read(() => decodeVersioned(Data.ConsumerProtocolSubscription, memberMetadata).topics.toSorted()),
      assignment: read(() =>
        assignmentOf(
          memberAssignment.length === 0
            ? []
            : decodeVersioned(Data.ConsumerProtocolAssignment, memberAssignment).assignedPartitions,
        ),
      ),
      target: null,
    }),
  );
  const state = groupState as GroupStateName;
  return { name, protocol: 'classic', protocolType, state, generation: null, assignor: protocolData || null, members };
}

function consumerGroup(group: ConsumerGroupDescribeResponseDescribedGroup): Described {
  const owned = ({ topicPartitions }: ConsumerGroupDescribeResponseAssignment): Assignment =>
    assignmentOf(topicPartitions.map(({ topicName, partitions }) => ({ topic: topicName, partitions })));
  return {
    name: group.groupId,
    protocol: 'consumer',
    protocolType: 'consumer',
    state: group.groupState as GroupStateName,
    generation: group.groupEpoch,
    assignor: group.assignorName || null,
    members: group.members.map((member) => ({
      clientId: member.clientId,
      memberId: member.memberId,
      instanceId: member.instanceId,
      host: member.clientHost.replace(/^\//, ''),
      protocol: member.memberType === CLASSIC_MEMBER ? 'classic' : 'consumer',
      epoch: member.memberEpoch,
      subscription: member.subscribedTopicNames.toSorted(),
      assignment: owned(member.assignment),
      target: owned(member.targetAssignment),
    })),
  };
}

function fetchOffsets(connection: Connection, names: string[]): Promise<OffsetFetchResponseGroup[]> {
  const batched = (connection.versionOf(Api.OffsetFetch) ?? 0) >= FIRST_BATCHED_OFFSET_FETCH;
  return inBatches(names, batched ? GROUPS_PER_REQUEST : 1, async (batch) => {
    const [groupId = ''] = batch;
    const groups = batch.map((name) => ({ groupId: name, memberId: null, memberEpoch: -1, topics: null }));
    const response = await connection.send(Api.OffsetFetch, { groupId, topics: null, groups, requireStable: false });
    const { topics, errorCode } = response;
    return batched ? response.groups : [{ groupId, topics, errorCode }];
  });
}

function committedOf({ topics }: OffsetFetchResponseGroup): ObservedGroup['committed'] {
  const entries = topics.flatMap(({ name, partitions }) => {
    const stored = partitions.filter(({ errorCode, committedOffset }) => errorCode === 0 && committedOffset >= 0);
    const offsets = stateMap(stored.map(({ partitionIndex, committedOffset }) => [partitionIndex, committedOffset]));
    return stored.length > 0 ? [[name, offsets] as const] : [];
  });
  return stateMap(entries);
}

/** It is not `complete` while the broker loads groups, or if it would not describe one that it listed. */
export async function readGroups(
  connection: Connection,
  problems: Problems,
): Promise<{ groups: ReadGroup[]; complete: boolean }> {
  const listing = await connection.send(Api.ListGroups, { statesFilter: [], typesFilter: [] });
  const ofType = (type: string): string[] =>
    listing.groups
      .filter(({ groupType }) => (groupType.toLowerCase() || 'classic') === type)
      .map(({ groupId }) => groupId);
  const [classicNames, consumerNames] = [ofType('classic'), ofType('consumer')];
  const others = listing.groups.length - classicNames.length - consumerNames.length;
  if (others > 0) problems.add({ kind: 'answer', message: 'Share groups and streams groups are not shown.' });

  const accepted = ({ errorCode, groupId }: { errorCode: number; groupId: string }): boolean =>
    problems.accept(errorCode, MEMBERS, groupId);
  const plain = { includeAuthorizedOperations: false };
  const [classic, consumer, offsets] = await Promise.all([
    inBatches(classicNames, GROUPS_PER_REQUEST, async (groups) =>
      (await connection.send(Api.DescribeGroups, { groups, ...plain })).groups.filter(accepted),
    ),
    inBatches(consumerNames, GROUPS_PER_REQUEST, async (groupIds) =>
      (await connection.send(Api.ConsumerGroupDescribe, { groupIds, ...plain })).groups.filter(accepted),
    ),
    fetchOffsets(connection, [...classicNames, ...consumerNames]),
  ]);
  const committed = new Map(
    offsets
      .filter(({ errorCode, groupId }) => problems.accept(errorCode, OFFSETS, groupId))
      .map((group) => [group.groupId, committedOf(group)]),
  );
  const groups = [...classic.map(classicGroup), ...consumer.map(consumerGroup)]
    .filter(({ state }) => state !== 'Dead')
    .map((group) => ({ ...group, committed: committed.get(group.name) ?? null }));
  const listed = problems.accept(listing.errorCode, LISTING, connection.address);
  return { groups, complete: listed && groups.length + others === listing.groups.length };
}

/** A member keeps the key that it had in the sample before. */
export function keyMembers(members: NamedMember[], before: ObservedGroup['members'] = {}): ObservedGroup['members'] {
  const present = new Set(members.map(({ memberId }) => memberId));
  const keys = new Map(
    Object.entries(before).flatMap(([key, { memberId }]) => (present.has(memberId) ? [[memberId, key]] : [])),
  );
  const taken = new Set(keys.values());
  const counts = new Map<string, number>();
  const freeKey = (name: string): string => {
    for (;;) {
      const count = (counts.get(name) ?? 0) + 1;
      const key = count === 1 ? name : `${name}#${count}`;
      counts.set(name, count);
      if (taken.size < taken.add(key).size) return key;
    }
  };
  return stateMap(
    members
      .toSorted((a, b) => (a.memberId < b.memberId ? -1 : 1))
      .map(({ clientId, ...member }) => [
        getOrCreate(keys, member.memberId, () => freeKey(clientId || member.memberId)),
        member,
      ]),
  );
}
