import { Api, ErrorCode } from '../../../protocol';
import type { GroupCoordinator } from '../../group/coordinator';
import { defineHandler } from '../handler';

/** DeleteGroups (key 42): deletes Empty groups with their offsets. */
export const deleteGroups = defineHandler({
  api: Api.DeleteGroups,
  handle: ({ groupsNames }, { groups }) => ({
    results: [...new Set(groupsNames)].map((groupId) => ({ groupId, errorCode: deleteGroup(groups, groupId) })),
  }),
});

function deleteGroup(coordinator: GroupCoordinator, groupId: string): number {
  const shard = coordinator.shardFor(groupId, true);
  if (typeof shard === 'number') return shard;
  const group = shard.groups.get(groupId);
  if (!group) return ErrorCode.GROUP_ID_NOT_FOUND;
  if (group.state !== 'Empty') return ErrorCode.NON_EMPTY_GROUP;
  shard.deleteOffsets(group, group.offsets.all());
  return ErrorCode.NONE;
}
