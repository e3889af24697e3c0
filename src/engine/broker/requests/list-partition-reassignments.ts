import { Api, ErrorCode } from '../../../protocol';
import { groupBy } from '../../collections';
import { isMoving } from '../../controller/reassignments';
import { zooKeeperHandler } from '../handler';

export const NOT_CONTROLLER = {
  errorCode: ErrorCode.NOT_CONTROLLER,
  errorMessage: 'This is not the correct controller for this cluster.',
};

/** ListPartitionReassignments (key 46): the partitions whose replicas are being moved. */
export const listPartitionReassignments = zooKeeperHandler({
  api: Api.ListPartitionReassignments,
  handle(request, { candidate }) {
    const context = candidate.controller?.context;
    if (!context) return { ...NOT_CONTROLLER, topics: [] };
    const asked = request.topics?.flatMap(({ name, partitionIndexes }) =>
      partitionIndexes.flatMap((index) => context.topics.get(name)?.partitions[index] ?? []),
    );
    const all = [...context.topics.values()].flatMap(({ partitions }) => partitions);
    const topics = [...groupBy(new Set((asked ?? all).filter(isMoving)), ({ topic }) => topic.name)].map(
      ([name, partitions]) => ({
        name,
        partitions: partitions.map(({ index, replicas, adding, removing }) => ({
          partitionIndex: index,
          replicas,
          addingReplicas: adding,
          removingReplicas: removing,
        })),
      }),
    );
    return { errorCode: ErrorCode.NONE, errorMessage: '', topics };
  },
});
