import assert from 'node:assert/strict';
import { readAssignment } from '../../../src/engine/group/consumer-protocol';
import type { Call } from '../../../src/engine/sim/call';
import { groupState } from '../../../src/engine/view/groups';
import type { LabEvent } from '../../../src/model/events';
import { isUp, type Assignment } from '../../../src/model/state';
import {
  ErrorCode,
  type HeartbeatRequest,
  type HeartbeatResponse,
  type JoinGroupRequest,
  type JoinGroupResponse,
  type SyncGroupRequest,
  type SyncGroupResponse,
} from '../../../src/protocol';
import type { Checker, Terms } from './checker';

/** One owner per partition and generation. If the offsets topic loses records, a generation can come twice. */
export function oneOwnerPerGeneration({ cluster, durable }: Terms): Checker {
  const owners = new Map<string, string>();
  if (!durable) return {};
  return {
    onAnswer(call) {
      if (call.name !== 'SyncGroup') return;
      const { request, response } = call as Call<SyncGroupRequest, SyncGroupResponse>;
      if (response!.errorCode !== ErrorCode.NONE) return;
      // After an Empty group is deleted or changes its protocol, the next one of its name counts from the start.
      const life =
        cluster.sim.history.events.findLast(
          (event) =>
            (event.type === 'groupDeleted' || event.type === 'groupConverted') && event.group === request.groupId,
        )?.id ?? 0;
      const owner = request.groupInstanceId ?? request.memberId;
      for (const [topic, partitions] of Object.entries(readAssignment(response!.assignment))) {
        for (const partition of partitions) {
          const key = `${topic}-${partition} in generation ${request.generationId} of ${request.groupId} since event ${life}`;
          assert.equal(owners.get(key) ?? owner, owner, `two owners of ${key}`);
          owners.set(key, owner);
        }
      }
    },
  };
}

/** Once a coordinator has announced a generation, it accepts no heartbeat or sync of an older one. */
export function oldGenerationsAreFenced({ cluster }: Terms): Checker {
  const announced = new Map<string, { generation: number; group: unknown }>();
  return {
    onAnswer(call) {
      if (call.name !== 'JoinGroup' && call.name !== 'Heartbeat' && call.name !== 'SyncGroup') return;
      const { request, response, connection } = call as Call<
        JoinGroupRequest & HeartbeatRequest,
        JoinGroupResponse & HeartbeatResponse
      >;
      if (response!.errorCode !== ErrorCode.NONE) return;
      const key = `${request.groupId} at ${connection.serverName}`;
      const broker = [...cluster.nodes.brokers.values()].find(({ name }) => name === connection.serverName)!.program!;
      // A broker that becomes the coordinator again starts from what was written, which may be older.
      const shard = broker.groups.shardFor(request.groupId);
      const group = typeof shard === 'number' ? undefined : shard.groups.get(request.groupId);
      // In a consumer group, each member has an epoch of its own.
      if (group?.protocol !== 'classic') return;
      if (call.name === 'JoinGroup') return void announced.set(key, { generation: response!.generationId, group });
      const last = announced.get(key);
      if (last?.group === group)
        assert.ok(request.generationId >= last.generation, `${call.name} of an old generation accepted for ${key}`);
    },
  };
}

const namesIn = (assignment: Assignment | null): string[] =>
  Object.entries(assignment ?? {}).flatMap(([topic, partitions]) => partitions.map((index) => `${topic}-${index}`));

/** In a consumer group the three epochs follow each other, and no two members hold or aim for one partition. */
export function consumerGroupsAreCoherent({ cluster: { nodes }, durable }: Terms): Checker {
  if (!durable) return {};
  return {
    onStep() {
      for (const [id, watched] of nodes.groupWatch.groups) {
        if (watched.group.protocol !== 'consumer') continue;
        const { generation, assignmentEpoch, members } = groupState(nodes, watched);
        assert.ok(assignmentEpoch! <= generation, `the assignment epoch of ${id} is ahead of its group epoch`);
        for (const [key, { epoch }] of Object.entries(members))
          assert.ok(epoch! <= assignmentEpoch!, `${key} is ahead of the assignment epoch of ${id}`);
        for (const field of ['assignment', 'target'] as const) {
          const names = Object.values(members).flatMap((member) => namesIn(member[field]));
          assert.equal(new Set(names).size, names.length, `a partition is in the ${field} of two members of ${id}`);
        }
      }
    },
  };
}

/** What a consumer's application believes it owns. `key` is its place among the members, while it has one. */
interface Holder {
  group: string;
  key?: string;
  owned: string[];
}

/**
 * With the consumer protocol, no consumer gains a partition that another member has not given up yet. Only one that
 * the coordinator has removed can still believe that it owns it. Kafka breaks this when it upgrades a classic group in
 * the middle of a rebalance, as it takes the stored assignment for what the members own; that lasts until it is Stable.
 */
export function noPartitionOwnedTwice({ cluster, durable }: Terms): Checker {
  if (!durable) return {};
  const holders = new Map<string, Holder>();
  const usesConsumerProtocol = new Set<string>();
  /** The groups that began a classic rebalance, and have not come to rest since. */
  const unsettled = new Set<string>();
  const inGroup = (id: string): [string, Holder][] => [...holders].filter(([, { group }]) => group === id);
  const holderOf = ({ node, group }: { node: string; group: string }): Holder =>
    holders.get(node) ?? holders.set(node, { group, owned: [] }).get(node)!;

  const follow = (event: LabEvent): void => {
    if (event.type === 'nodeStatus' && !isUp(event.status)) holders.delete(event.node);
    if (event.type === 'rebalanceStarted' || event.type === 'groupConverted' || event.type === 'groupLoaded')
      usesConsumerProtocol[event.protocol === 'consumer' ? 'add' : 'delete'](event.group);
    if (event.type === 'rebalanceStarted' && !event.protocol) unsettled.add(event.group);
    if (event.type === 'groupStable' || (event.type === 'joinCompleted' && event.members.length === 0))
      unsettled.delete(event.group);
    if (event.type === 'groupLoaded')
      for (const [, holder] of inGroup(event.group)) if (!event.members.includes(holder.key!)) holder.key = undefined;
    if (event.type === 'memberJoined') holderOf(event).key = event.member;
    if (event.type === 'memberRenamed' && holderOf(event).key === event.previous) holderOf(event).key = event.member;
    if ((event.type === 'memberRemoved' || event.type === 'memberAway') && holderOf(event).key === event.member)
      holderOf(event).key = undefined;
    if (event.type !== 'ownershipChanged') return;
    const gainer = Object.assign(holderOf(event), { owned: namesIn(event.owned) });
    if (event.change !== 'assigned' || gainer.key === undefined || !usesConsumerProtocol.has(event.group)) return;
    if (unsettled.has(event.group)) return;
    for (const [node, { key, owned }] of inGroup(event.group)) {
      const shared = namesIn(event.partitions).find((name) => owned.includes(name));
      if (node !== event.node && key !== undefined)
        assert.ok(!shared, `${event.node} gained ${shared}, which ${node} owns`);
    }
  };
  let next = 0;
  return {
    onStep() {
      cluster.sim.history.eventsFrom(next).forEach(follow);
      next = cluster.sim.history.nextEventId;
    },
  };
}
