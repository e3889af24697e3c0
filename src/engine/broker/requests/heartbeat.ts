import { Api, ErrorCode } from '../../../protocol';
import { defineHandler } from '../handler';

/** Heartbeat (key 12): keeps a member alive, and is how it learns that it must rejoin. */
export const heartbeat = defineHandler({
  api: Api.Heartbeat,
  handle({ groupId, memberId, groupInstanceId, generationId }, { groups, world, sim }) {
    const shard = groups.shardFor(groupId);
    // A coordinator that is still loading cannot check the member, and gives it no reason to rejoin.
    if (shard === ErrorCode.COORDINATOR_LOAD_IN_PROGRESS) return { errorCode: ErrorCode.NONE };
    if (typeof shard === 'number') return { errorCode: shard };
    const group = shard.groups.get(groupId);
    if (!group) return { errorCode: ErrorCode.UNKNOWN_MEMBER_ID };
    const member = group.find(memberId, groupInstanceId, generationId);
    if (typeof member === 'number') return { errorCode: member };

    // Also during a rebalance: a member that is still working through its last poll is slow, but not dead.
    group.rebalancer.renewSession(member);
    world.groupWatch.count(group, member, 'heartbeat');
    if (group.state !== 'PreparingRebalance') return { errorCode: ErrorCode.NONE };
    sim.cause = group.rebalancer.startEvent;
    return { errorCode: ErrorCode.REBALANCE_IN_PROGRESS };
  },
});
