import { range as clientRange } from '../../../clients/assignors/range';
import { partitionKey } from '../partitions';
import type { ServerAssignor } from './spec';

/** The same blocks as the classic assignor of that name cuts, whatever the members had before. */
export const range: ServerAssignor = ({ members, topics }) => {
  const shares = clientRange.assign(
    new Map(topics.map(({ id, size }) => [id, size])),
    members.map(({ id, instanceId, topicIds }) => ({
      memberId: id,
      instanceId,
      topics: [...topicIds],
      userData: null,
      owned: [],
      generation: -1,
    })),
  );
  return members.map(({ id }) => (shares.get(id) ?? []).map(({ topic, partition }) => partitionKey(topic, partition)));
};
