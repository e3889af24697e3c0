import { Api, ErrorCode, type ElectLeadersRequest, type ElectLeadersResponse } from '../../../protocol';
import { groupBy } from '../../collections';
import type { PartitionInfo } from '../../controller/context';
import type { Controller } from '../../controller/controller';
import { KafkaError } from '../../kafka-error';
import { until, type Flow } from '../../sim/flow';
import { zooKeeperHandler } from '../handler';

const PREFERRED = 0;

interface Outcome {
  topic: string;
  index: number;
  error?: KafkaError;
  leader?: number;
}

/** ElectLeaders (key 43): a preferred election, or an unclean one whatever the topic's setting says. */
export const electLeaders = zooKeeperHandler({
  api: Api.ElectLeaders,
  *handle(request, { candidate, metadata }): Flow<ElectLeadersResponse> {
    const known = [...metadata.topics.values()].map(({ name, partitions }) => ({
      topic: name,
      partitions: [...partitions.keys()],
    }));
    const asked = (request.topicPartitions ?? known).flatMap(({ topic, partitions }) =>
      [...new Set(partitions)].map((index) => ({ topic, index })),
    );
    const decided = yield* until<Outcome[] | undefined>((resume) =>
      candidate.ask((controller) => elect(controller, request, asked), resume),
    );
    const outcomes =
      decided ?? asked.map((place): Outcome => ({ ...place, error: new KafkaError(ErrorCode.NOT_CONTROLLER) }));
    const isHeard = ({ topic, index, leader }: Outcome): boolean =>
      leader === undefined || metadata.partition(topic, index)?.leader === leader;
    yield* metadata.until(() => outcomes.every(isHeard), request.timeoutMs);

    // Asked about all partitions, Kafka leaves out those that needed nothing.
    const shown = outcomes.filter(
      ({ error }) => request.topicPartitions !== null || error?.code !== ErrorCode.ELECTION_NOT_NEEDED,
    );
    const replicaElectionResults = [...groupBy(shown, ({ topic }) => topic)].map(([topic, members]) => ({
      topic,
      partitionResult: members.map((outcome) => ({
        partitionId: outcome.index,
        errorCode: outcome.error?.code ?? (isHeard(outcome) ? ErrorCode.NONE : ErrorCode.REQUEST_TIMED_OUT),
        errorMessage: outcome.error?.message ?? null,
      })),
    }));
    return { errorCode: ErrorCode.NONE, replicaElectionResults };
  },
});

function* elect(
  { context, elections }: Controller,
  { electionType }: ElectLeadersRequest,
  asked: readonly Outcome[],
): Flow<Outcome[]> {
  const preferred = electionType === PREFERRED;
  const find = ({ topic, index }: Outcome): PartitionInfo | KafkaError => {
    const partition = context.topics.get(topic)?.partitions[index];
    if (!partition) return new KafkaError(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, 'The partition does not exist.');
    if (partition.topic.undeleted)
      return new KafkaError(ErrorCode.INVALID_TOPIC_EXCEPTION, 'The topic is being deleted');
    const leader = partition.state?.leader ?? -1;
    const needed = preferred ? leader !== partition.replicas[0] : !context.isLive(leader);
    return needed
      ? partition
      : new KafkaError(ErrorCode.ELECTION_NOT_NEEDED, 'Leader election not needed for topic partition.');
  };
  const found = asked.map(find);
  const candidates = found.filter((each): each is PartitionInfo => !(each instanceof KafkaError));
  const elected = new Set(
    yield* preferred ? elections.electPreferred(candidates) : elections.electOffline(candidates, () => true),
  );

  const [code, strategy] = preferred
    ? [ErrorCode.PREFERRED_LEADER_NOT_AVAILABLE, 'PreferredReplicaPartitionLeaderElectionStrategy']
    : [ErrorCode.ELIGIBLE_LEADERS_NOT_AVAILABLE, 'OfflinePartitionLeaderElectionStrategy(true)'];
  return asked.map((place, position) => {
    const partition = found[position] as PartitionInfo | KafkaError;
    if (partition instanceof KafkaError) return { ...place, error: partition };
    if (elected.has(partition)) return { ...place, leader: partition.state?.leader };
    const message = `Failed to elect leader for partition ${place.topic}-${place.index} under strategy ${strategy}`;
    return { ...place, error: new KafkaError(code, message) };
  });
}
