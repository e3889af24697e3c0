// Before a producer's first write of a transaction, the partition's leader asks the coordinator (KIP-890).
// A write that the coordinator does not know of would never get a marker, and would block `read_committed` for ever.
import { TRANSACTIONS_TOPIC, brokerName } from '../../model/names';
import { Api, ErrorCode } from '../../protocol';
import type { Broker } from '../broker/broker';
import type { Partition } from '../broker/partition';
import type { Verification } from '../log/producer-state';
import { exchange } from '../sim/exchange';
import type { Flow } from '../sim/flow';
import { fencedAs, type Claim } from './coordinator';

export interface Verdict {
  errorCode: number;
  /** What the append must show. It is absent where the producer's transaction was already open. */
  verification?: Verification;
}

/** `knowsAbortable` says whether the client's request version has the error TRANSACTION_ABORTABLE. */
export function* verifyWrite(
  broker: Broker,
  partition: Partition,
  claim: Claim,
  sequence: number,
  knowsAbortable: boolean,
): Flow<Verdict> {
  const { metadata, transactions, process, config, world } = broker;
  const { producers } = partition.log;
  const { producerId, producerEpoch } = claim;
  // Kafka 3 leaves the epoch to the append, and so takes any open transaction for this one.
  const lastEpoch = (world.mode === 'kraft' ? producers.producers.get(producerId)?.epoch : undefined) ?? producerEpoch;
  if (producerEpoch < lastEpoch) return { errorCode: ErrorCode.INVALID_PRODUCER_EPOCH };
  if (producerEpoch === lastEpoch && producers.open.has(producerId)) return { errorCode: ErrorCode.NONE };
  const verification = producers.startVerification(producerId, producerEpoch, sequence);
  const coordinator =
    metadata.partition(TRANSACTIONS_TOPIC, transactions.shards.partitionFor(claim.transactionalId))?.leader ?? -1;
  if (!metadata.isAlive(coordinator)) return { errorCode: ErrorCode.COORDINATOR_NOT_AVAILABLE };

  const request = {
    transactions: [{ ...claim, verifyOnly: true, topics: [{ name: partition.topic, partitions: [partition.index] }] }],
    v3AndBelowTransactionalId: '',
    v3AndBelowProducerId: 0,
    v3AndBelowProducerEpoch: 0,
    v3AndBelowTopics: [],
  };
  const response = yield* exchange(
    process,
    brokerName(coordinator),
    Api.AddPartitionsToTxn,
    request,
    config.settings['request.timeout.ms'],
  );
  const errorCode =
    response?.resultsByTransaction[0]?.topicResults[0]?.resultsByPartition[0]?.partitionErrorCode ??
    ErrorCode.NETWORK_EXCEPTION;
  if (errorCode === ErrorCode.TRANSACTION_ABORTABLE && !knowsAbortable)
    return { errorCode: ErrorCode.INVALID_TXN_STATE };
  return { errorCode: fencedAs(errorCode, false), verification };
}
