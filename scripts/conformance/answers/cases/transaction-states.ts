// Every transactional request in every state that lasts, and what transactions leave in the logs.
import { Api } from '../../../../src/protocol';
import { claim, type Case } from '../case';
import type { Driver } from '../driver';
import { Group, stablePair } from '../requests/groups';
import { FETCH_BY_NAME, MAX_TIMESTAMP, deleteRecords, fetchFrom, fetchRequest, fill, keyed } from '../requests/records';
import {
  BUSY,
  REQUESTS,
  Transactor,
  describeProducers,
  listCommitted,
  readCommitted,
  showTransactionLog,
  stableOffsets,
  transactor,
} from '../requests/transactions';
import { RECORD_TIME } from '../transcript';

const withProducer = (title: string, run: (t: Driver, p: Transactor) => Promise<void>): Case =>
  claim(title, async (t) => run(t, await transactor(t)), BUSY);

async function begin(p: Transactor): Promise<void> {
  await p.add();
  await p.write('a', 0);
}

/** How a new producer gets there. */
const STATES: Record<string, (p: Transactor) => Promise<void>> = {
  Empty: async () => undefined,
  Ongoing: begin,
  CompleteCommit: (p) => begin(p).then(() => p.finish(true)),
  CompleteAbort: (p) => begin(p).then(() => p.finish(false)),
};

export const transactionStates: Case[] = [
  ...Object.entries(STATES).flatMap(([state, reach]) => [
    ...Object.entries(REQUESTS).map(([name, send]) =>
      withProducer(`${name} when the transaction is ${state}`, async (t, p) => {
        await reach(p);
        await t.wait(20);
        await send(p);
        await p.until('no end is under way', ({ transactionState }) => !transactionState.startsWith('Prepare'));
        await p.describe();
        await readCommitted(t);
        await showTransactionLog(t, p);
      }),
    ),
    withProducer(
      `a producer with another epoch gets PRODUCER_FENCED when the transaction is ${state}`,
      async (t, p) => {
        await p.init();
        await reach(p);
        for (const producerEpoch of [0, 2]) {
          for (const [name, send] of Object.entries(REQUESTS)) {
            if (!name.startsWith('InitProducerId'))
              await send(Object.assign(new Transactor(t), p.identity, { producerEpoch }));
          }
        }
        await p.describe();
      },
    ),
  ]),
  withProducer('every request for an id that the coordinator does not know', async (t, p) => {
    for (const [index, send] of Object.values(REQUESTS).entries()) {
      await send(
        Object.assign(new Transactor(t, `${t.name}-${index}`), { producerId: p.producerId, producerEpoch: 0 }),
      );
    }
  }),
  withProducer('interleaved transactions: the earliest open one sets the last stable offset', async (t, p) => {
    const q = await new Transactor(t, `${t.name}-2`).init();
    await fill(t, 1, ['x']);
    await begin(p);
    await t.wait(20);
    await begin(q);
    await p.write('b', 1);
    for (const [producer, committed] of [
      [q, false],
      [p, false],
    ] as const) {
      await producer.finish(committed);
      await listCommitted(t);
      await readCommitted(t);
    }
    for (const fetchOffset of [4, 5, 6]) await readCommitted(t, fetchOffset);
  }),
  withProducer('a lookup by time under read_committed finds nothing in an open transaction', async (t, p) => {
    await fill(t, 1, ['a']);
    await p.add();
    await p.send(keyed(50, 'k=b', { ...p.identity, baseSequence: 0 }));
    for (const timestamp of [RECORD_TIME, RECORD_TIME + 1, MAX_TIMESTAMP]) await listCommitted(t, timestamp);
    for (const fetchOffset of [1, 2, 3]) await readCommitted(t, fetchOffset);
    await p.finish(false);
    await listCommitted(t, RECORD_TIME + 1);
  }),
  withProducer('a read_committed fetch is held until the marker is written', async (t, p) => {
    await begin(p);
    const request = fetchRequest(t, [{}], { isolationLevel: 1, minBytes: 1, maxWaitMs: 600_000 });
    const held = t.connect(1).send(Api.Fetch, request, FETCH_BY_NAME);
    await held.observe();
    await p.finish(true);
    await held.answer();
  }),
  withProducer('a fetch that is cut short lists only the aborted transactions that it reaches', async (t, p) => {
    for (const baseSequence of [0, 1, 2]) {
      await p.add();
      await p.write('a', baseSequence);
      await p.finish(false);
    }
    await t.on(1).ask(Api.Fetch, fetchRequest(t, [{ partitionMaxBytes: 69 }], { isolationLevel: 1 }), FETCH_BY_NAME);
    await deleteRecords(t, 1, 3);
    await readCommitted(t, 3);
  }),
  withProducer('a partition that was added but never written gets its marker too', async (t, p) => {
    await p.add([1]);
    await p.finish(true);
    await fetchFrom(t, 1, { partition: 1 });
    await describeProducers(t, 1, [0, 1]);
  }),
  withProducer('deleting the start of an open transaction moves the last stable offset with it', async (t, p) => {
    await begin(p);
    await p.write('b', 1);
    await deleteRecords(t, 1, 1);
    await listCommitted(t);
    await p.finish(false);
    await readCommitted(t, 1);
  }),
  withProducer(
    'after a timeout, partitions answer INVALID_PRODUCER_EPOCH, and the offsets are dropped',
    async (t, p) => {
      await p.init({ transactionTimeoutMs: 8000 });
      await begin(p);
      await p.addOffsets();
      await p.commitOffset(4);
      await p.untilState('CompleteAbort');
      await p.write('b', 1);
      await p.commitOffset(5);
      await stableOffsets(t);
      await describeProducers(t);
      await p.init(p.identity);
      await p.describe();
    },
  ),
  withProducer('a plain commit during a transaction wins over its offset, if it was written later', async (t, p) => {
    const group = new Group(t);
    await p.addOffsets();
    await p.commitOffset(3);
    await group.commit(1);
    await group.fetchOffsets();
    await stableOffsets(t);
    await p.finish(true);
    await stableOffsets(t);
  }),
  withProducer(
    'an offset in a transaction outlasts a rebalance, after which the old generation gets ILLEGAL_GENERATION',
    async (t, p) => {
      const { group, a, b } = await stablePair(t);
      const { identity } = a;
      await p.addOffsets();
      await p.commitOffset(3, identity);
      await group.rebalance(a, b);
      await p.commitOffset(4, identity);
      await p.commitOffset(5, a.identity);
      await p.finish(true);
      await stableOffsets(t);
    },
  ),
  withProducer('a transaction ends although its topic was deleted', async (t, p) => {
    await begin(p);
    await t.on(1).ask(Api.DeleteTopics, { topicNames: [t.name], timeoutMs: 60_000 }, 4);
    await t.wait(3000);
    await p.finish(true);
    await showTransactionLog(t, p);
  }),
];
