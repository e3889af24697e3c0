import { brokerIdOf } from '../../../model/names';
import {
  Api,
  Batch,
  ErrorCode,
  errorName,
  isRetriable,
  type ProduceRequest,
  type ProduceResponse,
} from '../../../protocol';
import { getOrCreate } from '../../collections';
import { upset } from '../../ledger/blame';
import type { Timer } from '../../sim/timer';
import type { Link } from '../net/link';
import { STALE_METADATA_ERRORS } from '../net/metadata';
import type { Accumulator } from './accumulator';
import type { PartitionQueue, ProducerBatch } from './batch';
import type { ProducerContext } from './context';
import { Idempotence } from './idempotence';
import type { Transactions } from './transactions';

/** The producer's I/O thread: it sends batches to their leaders, retries them, and gives up on them. */
export class Sender {
  /** Once set, no batch lingers. */
  flushing = false;
  /** The action that has the next response dropped. */
  ackToLose: { cause: number | null } | undefined;
  private readonly acks: number;
  private readonly maxInFlight: number;
  private readonly deliveryTimeoutMs: number;
  private readonly idempotence: Idempotence | undefined;
  /** For the end of the next linger or back-off. */
  private readonly readyTimer: Timer;
  private readonly expiryTimer: Timer;

  constructor(
    private readonly context: ProducerContext,
    private readonly accumulator: Accumulator,
    private readonly transactions: Transactions | undefined,
  ) {
    const { settings, process, wake } = context;
    this.acks = settings.acks === 'all' ? -1 : Number(settings.acks);
    this.maxInFlight = settings['max.in.flight.requests.per.connection'];
    this.deliveryTimeoutMs = settings['delivery.timeout.ms'];
    this.idempotence = settings['enable.idempotence'] ? new Idempotence(context, transactions) : undefined;
    this.readyTimer = process.timer(wake);
    this.expiryTimer = process.timer(() => this.expire());
  }

  /** Sends all that can be sent now. */
  run(): void {
    if (!this.expiryTimer.running) this.watchOldest();
    this.abandonUnsent();
    if (this.idempotence?.prepare() === false) return;
    for (let sent = true; sent && this.accumulator.waiting.size > 0;) {
      sent = false;
      for (const [link, { batches, due }] of this.sendable()) {
        if (!due) continue;
        link.connect();
        if (link.state !== 'ready' || link.inFlight >= this.maxInFlight) continue;
        this.send(link, batches);
        sent = true;
      }
    }
  }

  /** A transaction that will not commit sends nothing new. What has a sequence number may be stored, and is seen through. */
  private abandonUnsent(): void {
    const { state, error } = this.transactions ?? {};
    if (state !== 'aborting' && state !== 'abortable' && state !== 'fatal') return;
    for (const batch of this.accumulator.incomplete) {
      if (batch.stamp && state !== 'fatal') continue;
      this.accumulator.remove(batch);
      this.finish(batch, error?.name ?? 'TRANSACTION_ABORTED');
    }
  }

  /** The first batch of each queue, by leader. If one is due, those that would still linger travel with it. */
  private sendable(): Map<Link, { batches: ProducerBatch[]; due: boolean }> {
    const { client, sim, settings } = this.context;
    const byLeader = new Map<Link, { batches: ProducerBatch[]; due: boolean }>();
    const hurried = this.flushing || this.accumulator.exhausted || this.transactions?.ending;
    let nextMs = Infinity;
    for (const queue of this.accumulator.waiting) {
      const batch = queue.batches[0] as ProducerBatch;
      const link = client.metadata.leader(queue);
      if (!link) client.metadata.requestUpdate();
      if (!link || queue.muted || this.idempotence?.maySend(batch) === false) continue;
      if (batch.retryAtMs > sim.nowMs && this.leaderEpoch(queue) <= batch.sentToEpoch) {
        nextMs = Math.min(nextMs, batch.retryAtMs);
        continue;
      }
      const load = getOrCreate(byLeader, link, () => ({ batches: [], due: false }));
      const lingersUntilMs = batch.createdMs + settings['linger.ms'];
      load.batches.push(batch);
      if (hurried || batch.full || lingersUntilMs <= sim.nowMs) load.due = true;
      else nextMs = Math.min(nextMs, lingersUntilMs);
    }
    if (nextMs < this.readyTimer.dueMs) this.readyTimer.setAt(nextMs);
    return byLeader;
  }

  private leaderEpoch(queue: PartitionQueue): number {
    return this.context.client.metadata.leadership(queue)?.leaderEpoch ?? -1;
  }

  private send(link: Link, candidates: readonly ProducerBatch[]): void {
    const { settings, sim } = this.context;
    const batches: ProducerBatch[] = [];
    const topics = new Map<string, { name: string; partitionData: { index: number; records: Uint8Array[] }[] }>();
    let sizeBytes = 0;
    for (const batch of candidates) {
      if ((sizeBytes += batch.sizeBytes) > settings['max.request.size'] && batches.length > 0) break;
      const { queue } = batch;
      this.accumulator.remove(batch);
      this.idempotence?.onSending(batch);
      batch.sentToEpoch = this.leaderEpoch(queue);
      queue.muted = this.maxInFlight === 1 && this.acks !== 0;
      batches.push(batch);
      const { partitionData } = getOrCreate(topics, queue.topic, () => ({ name: queue.topic, partitionData: [] }));
      partitionData.push({ index: queue.partition, records: this.beginAttempt(batch, link) });
    }
    const timeoutMs = this.context.profile.produceTimeouts(settings).brokerMs;
    const request: ProduceRequest = {
      transactionalId: this.transactions?.id ?? null,
      acks: this.acks,
      timeoutMs,
      topicData: [...topics.values()],
    };
    sim.cause = batches[0]?.cause ?? null;
    if (this.acks !== 0) return link.send(Api.Produce, request, (answer) => this.onAnswer(link, batches, answer));
    link.tell(Api.Produce, request);
    for (const batch of batches) this.complete(batch, ErrorCode.NONE);
  }

