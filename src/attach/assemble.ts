// Puts the brokers' answers together as a state.
import { offsetsPartitionFor } from '../model/group-hash';
import { OFFSETS_TOPIC } from '../model/names';
import type { AttachProblem, ObservedBroker, ObservedGroup, ObservedState } from '../model/observed';
import { stateMap } from '../model/state';
import { listed } from '../model/wording-parts';
import type { MetadataResponse } from '../protocol';
import { formatAddress } from './address';
import type { Problems } from './errors';
import { keyMembers, type ReadGroup } from './groups';

type Topics = ObservedState['topics'];

const PARTITIONS = { what: 'partitions', needs: 'Describe on the topic' };

const byKey = ([a]: readonly [string, unknown], [b]: readonly [string, unknown]): number => (a < b ? -1 : 1);

/** Without offsets and settings yet. */
export function topicsOf({ topics }: MetadataResponse, problems: Problems): Topics {
  const entries = topics.flatMap(({ name, errorCode, partitions }): [string, Topics[string]][] => {
    if (name === null || (!problems.accept(errorCode, PARTITIONS, name) && partitions.length === 0)) return [];
    const inOrder = partitions.toSorted((a, b) => a.partitionIndex - b.partitionIndex);
    const observed = inOrder.map(({ leaderId, replicaNodes, isrNodes, leaderEpoch }) => ({
      leader: leaderId,
      replicas: replicaNodes,
      isr: isrNodes,
      leaderEpoch: leaderEpoch < 0 ? null : leaderEpoch,
      logStartOffset: null,
      highWatermark: null,
      logEndOffset: null,
    }));
    return [[name, { partitions: observed, config: null }]];
  });
  return stateMap(entries.sort(byKey));
}

/** A broker that is down shows only in the replica lists, or by having been there before. */
export function brokersOf(
  { brokers }: MetadataResponse,
  topics: Topics,
  silent: ReadonlySet<number>,
  before: ObservedState['brokers'] = {},
): ObservedState['brokers'] {
  const replicas = Object.values(topics).flatMap(({ partitions }) => partitions.flatMap((each) => each.replicas));
  const all = stateMap<ObservedBroker>();
  for (const id of new Set([...replicas, ...Object.keys(before).map(Number)]))
    all[id] = { address: null, rack: null, ...before[id], up: false };
  for (const broker of brokers)
    all[broker.nodeId] = {
      up: silent.has(broker.nodeId) ? null : true,
      address: formatAddress(broker),
      rack: broker.rack,
    };
  return all;
}

function lagOf(committed: ObservedGroup['committed'], topics: Topics): ObservedGroup['lag'] {
  if (!committed) return null;
  const behind = (topic: string, partition: string, offset: number): number | null => {
    const end = topics[topic]?.partitions[Number(partition)]?.highWatermark ?? null;
    return end === null ? null : end - offset;
  };
  return stateMap(
    Object.entries(committed).map(([topic, offsets]) => [
      topic,
      stateMap(Object.entries(offsets).map(([partition, offset]) => [partition, behind(topic, partition, offset)])),
    ]),
  );
}

/** `listings` has the answer of each broker that gave one. */
export function groupsOf(
  listings: ReadonlyMap<number, { groups: ReadGroup[]; complete: boolean }>,
  topics: Topics,
  before: ObservedState['groups'] = stateMap(),
): ObservedState['groups'] {
  const homes = topics[OFFSETS_TOPIC]?.partitions ?? [];
  const homeOf = (name: string): number | null => (homes.length > 0 ? offsetsPartitionFor(name, homes.length) : null);
  const groups = new Map<string, ObservedGroup>();
  for (const [coordinator, listing] of listings) {
    for (const { name, members, committed, ...group } of listing.groups) {
      const offsetsPartition = homeOf(name);
      // While a group moves, two brokers may list it.
      if (groups.has(name) && homes[offsetsPartition ?? -1]?.leader !== coordinator) continue;
      const known = { members: keyMembers(members, before[name]?.members), committed, lag: lagOf(committed, topics) };
      groups.set(name, { offsetsPartition, coordinator, ...group, leader: null, ...known, rebalances: null });
    }
  }
  for (const [name, group] of Object.entries(before)) {
    if (groups.has(name)) continue;
    // A new coordinator may not have begun to load yet, so its first silence is not believed.
    const leader = homes[homeOf(name) ?? -1]?.leader ?? group.coordinator;
    const asked = leader === null ? [...listings.values()] : [listings.get(leader)];
    const gone = asked.every((each) => each?.complete) && (group.coordinator === null || group.coordinator === leader);
    if (!gone) groups.set(name, { ...group, coordinator: null, lag: null });
  }
  return stateMap([...groups].sort(byKey));
}

/** Kafka leaves a topic that the user may not describe out of the metadata, but not out of an assignment. */
export function hiddenTopics(groups: ObservedState['groups'], topics: Topics): AttachProblem[] {
  const members = Object.values(groups).flatMap((group) => Object.values(group.members));
  const assigned = new Set(members.flatMap(({ assignment }) => Object.keys(assignment ?? {})));
  const hidden = [...assigned].filter((topic) => !topics[topic]);
  const message = `Kafka does not list ${listed(hidden, 4)}, which a group is assigned. Either that was just deleted, or the permission Describe on the topic is missing.`;
  return hidden.length > 0 ? [{ kind: 'permission', message }] : [];
}
