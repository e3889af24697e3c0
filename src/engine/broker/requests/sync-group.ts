import { Api, ErrorCode } from '../../../protocol';
import { syncAsClassic } from '../../group/consumer/classic-members';
import { syncRefusal } from '../../group/member';
import { LATER, defineHandler } from '../handler';

/** SyncGroup (key 14): every member asks for its assignment, and the leader's request brings everyone's. */
export const syncGroup = defineHandler({
  api: Api.SyncGroup,
  handle(request, { groups, sim, world }, call) {
    const { groupId, protocolType, protocolName } = request;
    const inconsistent = syncRefusal(ErrorCode.INCONSISTENT_GROUP_PROTOCOL);
    if (call.version >= 5 && (protocolType === null || protocolName === null)) return inconsistent;
    const shard = groups.shardFor(groupId);
    // The join phase that this belongs to died with the old coordinator, so the member must start over.
    if (shard === ErrorCode.COORDINATOR_LOAD_IN_PROGRESS && world.mode !== 'kraft')
      return syncRefusal(ErrorCode.REBALANCE_IN_PROGRESS);
    if (typeof shard === 'number') return syncRefusal(shard);
    const group = shard.groups.get(groupId);
    if (!group) return syncRefusal(ErrorCode.UNKNOWN_MEMBER_ID);
    if (group.protocol === 'consumer') {
      syncAsClassic(group, call);
      return LATER;
    }
    const member = group.find(request.memberId, request.groupInstanceId, request.generationId);
    if (typeof member === 'number') return syncRefusal(member);
    if (call.version >= 5 && (protocolType !== group.protocolType || protocolName !== group.protocolName))
      return inconsistent;

    const { rebalancer, state } = group;
    if (state === 'PreparingRebalance') {
      sim.cause = rebalancer.startEvent;
      return syncRefusal(ErrorCode.REBALANCE_IN_PROGRESS);
    }
    if (state === 'CompletingRebalance') member.heldSync = (response) => call.reply(response);
    rebalancer.synced(member, new Map(request.assignments.map(({ memberId, assignment }) => [memberId, assignment])));
    if (state === 'CompletingRebalance') return LATER;
    rebalancer.renewSession(member);
    return rebalancer.syncResponse(member);
  },
});