  private beginAttempt(batch: ProducerBatch, { host }: Link): Uint8Array[] {
    const { ledger, process } = this.context;
    const { topic, partition } = batch.queue;
    const records = [batch.seal(this.transactions ? Batch.TRANSACTIONAL : 0)];
    const send = batch.attempt?.send ?? ledger.beginSend(process.name, topic, partition, batch.records.length);
    batch.attempt = ledger.attempt(process.host, send, records, brokerIdOf(host) ?? -1, this.acks);
    batch.attempt.batch = records[0];
    return records;
  }

  private onAnswer(link: Link, batches: readonly ProducerBatch[], answer: ProduceResponse | number): void {
    const { sim, process, client, wake } = this.context;
    if (typeof answer === 'number') {
      for (const batch of batches) {
        batch.attempt?.unanswered();
        this.onOutcome(batch, answer, -1, -1);
      }
    } else if (this.ackToLose) {
      sim.record({ type: 'ackLost', node: process.name }, this.ackToLose.cause);
      this.ackToLose = undefined;
      this.onAnswer(link, batches, ErrorCode.NETWORK_EXCEPTION);
      link.lose(ErrorCode.NETWORK_EXCEPTION);
    } else {
      const unanswered = [...batches];
      for (const { name, partitionResponses } of answer.responses) {
        for (const { index, errorCode, baseOffset, logStartOffset, currentLeader } of partitionResponses) {
          const at = unanswered.findIndex(({ queue }) => queue.partition === index && queue.topic === name);
          const [batch] = at < 0 ? [] : unanswered.splice(at, 1);
          if (!batch) continue;
          if (currentLeader) client.metadata.learnLeader(batch.queue, currentLeader, answer.nodeEndpoints);
          batch.attempt?.answered(errorCode);
          this.onOutcome(batch, errorCode, baseOffset, logStartOffset);
        }
      }
    }
    if (this.accumulator.waiting.size > 0 || this.flushing || this.transactions) wake();
  }

  private onOutcome(batch: ProducerBatch, errorCode: number, baseOffset: number, logStartOffset: number): void {
    const { settings, client, sim } = this.context;
    const { idempotence } = this;
    batch.queue.muted = false;
    if (errorCode === ErrorCode.NONE || errorCode === ErrorCode.DUPLICATE_SEQUENCE_NUMBER) {
      idempotence?.onStored(batch);
      if (batch.done) return;
      const send = batch.attempt?.send;
      send?.book.acknowledge(send, baseOffset);
      return this.complete(batch, ErrorCode.NONE);
    }
    if (STALE_METADATA_ERRORS.has(errorCode)) client.metadata.requestUpdate();
    if (batch.done) return;
    batch.cause = sim.cause ?? batch.cause;
    // Java splits such a batch at `batch.size`, which gives the same batch again, until the delivery timeout.
    if (errorCode === ErrorCode.MESSAGE_TOO_LARGE && batch.records.length > 1) return this.retry(batch, 0);
    const hasRetries = batch.retries < settings.retries;
    if (hasRetries && (idempotence?.recover(batch, errorCode, logStartOffset) ?? isRetriable(errorCode))) {
      return this.retry(batch, batch.retries++);
    }
    idempotence?.onFailed(batch, hasRetries || errorCode === ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);
    this.complete(batch, errorCode);
  }

  private retry(batch: ProducerBatch, earlierFailures: number): void {
    const { sim, client } = this.context;
    batch.retryAtMs = sim.nowMs + client.retryBackoff(earlierFailures);
    this.accumulator.putBack(batch);
  }

  private complete(batch: ProducerBatch, errorCode: number): void {
    const error = errorCode === ErrorCode.NONE ? null : errorName(errorCode);
    if (error !== null) this.transactions?.onSendFailed(error);
    this.finish(batch, error);
  }

  private finish(batch: ProducerBatch, error: string | null): void {
    batch.done = true;
    this.accumulator.release(batch);
    this.context.onCompleted(batch.records.length, error);
  }

  private watchOldest(): void {
    const [oldest] = this.accumulator.incomplete;
    if (oldest) this.expiryTimer.setAt(oldest.createdMs + this.deliveryTimeoutMs);
  }

  /** A batch may expire without one attempt: it had no leader, or none that could be reached. */
  private expiryCause({ queue, cause }: ProducerBatch): number | null {
    const { sim, process, client } = this.context;
    const leader = client.metadata.leader(queue);
    if (!leader) return client.metadata.cause ?? cause ?? upset(sim, queue);
    return sim.network.silencedBy(leader.host, process.name) ?? leader.lossCause ?? cause ?? upset(sim, queue);
  }

  /** A batch expires even in flight, so a failed send may still be stored. */
  private expire(): void {
    const { sim, wake } = this.context;
    for (const batch of this.accumulator.incomplete) {
      if (batch.createdMs + this.deliveryTimeoutMs > sim.nowMs) break;
      sim.cause = this.expiryCause(batch);
      this.accumulator.remove(batch);
      this.idempotence?.onFailed(batch, false);
      this.complete(batch, ErrorCode.REQUEST_TIMED_OUT);
    }
    wake();
  }
}
