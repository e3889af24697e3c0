import {
  Api,
  ErrorCode,
  errorName,
  isRetriable,
  type TxnOffsetCommitRequest,
  type InitProducerIdRequest,
} from '../../../protocol';
import { spawn, type Flow } from '../../sim/flow';
import { nest } from '../topic-partition';
import type { Accumulator } from './accumulator';
import type { PartitionQueue } from './batch';
import type { ProducerContext } from './context';
import { Coordinators, type Question } from './coordinators';

/** The last transaction's markers are usually being written still, and that is quick. */
const FIRST_PARTITION_BACKOFF_MS = 20;

const FENCED: readonly number[] = [ErrorCode.PRODUCER_FENCED, ErrorCode.INVALID_PRODUCER_EPOCH];
const NEEDS_NEW_EPOCH: readonly number[] = [ErrorCode.UNKNOWN_PRODUCER_ID, ErrorCode.INVALID_PRODUCER_ID_MAPPING];
const ABORTABLE: readonly number[] = [
  ErrorCode.TRANSACTION_ABORTABLE,
  ErrorCode.FENCED_INSTANCE_ID,
  ErrorCode.UNKNOWN_MEMBER_ID,
  ErrorCode.ILLEGAL_GENERATION,
];

export interface Identity {
  readonly producerId: number;
  readonly producerEpoch: number;
}

/** A consumer's offsets, and who it was when it read up to them. */
export type GroupOffsets = Omit<TxnOffsetCommitRequest, 'transactionalId' | keyof Identity>;

const worstOf = (codes: readonly number[]): number =>
  codes.find(isRetriable) ?? codes.find((code) => code !== ErrorCode.NONE) ?? ErrorCode.NONE;

/** A transactional producer's side of the protocol, as in Java's TransactionManager. */
export class Transactions {
  /** `abortable`: the application has to abort. `fatal`: it has to close the producer. */
  state: 'initializing' | 'ready' | 'open' | 'committing' | 'aborting' | 'abortable' | 'fatal' = 'initializing';
  identity: Identity | undefined;
  /** What made it `abortable` or `fatal`, until the transaction is over. */
  error: { name: string; cause: number | null } | undefined;
  /** Until the group's coordinator has them. */
  offsets: GroupOffsets | undefined;
  private readonly added = new Set<PartitionQueue>();
  /** Whether the coordinator has heard of this transaction. */
  private started = false;
  private needsNewEpoch = false;
  private asking = false;
  /** The event behind the application's last call. */
  private cause: number | null;
  private readonly coordinators: Coordinators;

  constructor(
    private readonly context: ProducerContext,
    private readonly accumulator: Accumulator,
    readonly id: string,
  ) {
    this.coordinators = new Coordinators(context);
    this.cause = context.sim.cause;
  }

  get ending(): boolean {
    return this.state === 'committing' || this.state === 'aborting';
  }

  /** `beginTransaction` sends nothing: the coordinator hears of a transaction with its first partition. */
  enter(state: 'open' | 'committing' | 'aborting'): void {
    this.state = state;
    this.cause = this.context.sim.cause;
  }

  includes(queue: PartitionQueue): boolean {
    return this.added.has(queue);
  }

  /** Any record that fails spoils the transaction. */
  onSendFailed(error: string, needsNewEpoch = !this.ending): void {
    if (this.state === 'fatal' || this.state === 'ready' || this.state === 'initializing') return;
    this.needsNewEpoch ||= needsNewEpoch;
    this.fail('abortable', error);
  }

  /** Sends the next request that is due. Records are sent only while none is under way, which this returns. */
  proceed(): boolean {
    if (this.asking || this.state === 'fatal') return false;
    const flow = this.nextRequest();
    if (!flow) return true;
    this.asking = true;
    spawn(flow, () => {
      this.asking = false;
      this.context.wake();
    });
    return false;
  }

  private nextRequest(): Flow | undefined {
    const { state, identity, accumulator, offsets } = this;
    const { sim } = this.context;
    if (state === 'initializing' || !identity) return this.initialize();
    if (state === 'ready' || state === 'abortable') return undefined;
    const claim = { transactionalId: this.id, ...identity };
    const fresh = [...accumulator.waiting].filter((queue) => !this.added.has(queue));
    if (fresh[0]) {
      sim.cause = fresh[0].batches[0]?.cause ?? this.cause;
      return this.addPartitions(identity, fresh);
    }
    sim.cause = this.cause;
    if (offsets) return this.addOffsets({ ...claim, ...offsets });
    return this.ending && accumulator.incomplete.size === 0 ? this.end(claim, state === 'committing') : undefined;
  }

