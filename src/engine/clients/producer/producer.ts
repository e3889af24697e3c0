import type { Process } from '../../sim/process';
import { NetworkClient } from '../net/network-client';
import { Accumulator, sizeUpperBound } from './accumulator';
import type { ProducerContext, ProducerSetup } from './context';
import { partitionForKey } from './key-hash';
import { Sender } from './sender';
import { Transactions } from './transactions';

export interface Outgoing {
  readonly topic: string;
  readonly key: Uint8Array | null;
  readonly value: Uint8Array | null;
  readonly partition?: number;
  /** In place of a partition: this number, modulo their count. */
  readonly turn?: number;
}

/** The client library: Java's `KafkaProducer`, with another client's settings and profile where it stands for one. */
export class Producer {
  readonly context: ProducerContext;
  readonly accumulator: Accumulator;
  readonly sender: Sender;
  readonly transactions: Transactions | undefined;

  constructor(process: Process, setup: ProducerSetup, application: Pick<ProducerContext, 'wake' | 'onCompleted'>) {
    const { settings, profile, bootstrapIds } = setup;
    const client = new NetworkClient(process, {
      settings,
      timeoutMs: profile.produceTimeouts(settings).clientMs,
      software: profile.software,
      bootstrapIds,
      allowAutoTopicCreation: true,
      onChange: application.wake,
    });
    const context = (this.context = { ...setup, ...application, process, sim: process.sim, client });
    const id = settings['transactional.id'];
    this.accumulator = new Accumulator(context);
    this.transactions = id === null ? undefined : new Transactions(context, this.accumulator, id);
    this.sender = new Sender(context, this.accumulator, this.transactions);
  }

  /** False if it has to wait, for metadata that has the partition or for memory. */
  trySend({ topic, key, value, partition, turn }: Outgoing): boolean {
    const { client, settings, sim } = this.context;
    const { metadata } = client;
    if (metadata.invalidTopics.has(topic)) return this.refuse(1, 'INVALID_TOPIC_EXCEPTION');
    metadata.want(topic);
    const count = metadata.partitionCount(topic);
    if (count <= (partition ?? 0)) {
      metadata.requestUpdate();
      return false;
    }

    const record = { timestamp: sim.timestampMs, key, value };
    const limitBytes = Math.min(settings['max.request.size'], settings['buffer.memory']);
    if (sizeUpperBound(record) > limitBytes) return this.refuse(1, 'MESSAGE_TOO_LARGE');
    if (settings['batch.size'] > settings['buffer.memory']) return this.refuse(1, 'INVALID_CONFIG');
    const chosen = partition ?? (turn === undefined ? partitionForKey(settings.partitioner, key, count) : turn % count);
    return this.accumulator.append(topic, chosen, record);
  }

  /** That many calls of `send` fail before their records are in a batch. */
  refuse(count: number, error: string): true {
    this.transactions?.onSendFailed(error);
    this.context.onCompleted(count, error);
    return true;
  }
}
