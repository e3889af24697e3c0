// Transactions: their coordinator, their markers, and what readers see of them.
import { Api } from '../../../../src/protocol';
import { claim, onlyIn, type Case } from '../case';
import type { Driver } from '../driver';
import { Group, stablePair } from '../requests/groups';
import { LATEST, batchOf, fetchFrom, fill, idempotentProducer, listOffsetsRequest, produce } from '../requests/records';
import { createTopic, stopBroker } from '../requests/topics';
import {
  TRANSACTIONAL,
  Transactor,
  describeProducers,
  readCommitted,
  stableOffsets,
  transactor,
} from '../requests/transactions';

const withProducer = (title: string, run: (t: Driver, p: Transactor) => Promise<void>, alone = false): Case =>
  claim(title, async (t) => run(t, await transactor(t)), { ...TRANSACTIONAL, alone });

export const transactions: Case[] = [
  ...(['lowest', 'highest'] as const).map((end) =>
    withProducer(
      `a transaction of records and offsets commits, with each request at its ${end} version`,
      async (t, p) => {
        const version = end === 'lowest' ? 0 : undefined;
        // To Kafka 4, a later version means the newer transaction protocol.
        await p.add([0], version ?? (t.kraft ? 3 : Api.AddPartitionsToTxn.request.maxVersion));
        await p.write('ab', 0);
        await p.addOffsets(version);
        await p.commitOffset(7, {}, version);
        await stableOffsets(t);
        await t.on(3).ask(Api.ListTransactions, { producerIdFilters: [p.producerId] }, version);
        await p.finish(true, version);
        await readCommitted(t);
        await stableOffsets(t);
        await p.describe();
      },
    ),
  ),
  onlyIn(
    'kraft',
    withProducer(
      'ListTransactions filters by a pattern of the whole id, or answers INVALID_REGULAR_EXPRESSION',
      async (t) => {
        for (const transactionalIdPattern of [`${t.name.slice(0, -1)}.`, t.name.slice(0, -1), '(']) {
          await t.on(3).ask(Api.ListTransactions, { transactionalIdPattern }, 2);
        }
      },
    ),
  ),
  withProducer('an open transaction holds read_committed back, also from the records of others', async (t, p) => {
    await fill(t, 1, ['a']);
    await p.add([0, 1]);
    await p.write('b', 0);
    await fill(t, 1, ['c']);
    await readCommitted(t);
    await fetchFrom(t, 1);
    await t.on(1).ask(Api.ListOffsets, { ...listOffsetsRequest(t, LATEST), isolationLevel: 1 });
    await p.describe();
    await describeProducers(t);
  }),
  withProducer('aborted records are still sent, with a list that lets the client drop them', async (t, p) => {
    await p.add();
    await p.write('ab', 0);
    await p.finish(false);
    await p.add();
    await p.write('c', 2);
    await p.finish(true);
    for (const fetchOffset of [0, 2, 3]) await readCommitted(t, fetchOffset);
    await describeProducers(t);
  }),
  // A broker verifies writes in batches, and words all refusals for the version of the first: so this runs alone.
  withProducer(
    'a write or a commit that was not added gets TRANSACTION_ABORTABLE, or INVALID_TXN_STATE in older versions',
    async (t, p) => {
      await p.add([1]);
      for (const version of [10, 11]) await p.write('a', 0, version);
      for (const version of [3, 4]) await p.commitOffset(1, {}, version);
      await p.add([0, 1], 5, true);
      await fetchFrom(t, 1);
      await new Group(t).describe();
    },
    true,
  ),
  withProducer('a write outside its open transaction gets INVALID_TXN_STATE', async (t, p) => {
    await p.add();
    await p.write('a', 0);
    await produce(t, 1, batchOf('b', { ...p.identity, baseSequence: 1 }));
  }),
  withProducer('one unknown partition fails the others with OPERATION_NOT_ATTEMPTED', async (_, p) => {
    await p.add([0, 7]);
    await p.describe();
  }),
  withProducer(
    'an end may be repeated, but ending nothing or ending otherwise gets INVALID_TXN_STATE',
    async (_, p) => {
      await p.end(true);
      await p.add();
      await p.finish(true);
      await p.end(true);
      await p.end(false);
    },
  ),
  withProducer(
    'a successor gets CONCURRENT_TRANSACTIONS while it aborts, and the old producer PRODUCER_FENCED',
    async (t, p) => {
      await p.add();
      await p.write('a', 0);
      const successor = await new Transactor(t).init();
      await p.untilState('CompleteAbort');
      await successor.init();
      await p.write('b', 1);
      for (const version of [1, 3]) await p.add([0], version);
      for (const version of [1, 4]) await p.end(true, version);
      await p.addOffsets();
      await p.init(p.identity);
      await readCommitted(t);
    },
  ),
  withProducer('a producer may raise its own epoch, and may repeat that request', async (_, p) => {
    const { identity } = p;
    await p.init(identity);
    await p.init(identity);
    await p.init();
    await p.init(identity, 3);
  }),
  withProducer('a timeout outside the bounds gets INVALID_TRANSACTION_TIMEOUT', async (_, p) => {
    for (const transactionTimeoutMs of [0, 900_001, 900_000]) await p.init({ transactionTimeoutMs });
  }),
  withProducer('an unknown id gets INVALID_PRODUCER_ID_MAPPING, and another broker NOT_COORDINATOR', async (t, p) => {
    const stranger = Object.assign(new Transactor(t, `${t.name}-2`), { producerId: p.producerId, producerEpoch: 0 });
    await stranger.add();
    await stranger.end(true);
    await stranger.describe();
    await t.on(2).ask(Api.FindCoordinator, { keyType: 1, coordinatorKeys: [t.name] });
    p.coordinator = 2;
    await p.init();
    await p.add();
    await p.end(true);
    await p.describe();
  }),
  withProducer(
    'a transaction that outlasts its timeout is aborted, and its producer gets PRODUCER_FENCED',
    async (t, p) => {
      await p.init({ transactionTimeoutMs: 5000 });
      const took = t.stopwatch();
      await p.add();
      await p.write('a', 0);
      await p.untilState('CompleteAbort');
      took(5000, 11_000);
      await p.end(true);
      await p.describe();
      await readCommitted(t);
    },
  ),
  withProducer('an aborted offset is UNSTABLE_OFFSET_COMMIT until the abort, and then never was', async (t, p) => {
    await new Group(t).commit(1);
    await p.addOffsets();
    await p.commitOffset(3);
    await stableOffsets(t);
    await new Group(t).fetchOffsets();
    await p.finish(false);
    await stableOffsets(t);
  }),
  withProducer(
    'a transactional commit checks the member, if it names one: UNKNOWN_MEMBER_ID, ILLEGAL_GENERATION',
    async (t, p) => {
      const { a } = await stablePair(t);
      await p.addOffsets();
      for (const changes of [{ memberId: 'stranger' }, { generationId: 1 }, {}])
        await p.commitOffset(1, { ...a.identity, ...changes });
      await p.commitOffset(2);
    },
  ),
  withProducer('ListTransactions filters by state, and names the states that it does not know', async (t, p) => {
    for (const stateFilters of [['Empty'], ['Ongoing', 'Lost']]) {
      await t.on(3).ask(Api.ListTransactions, { stateFilters, producerIdFilters: [p.producerId] });
    }
  }),
  withProducer(
    'a marker can be written by hand, but an older coordinator gets TRANSACTION_COORDINATOR_FENCED',
    async (t, p) => {
      await p.add();
      await p.write('a', 0);
      const topics = [{ name: t.name, partitionIndexes: [0] }];
      for (const [version, coordinatorEpoch] of [
        [t.kraft ? 2 : 0, 5],
        [1, 4],
      ]) {
        await t.on(1).ask(Api.WriteTxnMarkers, { markers: [{ ...p.identity, topics, coordinatorEpoch }] }, version);
      }
      await readCommitted(t);
    },
  ),
  withProducer(
    'a transaction survives its coordinator',
    async (t, p) => {
      await p.add();
      await p.write('a', 0);
      await stopBroker(t, 3);
      p.coordinator = 2;
      await p.untilState('Ongoing');
      await p.finish(true);
      await readCommitted(t);
    },
    true,
  ),
  claim('DescribeProducers lists idempotent producers, or gets NOT_LEADER_OR_FOLLOWER', async (t) => {
    await createTopic(t, [[1, 2]]);
    await idempotentProducer(t);
    await produce(t, 1, (await idempotentProducer(t))('ab', 0));
    for (const brokerId of [1, 2, 3]) await describeProducers(t, brokerId, [0, 1]);
  }),
];
