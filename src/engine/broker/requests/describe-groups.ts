import { Api, ErrorCode, NO_BYTES } from '../../../protocol';
import { metadataFor } from '../../group/member';
import { authorizedOperations, defineHandler } from '../handler';

/**
 * DescribeGroups (key 15). Only a Stable group shows subscriptions and, in Kafka 3.9, assignments. An unknown group is
 * Dead, and so is a consumer group; from version 6 on, that comes with an error.
 */
export const describeGroups = defineHandler({
  api: Api.DescribeGroups,
  handle: (request, { groups, world }, { version }) => ({
    groups: request.groups.map((groupId) => {
      const shard = groups.shardFor(groupId, true);
      const refused = typeof shard === 'number';
      const known = refused ? undefined : shard.groups.get(groupId);
      const group = known?.protocol === 'classic' ? known : undefined;
      const isMissing = !refused && !group && version >= 6;
      const errorCode = refused ? shard : isMissing ? ErrorCode.GROUP_ID_NOT_FOUND : ErrorCode.NONE;
      const stable = group?.state === 'Stable';
      return {
        errorCode,
        errorMessage: isMissing ? `Group ${groupId} ${known ? 'is not a classic group' : 'not found'}.` : null,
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
          memberAssignment: stable || group?.shard.isKafka4 ? member.assignment : NO_BYTES,
        })),
        authorizedOperations: authorizedOperations(
          world.mode === 'kraft' ? 'groupWithConfigs' : 'group',
          request.includeAuthorizedOperations && errorCode === ErrorCode.NONE,
        ),
      };
    }),
  }),
});
