import { brokerName, isInternalTopic, partitionName } from '../../model/names';
import type { ClusterState, PartitionState, ProducerState, TopicState } from '../../model/state';
import { nodeRow, reachedControllers, reachesZooKeeper } from './node-row';
import {
  count,
  holderOffers,
  lines,
  offered,
  phrase,
  someOf,
  sortedEntries,
  type Offer,
  type Row,
  type Subject,
} from './row';
import { transactionsRow } from './transactions';

const OTHER_CLIENTS: Offer[] = [
  'startPlainProducer',
  'startTransactionalProducer',
  'startCommittedConsumer',
  'startLegacyConsumer',
];
const PICTURES: Offer[] = ['inspectReplicas', 'inspectSegments', 'inspectPageCache', 'inspectZeroCopy'];

export function topicRows(state: ClusterState): Row[] {
  const writers = new Map<string, string[]>(Object.keys(state.topics).map((topic) => [topic, []]));
  const unattached: Row[] = [];
  for (const [name, producer] of sortedEntries(state.producers)) {
    const lists = producer.topics.map((topic) => writers.get(topic)).filter((list) => list !== undefined);
    for (const list of lists) list.push(name);
    if (lists.length === 0) unattached.push(producerRow(state, name, producer));
  }
  const rows = (internal: boolean): Row[] =>
    sortedEntries(state.topics)
      .filter(([name]) => isInternalTopic(name) === internal)
      .map(([name, topic]) => topicRow(state, name, topic, writers.get(name) ?? []));
  return [...rows(false), ...unattached, ...transactionsRow(state), ...rows(true)];
}

/** As in Kafka's own count, a replica that is being added is not missed. */
const isUnderReplicated = ({ isr, replicas, addingReplicas }: PartitionState): boolean =>
  isr.length < replicas.length - addingReplicas.length;

const isMoving = ({ addingReplicas, removingReplicas }: PartitionState): boolean =>
  addingReplicas.length + removingReplicas.length > 0;

function topicRow(state: ClusterState, name: string, topic: TopicState, producers: string[]): Row {
  const { partitions } = topic;
  const internal = isInternalTopic(name);
  const offline = partitions.filter(({ leader }) => leader < 0).length;
  const underReplicated = partitions.filter(
    (partition) => partition.leader >= 0 && isUnderReplicated(partition),
  ).length;
  const buttons: Offer[] = internal ? [] : ['produce', 'startProducer', 'startConsumer'];
  const trouble = phrase(
    topic.markedForDeletion && 'being deleted',
    partitions.some(isMoving) && 'reassigning',
    offline > 0 && `${offline} offline`,
    underReplicated > 0 && `${underReplicated} under-replicated`,
  );
  const size = `${count(partitions.length, 'partition')} × ${count(partitions[0]?.replicas.length ?? 0, 'replica')}`;
  return {
    key: `topic ${name}`,
    label: name,
    description: phrase(trouble, size),
    tooltip: lines(
      `${name}: ${size}`,
      trouble,
      internal && 'An internal topic: the brokers write to it themselves.',
      ...Object.entries(topic.config).map(([setting, value]) => `${setting}=${String(value)}`),
    ),
    icon: internal ? 'gear' : 'list-ordered',
    tone: offline > 0 ? 'error' : underReplicated > 0 ? 'warning' : undefined,
    subject: { topic: name },
    offers: offered(
      ...(internal ? [] : [...buttons, ...OTHER_CLIENTS]),
      'inspectLedger',
      'electPreferred',
      'electPreferredViaZooKeeper',
      offline > 0 && 'electUnclean',
      'alterTopic',
      ...(internal ? [] : (['addPartitions', 'deleteTopic', 'deleteTopicViaZooKeeper'] as const)),
    ),
    buttons,
    selection: { kind: 'topic', topic: name },
    expanded: !internal && partitions.length <= 12,
    children: () => [
      ...partitions.map((partition, index) => partitionRow(state, name, index, partition)),
      ...producers.flatMap((producer) => {
        const known = state.producers[producer];
        return known ? producerRow(state, producer, known) : [];
      }),
    ],
  };
}

