import { Api, ErrorCode, type DeleteGroupsResponse } from '../../../protocol';
import type { GroupCoordinator } from '../../group/coordinator';
import { all, until, type Flow } from '../../sim/flow';
import { defineHandler } from '../handler';

/** DeleteGroups (key 42): deletes Empty groups with their offsets. */
export const deleteGroups = defineHandler({
  api: Api.DeleteGroups,
  *handle({ groupsNames }, { groups }): Flow<DeleteGroupsResponse> {
    const groupIds = [...new Set(groupsNames)];
    const errorCodes = yield* all(groupIds.map((groupId) => deleteGroup(groups, groupId)));
    return { results: groupIds.map((groupId, index) => ({ groupId, errorCode: errorCodes[index] as number })) };
  },
});

function* deleteGroup(coordinator: GroupCoordinator, groupId: string): Flow<number> {
  const shard = coordinator.shardFor(groupId, true);
  if (typeof shard === 'number') return shard;
  const group = shard.groups.get(groupId);
  if (!group) return ErrorCode.GROUP_ID_NOT_FOUND;
  if (group.state !== 'Empty') return ErrorCode.NON_EMPTY_GROUP;
  shard.deleteOffsets(group, group.offsets.all());
  return yield* until<number>((done) => shard.whenStored(done));
}
