// A transactional producer that sends exactly the requests that it is told to.
import {
  Api,
  Batch,
  ErrorCode,
  type InitProducerIdRequest,
  type TxnOffsetCommitRequest,
} from '../../../../src/protocol';
import type { Client, Driver, Sparse } from '../driver';
import { Group } from './groups';
import { withAttributes } from './odd-batches';
import { FETCH_BY_NAME, batchOf, fetchRequest, idempotentProducer, produceRequest } from './records';
import { CONTROLLER, assigned, createTopic, untilLeader } from './topics';

export const TRANSACTIONS_TOPIC = '__transaction_state';
export const TRANSACTIONAL = {
  config: {
    'transaction.state.log.num.partitions': 1,
    'transaction.abort.timed.out.transaction.cleanup.interval.ms': 500,
  },
};

export class Transactor {
  coordinator = 3;
  producerId = -1;
  producerEpoch = -1;

  constructor(
    private readonly t: Driver,
    readonly transactionalId = t.name,
  ) {}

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

  async write(letters: string, baseSequence: number, version?: number): Promise<void> {
    const batch = withAttributes(batchOf(letters, { ...this.identity, baseSequence }), Batch.TRANSACTIONAL);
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

/** The case's topic on broker 1, and a producer with its id, whose coordinator is broker 3. */
export async function transactor(t: Driver, changes?: Sparse<InitProducerIdRequest>): Promise<Transactor> {
  // Whichever case comes first creates it.
  const topics = [assigned(TRANSACTIONS_TOPIC, [[3, 2, 1]], { 'cleanup.policy': 'compact' })];
  await t.on(CONTROLLER).send(Api.CreateTopics, { topics, timeoutMs: 60_000 }).quietly();
  await untilLeader(t, 3, 3, TRANSACTIONS_TOPIC);
  await createTopic(t, [[1], [1]]);
  const producer = new Transactor(t);
  await producer.until(
    'the coordinator is loaded',
    ({ errorCode }) => errorCode === ErrorCode.TRANSACTIONAL_ID_NOT_FOUND,
  );
  // This also uses up id 0, which a transcript cannot tell from a field that is not set.
  await idempotentProducer(t, producer.coordinator);
  return producer.init(changes);
}

export async function readCommitted(t: Driver, fetchOffset = 0): Promise<void> {
  await t.on(1).ask(Api.Fetch, fetchRequest(t, [{ fetchOffset }], { isolationLevel: 1 }), FETCH_BY_NAME);
}
