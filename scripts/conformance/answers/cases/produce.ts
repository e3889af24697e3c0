// What a produce request is answered, and what it leaves in the log.
import { Api } from '../../../../src/protocol';
import { claim, type Case } from '../case';
import {
  LATEST,
  batchOf,
  deleteRecords,
  fetchFrom,
  idempotentProducer,
  listOffset,
  produce,
  produceRequest,
  untilHighWatermark,
} from '../requests/records';
import { createTopic, metadataOf, untilLeader } from '../requests/topics';

const LAST_SEQUENCE = 2 ** 31 - 1;

/** Each batch is its letters, its first sequence and its producer epoch. */
const sequenceCase = (title: string, ...batches: [string, number, number?][]): Case =>
  claim(title, async (t) => {
    await createTopic(t);
    const batch = await idempotentProducer(t);
    for (const [letters, sequence, epoch] of batches) await produce(t, 1, batch(letters, sequence, epoch));
    await fetchFrom(t, 1);
  });

export const producing: Case[] = [
  claim('the leader gives each record the next offset, and each batch its epoch', async (t) => {
    await createTopic(t, [[1, 2, 3]]);
    await produce(t, 1, batchOf('ab'), { acks: 1 });
    await produce(t, 1, batchOf('cde'));
    await fetchFrom(t, 1);
  }),
  claim('acks=0 gets no response, and is appended', async (t) => {
    await createTopic(t);
    t.on(1).post(Api.Produce, produceRequest(t, batchOf('a'), { acks: 0 }));
    await untilHighWatermark(t, 1, 1);
    await fetchFrom(t, 1);
  }),
  claim('an error under acks=0 closes the connection', async (t) => {
    await createTopic(t, [[1, 2]]);
    const client = t.connect(2);
    client.post(Api.Produce, produceRequest(t, batchOf('a'), { acks: 0 }));
    await client.send(Api.Metadata, metadataOf()).observe(30_000);
  }),
  claim('acks other than 0, 1 and all get INVALID_REQUIRED_ACKS', async (t) => {
    await createTopic(t, [[1, 2]]);
    await produce(t, 1, batchOf('a'), { acks: 2 });
    await produce(t, 1, batchOf('a'), { acks: -2 });
    await produce(t, 1, batchOf('a'), { acks: 2, partition: 1 });
    await listOffset(t, 1, LATEST);
  }),
  claim('a follower and a broker without a replica answer a produce with NOT_LEADER_OR_FOLLOWER', async (t) => {
    await createTopic(t, [[1, 2]]);
    for (const version of [9, 11]) for (const brokerId of [2, 3]) await produce(t, brokerId, batchOf('a'), { version });
  }),
  claim('a produce gets UNKNOWN_TOPIC_OR_PARTITION, and never creates the topic', async (t) => {
    await produce(t, 1, batchOf('a'));
    await t.wait(1000);
    await createTopic(t);
    await produce(t, 1, batchOf('a'), { partition: 1 });
    await produce(t, 1, batchOf('a'), { partition: -1 });
  }),
  claim('each partition of a produce request has its own outcome', async (t) => {
    await createTopic(t, [
      [1, 2],
      [2, 1],
      [1, 3],
    ]);
    const partitionData = [0, 1, 2, 3].map((index) => ({ index, records: [batchOf('ab')] }));
    await t.on(1).ask(Api.Produce, { acks: -1, timeoutMs: 60_000, topicData: [{ name: t.name, partitionData }] });
    await t.on(1).ask(Api.Produce, { acks: -1, timeoutMs: 60_000, topicData: [] });
  }),
  claim('requests on one connection are appended and answered in order', async (t) => {
    await createTopic(t, [[1, 2, 3]]);
    const sent = [-1, 1, -1].map((acks) => t.on(1).send(Api.Produce, produceRequest(t, batchOf('ab'), { acks })));
    for (const pending of sent) await pending.answer();
  }),
  claim('a min ISR above the replica count is lowered to it', async (t) => {
    await createTopic(t, [[1, 2]], { 'min.insync.replicas': 3 });
    await produce(t, 1, batchOf('a'));
    await produce(t, 1, batchOf('b'), { acks: 1 });
    await t.wait(2000);
    await fetchFrom(t, 1);
  }),
  claim('InitProducerId gives a new id each time, with epoch 0', async (t) => {
    for (const brokerId of [1, 2]) {
      await idempotentProducer(t, brokerId);
      const { producerId } = await t.on(brokerId).ask(Api.InitProducerId, { transactionalId: null });
      await t.on(brokerId).ask(Api.InitProducerId, { transactionalId: null, producerId, producerEpoch: 0 });
    }
  }),
  claim('InitProducerId answers an empty transactional id or half an identity with INVALID_REQUEST', async (t) => {
    await t.on(1).ask(Api.InitProducerId, { transactionalId: '' });
    await t.on(1).ask(Api.InitProducerId, { transactionalId: null, producerId: 5 });
    await t.on(1).ask(Api.InitProducerId, { transactionalId: null, producerEpoch: 5 });
  }),
  claim('without a producer id, a batch that is sent twice is stored twice', async (t) => {
    await createTopic(t);
    await produce(t, 1, batchOf('a'));
    await produce(t, 1, batchOf('a'));
    await fetchFrom(t, 1);
  }),
  sequenceCase('a repeated batch gets its first offset, and is stored once', ['ab', 0], ['ab', 0], ['c', 2], ['ab', 0]),
  sequenceCase('a duplicate is known by its sequences alone', ['ab', 0], ['xy', 0]),
  sequenceCase('a gap gets OUT_OF_ORDER_SEQUENCE_NUMBER, and can be filled', ['a', 0], ['c', 2], ['b', 1], ['c', 2]),
  sequenceCase('an overlap gets OUT_OF_ORDER_SEQUENCE_NUMBER', ['ab', 0], ['bc', 1], ['a', 0]),
  sequenceCase(
    'only the last five batches are remembered: the sixth gets OUT_OF_ORDER_SEQUENCE_NUMBER',
    ...[...'abcdef'].map((letter, index): [string, number] => [letter, index]),
    ['b', 1],
    ['a', 0],
  ),
  sequenceCase('an unknown producer may start at any sequence', ['a', 40, 3], ['b', 41, 3]),
  sequenceCase('an older producer epoch gets INVALID_PRODUCER_EPOCH', ['a', 0], ['b', 0, 1], ['c', 1], ['a', 0]),
  sequenceCase(
    'a newer producer epoch gets OUT_OF_ORDER_SEQUENCE_NUMBER unless it starts at 0',
    ['a', 0],
    ['b', 1, 1],
    ['b', 0, 1],
  ),
  sequenceCase('sequences wrap to 0', ['a', LAST_SEQUENCE], ['b', 0], ['a', LAST_SEQUENCE]),
  sequenceCase('sequences wrap inside a batch', ['abc', LAST_SEQUENCE - 1], ['d', 1]),
  sequenceCase('a producer id without a sequence gets INVALID_RECORD', ['a', -1]),
  claim('sequences are counted for each partition', async (t) => {
    await createTopic(t, [[1], [1]]);
    const batch = await idempotentProducer(t);
    for (const partition of [0, 1, 0, 1]) await produce(t, 1, batch('ab', 0), { partition });
  }),
  claim('a producer is remembered after its records are deleted', async (t) => {
    await createTopic(t);
    const batch = await idempotentProducer(t);
    await produce(t, 1, batch('a', 0));
    await deleteRecords(t, 1, -1);
    await produce(t, 1, batch('a', 0));
    await produce(t, 1, batch('c', 2));
  }),
  claim(
    'after a clean restart only the last batch is remembered: an earlier one gets OUT_OF_ORDER_SEQUENCE_NUMBER',
    async (t) => {
      await createTopic(t);
      const batch = await idempotentProducer(t);
      for (const sequence of [0, 1]) await produce(t, 1, batch('a', sequence));
      await t.fault('stop', 1);
      await t.recover('start', 1);
      await untilLeader(t, 1, 1);
      await untilHighWatermark(t, 1, 2);
      for (const sequence of [1, 0, 2]) await produce(t, 1, batch('a', sequence));
    },
    { alone: true, brokers: 1 },
  ),
];
