import { Api, ErrorCode } from '../../../protocol';
import { defineHandler } from '../handler';

/** ListPartitionReassignments (key 46). `kafka-topics --describe` asks it; the lab's replicas never move, so the list is empty. */
export const listPartitionReassignments = defineHandler({
  api: Api.ListPartitionReassignments,
  handle: (_, { candidate }) =>
    candidate.controller
      ? { errorCode: ErrorCode.NONE, errorMessage: '', topics: [] }
      : {
          errorCode: ErrorCode.NOT_CONTROLLER,
          errorMessage: 'This is not the correct controller for this cluster.',
          topics: [],
        },
});