function partitionRow(state: ClusterState, topic: string, index: number, partition: PartitionState): Row {
  const { leader, replicas, isr, elr, leaderEpoch } = partition;
  const name = partitionName(topic, index);
  const leaderDown = state.brokers[leader]?.up === false;
  const unavailable = leader < 0 || leaderDown;
  const buttons: Offer[] = [...holderOffers(state, leader, 'Leader'), 'showRecords', 'why'];
  const target = replicas.filter((id) => !partition.removingReplicas.includes(id));
  return {
    key: `partition ${index}`,
    // A long topic name would push the leader out of sight.
    label: topic.length <= 12 ? name : `partition ${index}`,
    description: phrase(
      leader < 0 ? 'no leader' : `leader ${leader}${leaderDown ? ' (down)' : ''}`,
      `ISR ${isr.join(',') || 'empty'}`,
      elr.length > 0 && `ELR ${elr.join(',')}`,
      isMoving(partition) && `moving to ${target.join(',')}`,
    ),
    tooltip: lines(
      name,
      leader < 0 ? 'No leader: it takes no reads or writes.' : `Leader: ${brokerName(leader)}, epoch ${leaderEpoch}`,
      leaderDown && 'The leader is down, and the controller has not replaced it yet.',
      `Replicas: ${replicas.join(', ')}`,
      `In-sync replicas (ISR): ${isr.join(', ') || 'none'}`,
      elr.length > 0 && `Eligible leader replicas (ELR), which have every committed record: ${elr.join(', ')}`,
      isMoving(partition) && `Being reassigned to ${target.join(', ')}`,
    ),
    icon: unavailable ? 'error' : isUnderReplicated(partition) ? 'warning' : 'layers',
    tone: unavailable ? 'error' : isUnderReplicated(partition) ? 'warning' : undefined,
    subject: { topic, partition: index },
    offers: offered(
      ...buttons,
      ...PICTURES,
      !unavailable && 'lookUp',
      !isInternalTopic(topic) && 'produce',
      reachesZooKeeper(state, brokerName(leader)) && 'cutLeaderFromZooKeeper',
      reachedControllers(state, brokerName(leader)).length > 0 && 'cutLeaderFromControllers',
      'reassign',
      'reassignViaZooKeeper',
    ),
    buttons,
    selection: { kind: 'partition', topic, partition: index },
    children: () => [
      offsetsRow(partition),
      ...replicas.map((id) => replicaRow(state, { topic, partition: index }, id, partition)),
    ],
  };
}

function offsetsRow({ logStartOffset, lastStableOffset, highWatermark, logEndOffset }: PartitionState): Row {
  return {
    key: 'offsets',
    label: 'High watermark',
    description: phrase(
      String(highWatermark),
      lastStableOffset < highWatermark && `last stable ${lastStableOffset}`,
      `log ${logStartOffset}–${logEndOffset}`,
    ),
    tooltip: lines(
      `Log start offset: ${logStartOffset}`,
      `Last stable offset: ${lastStableOffset}. With read_committed, consumers stop there.`,
      `High watermark: ${highWatermark}. Consumers can read the offsets below it.`,
      `Log end offset: ${logEndOffset}. The next record gets it.`,
    ),
    icon: 'symbol-ruler',
  };
}

function replicaRow(
  state: ClusterState,
  place: Subject,
  id: number,
  { leader, isr, elr, addingReplicas, removingReplicas, replicaEndOffsets }: PartitionState,
): Row {
  const inSync = isr.includes(id);
  const end = replicaEndOffsets[id];
  const role = id === leader ? 'leader' : inSync ? 'in sync' : elr.includes(id) ? 'eligible' : 'out of sync';
  const row = nodeRow(state, brokerName(id), {
    description: phrase(
      role,
      addingReplicas.includes(id) && 'adding',
      removingReplicas.includes(id) && 'removing',
      end !== undefined && `end ${end}`,
    ),
    tooltip: `Replica: ${role}${end === undefined ? '' : `, with log end offset ${end}`}`,
    warning: !inSync,
  });
  const follows = leader >= 0 && id !== leader;
  const offers = offered(...(row.offers ?? []), 'inspectReplicas', 'inspectSegments', follows && 'slowFollower');
  return { ...row, subject: { ...row.subject, ...place }, offers, buttons: [], borrowed: true };
}

function producerRow(state: ClusterState, name: string, producer: ProducerState): Row {
  const { topics, acked, failed, error, transactionalId, inTransaction } = producer;
  const row = nodeRow(state, name, {
    description: phrase('producer', inTransaction && 'in a transaction', error),
    tooltip: lines(
      topics.length > 0 ? `Sends to ${someOf(topics)}` : 'Has sent nothing yet',
      transactionalId !== null && `transactional.id: ${transactionalId}`,
      error && `Last error: ${error}`,
    ),
  });
  const tally = phrase(`${acked} acknowledged`, failed > 0 && `${failed} failed`);
  return { ...row, children: () => [{ key: 'records', label: 'Records', description: tally, icon: 'pulse' }] };
}
