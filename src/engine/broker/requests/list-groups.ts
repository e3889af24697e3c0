import { Api, ErrorCode } from '../../../protocol';
import { defineHandler } from '../handler';

const admits = (filter: readonly string[], value: string): boolean =>
  filter.length === 0 || filter.some((wanted) => wanted.toLowerCase() === value.toLowerCase());

/** ListGroups (key 16): the groups that this broker coordinates. A client asks every broker. */
export const listGroups = defineHandler({
  api: Api.ListGroups,
  handle: ({ statesFilter, typesFilter }, { groups }) => ({
    errorCode: groups.shards.anyLoading ? ErrorCode.COORDINATOR_LOAD_IN_PROGRESS : ErrorCode.NONE,
    groups: groups.groups
      .filter(({ state, protocol }) => admits(statesFilter, state) && admits(typesFilter, protocol))
      .map(({ id, protocolType, state, protocol }) => ({
        groupId: id,
        protocolType: protocolType ?? '',
        groupState: state,
        groupType: protocol,
      })),
  }),
});
