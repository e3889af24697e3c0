import console from 'node:console';
import process from 'node:process';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import kafkajs from 'kafkajs';

const [role, bootstrap, topic, ...rest] = process.argv.slice(2);
const kafka = new kafkajs.Kafka({ brokers: bootstrap.split(',') });

function messagesOf(line) {
  const [key, value] = line.split(':').map((part) => part || null);
  return [{ key, value, headers: { origin: 'matrix' } }];
}

if (role === 'produce') {
  const compression = { none: kafkajs.CompressionTypes.None, gzip: kafkajs.CompressionTypes.GZIP }[rest[0]];
  const acks = rest[1] === 'all' ? { acks: -1 } : {};
  const producer = kafka.producer();
  await producer.connect();
  for await (const line of createInterface({ input: process.stdin })) {
    await producer
      .send({ topic, compression, messages: messagesOf(line), ...acks })
      .then(() => console.log(`acked ${line}`), console.error);
  }
  await producer.disconnect();
} else if (role === 'transact') {
  const producer = kafka.producer({ transactionalId: rest[0], idempotent: true, maxInFlightRequests: 1 });
  await producer.connect();
  let transaction;
  for await (const line of createInterface({ input: process.stdin })) {
    transaction ??= await producer.transaction();
    if (line.includes(':')) {
      await transaction.send({ topic, messages: messagesOf(line) });
    } else {
      await (line === 'commit' ? transaction.commit() : transaction.abort());
      transaction = undefined;
    }
  }
  await producer.disconnect();
} else {
  // It reads only committed records by default.
  // No other client knows kafkajs's assignor by its default name, so they could share no group, on any Kafka.
  const renamed = (options) => {
    const assigner = kafkajs.PartitionAssigners.roundRobin(options);
    return { ...assigner, name: 'roundrobin' };
  };
  const consumer = kafka.consumer({ groupId: rest[0], ...(rest[1] === 'mixed' && { partitionAssigners: [renamed] }) });
  await consumer.subscribe({ topic, fromBeginning: true });
  await consumer.run({
    eachMessage: async ({ message: { key, value, headers } }) => {
      const shown = Object.entries(headers).map(([name, data]) => `${name}=${data}`);
      console.log(`record ${key ?? 'NULL'}:${value ?? 'NULL'}:${shown.join('')}`);
      const [, how, ms] = /^(sleep|await)-(\d+)$/.exec(value) ?? [];
      if (how === 'sleep') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(ms));
      if (how === 'await') await setTimeout(Number(ms));
    },
  });
  await text(process.stdin);
  await consumer.disconnect();
}
