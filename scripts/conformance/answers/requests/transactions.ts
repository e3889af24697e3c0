// A transactional producer that sends exactly the requests that it is told to.
import {
  Api,
  Batch,
  Data,
  ErrorCode,
  decodeVersioned,
  encodeVersioned,
  readRecords,
  sameBytes,
  type InitProducerIdRequest,
  type TxnOffsetCommitRequest,
} from '../../../../src/protocol';
import { getInt16 } from '../../../../src/protocol/bytes';
import { decompress } from '../../../../src/wire/compression';
import type { Client, Driver, Sparse } from '../driver';
import { Group } from './groups';
import { withAttributes } from './odd-batches';
import {
  FETCH_BY_NAME,
  LATEST,
  batchOf,
  fetchRequest,
  idempotentProducer,
  listOffsetsRequest,
  produceRequest,
} from './records';
import { OFTEN } from './storage';
import { CONTROLLER, assigned, createTopic, untilLeader, type TopicConfig } from './topics';

export const TRANSACTIONS_TOPIC = '__transaction_state';
export const TRANSACTIONAL = {
  config: {
    'transaction.state.log.num.partitions': 1,
    'transaction.abort.timed.out.transaction.cleanup.interval.ms': 500,
  },
};
/** One cluster for the cases that need transactions, retention or the cleaner. */
export const BUSY = { config: { ...TRANSACTIONAL.config, ...OFTEN } };

export class Transactor {
  coordinator: number;
  producerId = -1;
  producerEpoch = -1;

  constructor(
    private readonly t: Driver,
    readonly transactionalId = t.name,
  ) {
    this.coordinator = t.target.brokerIds.length;
  }

  get client(): Client {
    return this.t.on(this.coordinator);
  }

  get identity(): { transactionalId: string; producerId: number; producerEpoch: number } {
    return { transactionalId: this.transactionalId, producerId: this.producerId, producerEpoch: this.producerEpoch };
  }

  async init(changes: Sparse<InitProducerIdRequest> = {}, version?: number): Promise<this> {
    const request = { transactionalId: this.transactionalId, transactionTimeoutMs: 600_000, ...changes };
    const { errorCode, producerId, producerEpoch } = await this.client.ask(Api.InitProducerId, request, version);
    return errorCode === ErrorCode.NONE ? Object.assign(this, { producerId, producerEpoch }) : this;
  }

  /** Clients send version 3 at most. Later ones are for brokers. */
  async add(partitions = [0], version = 3, verifyOnly = false): Promise<void> {
    const topics = [{ name: this.t.name, partitions }];
    const request = {
      transactions: [{ ...this.identity, topics, verifyOnly }],
      v3AndBelowTransactionalId: this.transactionalId,
      v3AndBelowProducerId: this.producerId,
      v3AndBelowProducerEpoch: this.producerEpoch,
      v3AndBelowTopics: topics,
    };
    await this.client.ask(Api.AddPartitionsToTxn, request, version);
  }

  write(letters: string, baseSequence: number, version?: number): Promise<void> {
    return this.send(batchOf(letters, { ...this.identity, baseSequence }), version);
  }

  async send(stamped: Uint8Array, version?: number): Promise<void> {
    const batch = withAttributes(stamped, Batch.TRANSACTIONAL);
    const request = { ...produceRequest(this.t, batch), transactionalId: this.transactionalId };
    await this.t.on(1).ask(Api.Produce, request, version);
  }

  async addOffsets(version?: number): Promise<void> {
    await this.client.ask(Api.AddOffsetsToTxn, { ...this.identity, groupId: this.t.name }, version);
  }

  async commitOffset(
    committedOffset: number,
    member: Sparse<TxnOffsetCommitRequest> = {},
    version?: number,
  ): Promise<void> {
    const group = new Group(this.t);
    const topics = [{ name: this.t.name, partitions: [{ committedOffset }] }];
    await group.admin.ask(Api.TxnOffsetCommit, { ...this.identity, groupId: group.id, topics, ...member }, version);
  }

  async end(committed: boolean, version?: number): Promise<void> {
    // Keeps the marker's timestamp apart from the transaction's start, on both clocks.
    await this.t.wait(20);
    await this.client.ask(Api.EndTxn, { ...this.identity, committed }, version);
  }

  /** Ends the transaction, and waits until its markers are written. */
  async finish(committed: boolean, version?: number): Promise<void> {
    await this.end(committed, version);
    await this.untilState(committed ? 'CompleteCommit' : 'CompleteAbort');
  }

