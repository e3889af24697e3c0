import type { ObservedQuorum } from '../model/observed';
import { METADATA_TOPIC } from '../model/quorum';
import { stateMap } from '../model/state';
import { Api, type DescribeQuorumResponseReplicaState } from '../protocol';
import type { Connection } from './connection';
import type { Problems } from './errors';

const QUORUM = { what: 'controllers', needs: 'Describe on the cluster' };

const copiesOf = (replicas: readonly DescribeQuorumResponseReplicaState[]): ObservedQuorum['voters'] =>
  stateMap(
    replicas.map(({ replicaId, logEndOffset }) => [
      replicaId,
      { logEndOffset: logEndOffset < 0 ? null : logEndOffset },
    ]),
  );

/** In KRaft mode, the controller that Metadata names is a broker picked at random. Only this tells the real one. */
export async function readQuorum(connection: Connection, problems: Problems): Promise<ObservedQuorum | null> {
  const request = { topics: [{ topicName: METADATA_TOPIC, partitions: [{ partitionIndex: 0 }] }] };
  const response = await connection.send(Api.DescribeQuorum, request);
  const log = response.topics[0]?.partitions[0];
  if (!problems.accept(response.errorCode || (log?.errorCode ?? 0), QUORUM, 'the cluster') || !log) return null;
  const { leaderId: leader, leaderEpoch: epoch, highWatermark, currentVoters, observers } = log;
  return { leader, epoch, highWatermark, voters: copiesOf(currentVoters), observers: copiesOf(observers) };
}