  /** The first time, this fences whoever had the id. Later it names itself, and gets its own next epoch. */
  private *initialize(): Flow {
    const { settings, sim } = this.context;
    sim.cause = this.cause;
    const request: InitProducerIdRequest = {
      transactionalId: this.id,
      transactionTimeoutMs: settings['transaction.timeout.ms'],
      ...(this.identity ?? { producerId: -1, producerEpoch: -1 }),
    };
    const answer = yield* this.ask({ api: Api.InitProducerId, request, errorOf: ({ errorCode }) => errorCode });
    if (!answer) return;
    this.identity = { producerId: answer.producerId, producerEpoch: answer.producerEpoch };
    this.state = 'ready';
  }

  private *addPartitions({ producerId, producerEpoch }: Identity, queues: readonly PartitionQueue[]): Flow {
    const answer = yield* this.ask({
      api: Api.AddPartitionsToTxn,
      request: {
        transactions: [],
        v3AndBelowTransactionalId: this.id,
        v3AndBelowProducerId: producerId,
        v3AndBelowProducerEpoch: producerEpoch,
        v3AndBelowTopics: nest(queues).map(({ topic, partitions }) => ({ name: topic, partitions })),
      },
      version: 3,
      errorOf: ({ resultsByTopicV3AndBelow: topics }) =>
        worstOf(topics.flatMap(({ resultsByPartition }) => resultsByPartition.map((one) => one.partitionErrorCode))),
      busyBackoffMs: this.added.size === 0 ? FIRST_PARTITION_BACKOFF_MS : undefined,
    });
    if (!answer) return;
    this.started = true;
    for (const queue of queues) this.added.add(queue);
  }

  private *addOffsets(request: TxnOffsetCommitRequest): Flow {
    if (yield* this.ask({ api: Api.AddOffsetsToTxn, request, errorOf: ({ errorCode }) => errorCode })) {
      this.started = true;
      if (!this.offsets) return;
      yield* this.ask({
        to: 'group',
        key: request.groupId,
        api: Api.TxnOffsetCommit,
        request,
        errorOf: ({ topics }) => worstOf(topics.flatMap(({ partitions }) => partitions.map((one) => one.errorCode))),
      });
    }
    this.offsets = undefined;
  }

  private *end(claim: Identity & { transactionalId: string }, committed: boolean): Flow {
    // A coordinator that has forgotten the id has no transaction to end either.
    if (this.started && this.error?.name !== errorName(ErrorCode.INVALID_PRODUCER_ID_MAPPING)) {
      const request = { ...claim, committed };
      if (!(yield* this.ask({ api: Api.EndTxn, request, errorOf: ({ errorCode }) => errorCode }))) return;
    }
    this.state = this.needsNewEpoch ? 'initializing' : 'ready';
    this.error = undefined;
    this.started = this.needsNewEpoch = false;
    this.added.clear();
  }

  /** Gives the response if all went well. A request is given up when the transaction fails for another reason. */
  private *ask<Request, Response>(
    question: Omit<Question<Request, Response>, 'to' | 'key'> & Partial<Question<Request, Response>>,
  ): Flow<Response | undefined> {
    const { error } = this;
    const answer = yield* this.coordinators.ask(
      { to: 'transaction', key: this.id, ...question },
      () => this.error === error,
    );
    if (typeof answer !== 'number') return answer;
    const name = errorName(FENCED.includes(answer) ? ErrorCode.PRODUCER_FENCED : answer);
    const needsNewEpoch = NEEDS_NEW_EPOCH.includes(answer);
    this.needsNewEpoch ||= needsNewEpoch;
    if (this.state === 'initializing' || !(needsNewEpoch || ABORTABLE.includes(answer))) this.fail('fatal', name);
    else if (this.state === 'aborting') this.error = { name, cause: this.context.sim.cause };
    else this.fail('abortable', name);
    return undefined;
  }

  private fail(state: 'abortable' | 'fatal', name: string): void {
    const { sim, wake } = this.context;
    if (state === 'abortable' && this.error) return;
    if (state === 'abortable' && this.state === 'aborting') return;
    this.state = state;
    this.error = { name, cause: sim.cause };
    this.offsets = undefined;
    wake();
  }
}
