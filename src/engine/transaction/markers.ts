import { brokerName } from '../../model/names';
import { Api, ErrorCode } from '../../protocol';
import { groupBy } from '../collections';
import { exchange } from '../sim/exchange';
import { all, type Flow } from '../sim/flow';
import type { TransactionShard } from './shard';
import { byTopic, type Place, type TransactionRecord } from './transaction';

const RETRY_BACKOFF_MS = 100;
/** A later coordinator has been there. */
const SUPERSEDED: readonly number[] = [ErrorCode.INVALID_PRODUCER_EPOCH, ErrorCode.TRANSACTION_COORDINATOR_FENCED];

/** Has each partition's leader write the transaction's marker, however long that takes. False if it is no longer this coordinator's job. */
export function* deliverMarkers(shard: TransactionShard, record: TransactionRecord): Flow<boolean> {
  const { metadata, process } = shard.broker;
  for (let left = record.partitions; shard.active; yield* process.sleep(RETRY_BACKOFF_MS)) {
    // A partition whose topic has been deleted needs none.
    const existing = left.filter(({ topic, partition }) => metadata.partition(topic, partition));
    const byLeader = groupBy(existing, ({ topic, partition }) => metadata.partition(topic, partition)?.leader ?? -1);
    const results = (yield* all([...byLeader].map(([leader, places]) => send(shard, record, leader, places)))).flat();
    if (results.some(({ errorCode }) => SUPERSEDED.includes(errorCode))) return false;
    left = results.filter(({ errorCode }) => errorCode !== ErrorCode.NONE);
    if (left.length === 0) return true;
  }
  return false;
}

function* send(
  { broker, epoch }: TransactionShard,
  record: TransactionRecord,
  leader: number,
  places: readonly Place[],
): Flow<(Place & { errorCode: number })[]> {
  const marker = {
    producerId: record.producerId,
    producerEpoch: record.producerEpoch,
    transactionResult: record.state === 'PrepareCommit',
    topics: byTopic(places).map(({ topic, partitions }) => ({ name: topic, partitionIndexes: partitions })),
    coordinatorEpoch: epoch,
  };
  const timeoutMs = broker.config.settings['request.timeout.ms'];
  const response = broker.metadata.isAlive(leader)
    ? yield* exchange(broker.process, brokerName(leader), Api.WriteTxnMarkers, { markers: [marker] }, timeoutMs)
    : undefined;
  return (
    response?.markers[0]?.topics.flatMap(({ name: topic, partitions }) =>
      partitions.map(({ partitionIndex: partition, errorCode }) => ({ topic, partition, errorCode })),
    ) ?? places.map((place) => ({ ...place, errorCode: ErrorCode.NETWORK_EXCEPTION }))
  );
}
