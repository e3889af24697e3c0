import { Api, ErrorCode, type HeartbeatRequest } from '../../../protocol';
import { heartbeatAsClassic } from '../../group/consumer/classic-members';
import type { Group } from '../../group/group';
import { LATER, defineHandler } from '../handler';

/** Heartbeat (key 12): keeps a classic member alive, and is how it learns that it must rejoin. */
export const heartbeat = defineHandler({
  api: Api.Heartbeat,
  handle(request, { groups }, call) {
    const shard = groups.shardFor(request.groupId);
    // A coordinator that is still loading cannot check the member, and gives it no reason to rejoin.
    if (shard === ErrorCode.COORDINATOR_LOAD_IN_PROGRESS) return { errorCode: ErrorCode.NONE };
    if (typeof shard === 'number') return { errorCode: shard };
    const group = shard.groups.get(request.groupId);
    if (!group) return { errorCode: ErrorCode.UNKNOWN_MEMBER_ID };
    const errorCode = group.protocol === 'consumer' ? heartbeatAsClassic(group, request) : beat(group, request);
    if (errorCode !== ErrorCode.NONE && errorCode !== ErrorCode.REBALANCE_IN_PROGRESS) return { errorCode };
    shard.whenStored((stored) => call.reply({ errorCode: stored || errorCode }));
    return LATER;
  },
});

function beat(group: Group, { memberId, groupInstanceId, generationId }: HeartbeatRequest): number {
  const member = group.find(memberId, groupInstanceId, generationId);
  if (typeof member === 'number') return member;
  const { world, sim } = group.shard.broker;
  // Also during a rebalance: a member that is still working through its last poll is slow, but not dead.
  group.rebalancer.renewSession(member);
  world.groupWatch.count(group, member, 'heartbeat');
  if (group.state !== 'PreparingRebalance') return ErrorCode.NONE;
  sim.cause = group.rebalancer.startEvent;
  return ErrorCode.REBALANCE_IN_PROGRESS;
}
