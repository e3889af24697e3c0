import { Api, ErrorCode, NO_BYTES } from '../../../protocol';
import { metadataFor } from '../../group/member';
import { authorizedOperations, defineHandler } from '../handler';

/** DescribeGroups (key 15). An unknown group is Dead, and only a Stable one shows subscriptions and assignments. */
export const describeGroups = defineHandler({
  api: Api.DescribeGroups,
  handle: (request, { groups }) => ({
    groups: request.groups.map((groupId) => {
      const shard = groups.shardFor(groupId, true);
      const refused = typeof shard === 'number';
      const group = refused ? undefined : shard.groups.get(groupId);
      const stable = group?.state === 'Stable';
      return {
        errorCode: refused ? shard : ErrorCode.NONE,
        groupId,
        groupState: refused ? '' : (group?.state ?? 'Dead'),
        protocolType: group?.protocolType ?? '',
        protocolData: stable ? (group.protocolName ?? '') : '',
        members: (group?.all ?? []).map((member) => ({
          memberId: member.id,
          groupInstanceId: member.instanceId,
          clientId: member.clientId,
          clientHost: member.clientHost,
          memberMetadata: stable ? metadataFor(member, group.protocolName) : NO_BYTES,
          memberAssignment: stable ? member.assignment : NO_BYTES,
        })),
        authorizedOperations: authorizedOperations('group', request.includeAuthorizedOperations && !refused),
      };
    }),
  }),
});