  async describe(): Promise<void> {
    await this.client.ask(Api.DescribeTransactions, { transactionalIds: [this.transactionalId] });
  }

  until(what: string, holds: (found: { errorCode: number; transactionState: string }) => boolean): Promise<void> {
    return this.t.until(what, async () => {
      const request = { transactionalIds: [this.transactionalId] };
      return (await this.client.send(Api.DescribeTransactions, request).quietly()).transactionStates.every(holds);
    });
  }

  untilState(state: string): Promise<void> {
    return this.until(`the transaction is ${state}`, ({ transactionState }) => transactionState === state);
  }
}

/** The case's topic on broker 1, and a producer with its id, whose coordinator is the last broker. */
export async function transactor(t: Driver, assignment = [[1], [1]], config: TopicConfig = {}): Promise<Transactor> {
  const replicas = t.target.brokerIds.toReversed();
  // Whichever case comes first creates it.
  const topics = [assigned(TRANSACTIONS_TOPIC, [replicas], { 'cleanup.policy': 'compact' })];
  await t.on(CONTROLLER).send(Api.CreateTopics, { topics, timeoutMs: 60_000 }).quietly();
  await untilLeader(t, replicas.length, replicas.length, TRANSACTIONS_TOPIC);
  await createTopic(t, assignment, config);
  const producer = new Transactor(t);
  await producer.until(
    'the coordinator is loaded',
    ({ errorCode }) => errorCode === ErrorCode.TRANSACTIONAL_ID_NOT_FOUND,
  );
  // This also uses up id 0, which a transcript cannot tell from a field that is not set.
  await idempotentProducer(t, producer.coordinator);
  return producer.init();
}

export async function readCommitted(t: Driver, fetchOffset = 0, brokerId = 1): Promise<void> {
  await t.on(brokerId).ask(Api.Fetch, fetchRequest(t, [{ fetchOffset }], { isolationLevel: 1 }), FETCH_BY_NAME);
}

export const describeProducers = (t: Driver, brokerId = 1, partitionIndexes = [0]) =>
  t.on(brokerId).ask(Api.DescribeProducers, { topics: [{ name: t.name, partitionIndexes }] });

export const stableOffsets = (t: Driver, group = new Group(t)) =>
  group.admin.ask(Api.OffsetFetch, {
    groups: [{ groupId: t.name, topics: [{ name: t.name, partitionIndexes: [0] }] }],
    requireStable: true,
  });

/** Records what `__transaction_state` holds for the case's id, without the time of each change. */
export async function showTransactionLog(t: Driver, { coordinator, transactionalId }: Transactor): Promise<void> {
  const request = fetchRequest(t, [{}], { topic: TRANSACTIONS_TOPIC });
  const { responses } = await t.on(coordinator).send(Api.Fetch, request, FETCH_BY_NAME).quietly();
  const ownKey = encodeVersioned(Data.TransactionLogKey, 0, { transactionalId });
  const batches = Batch.split(responses[0]?.partitions[0]?.records ?? []);
  for (const { key, value } of batches.flatMap((batch) => readRecords(batch, decompress))) {
    if (!key || !sameBytes(key, ownKey)) continue;
    if (!value) t.note('TransactionLogValue', null);
    else {
      const stored = { ...decodeVersioned(Data.TransactionLogValue, value), transactionLastUpdateTimestampMs: 0 };
      t.transcript.message(`TransactionLogValue v${getInt16(value, 0)}`, Data.TransactionLogValue, stored);
    }
  }
}

/** Each request that a transactional producer, or a partition's leader in its name, can send. */
export const REQUESTS: Record<string, (p: Transactor) => Promise<unknown>> = {
  'InitProducerId of a new producer': (p) => p.init(),
  'InitProducerId of the same producer': (p) => p.init(p.identity),
  AddPartitionsToTxn: (p) => p.add([0, 1]),
  "a leader's verification": (p) => p.add([0], 5, true),
  AddOffsetsToTxn: (p) => p.addOffsets(),
  'a commit': (p) => p.end(true),
  'an abort': (p) => p.end(false),
  Produce: (p) => p.write('z', 1),
  TxnOffsetCommit: (p) => p.commitOffset(9),
};

/** Records the last stable offset, as ListOffsets gives it. */
export async function listCommitted(t: Driver, timestamp = LATEST): Promise<void> {
  await t.on(1).ask(Api.ListOffsets, { ...listOffsetsRequest(t, timestamp), isolationLevel: 1 });
}
