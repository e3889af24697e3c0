import assert from 'node:assert/strict';
import { readAssignment } from '../../../src/engine/group/consumer-protocol';
import type { Call } from '../../../src/engine/sim/call';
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
      // A group that is Empty and has no offsets is deleted, and the next one of its name counts from the start.
      const life =
        cluster.sim.history.events.findLast((event) => event.type === 'groupDeleted' && event.group === request.groupId)
          ?.id ?? 0;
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
  const announced = new Map<string, { generation: number; shard: unknown }>();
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
      if (call.name === 'JoinGroup') return void announced.set(key, { generation: response!.generationId, shard });
      const last = announced.get(key);
      if (last?.shard === shard)
        assert.ok(request.generationId >= last.generation, `${call.name} of an old generation accepted for ${key}`);
    },
  };
}
