// Transactions whose coordinator must be found, must wait, or is lost.
import { offsetsPartitionFor } from '../../../../src/model/group-hash';
import { Api, ErrorCode } from '../../../../src/protocol';
import { claim, onlyIn, type Case } from '../case';
import { Group } from '../requests/groups';
import { fetchFrom } from '../requests/records';
import { hasLeader, partitionsOf, stopBroker, untilLeader, untilPartitions } from '../requests/topics';
import {
  REQUESTS,
  TRANSACTIONAL,
  TRANSACTIONS_TOPIC,
  Transactor,
  describeProducers,
  listCommitted,
  readCommitted,
  showTransactionLog,
  stableOffsets,
  transactor,
} from '../requests/transactions';
import { onPurpose } from '../deliberate';

const ALONE = { ...TRANSACTIONAL, alone: true };

export const transactionFaults: Case[] = [
  claim(
    'the first lookup gets COORDINATOR_NOT_AVAILABLE and creates the transaction log, whose leaders coordinate by hash',
    async (t) => {
      const coordinatorKeys = ['payments', 'tx-1', 'tx-2', 'polygenelubricants', '事务', '😀'];
      await t.on(2).ask(Api.FindCoordinator, { keyType: 1, coordinatorKeys: ['payments'] });
      await untilPartitions(t, 'have leaders', (all) => all.length === 50 && all.every(hasLeader), TRANSACTIONS_TOPIC);
      const partitions = await partitionsOf(t, 1, TRANSACTIONS_TOPIC);
      t.note('replicas', [...new Set(partitions.map(({ replicaNodes }) => replicaNodes.length))]);
      const { coordinators } = await t.on(3).send(Api.FindCoordinator, { keyType: 1, coordinatorKeys }).quietly();
      for (const { key, nodeId } of coordinators) {
        const client = t.on(nodeId);
        await t.until(`${key} has a producer id`, async () => {
          const request = { transactionalId: key, transactionTimeoutMs: 60_000 };
          return (await client.send(Api.InitProducerId, request).quietly()).errorCode === ErrorCode.NONE;
        });
        const partition = offsetsPartitionFor(key, 50);
        const [segment] = t.target.segments(nodeId, `${TRANSACTIONS_TOPIC}-${partition}`);
        const isStored = Buffer.concat(segment?.log ?? []).includes(key);
        t.note(key, { partition, isStored, isLeader: nodeId === partitions[partition]?.leaderId });
      }
      const configurationKeys = [
        'cleanup.policy',
        'compression.type',
        'segment.bytes',
        'min.insync.replicas',
        'unclean.leader.election.enable',
      ];
      const resources = [{ resourceType: 2, resourceName: TRANSACTIONS_TOPIC, configurationKeys }];
      await t.on(1).ask(Api.DescribeConfigs, { resources });
    },
    { alone: true },
  ),
  onlyIn(
    'zookeeper',
    claim(
      'PrepareCommit and PrepareAbort answer CONCURRENT_TRANSACTIONS while a marker waits, and a successor finishes them',
      async (t) => {
        const committing = await transactor(t, [[1], [2]]);
        const aborting = await new Transactor(t, `${t.name}-2`).init();
        await stopBroker(t, 2);
        for (const p of [committing, aborting]) {
          await t.wait(20);
          await p.add([1]);
          await p.end(p === committing);
          for (const [name, send] of Object.entries(REQUESTS)) if (name !== 'TxnOffsetCommit') await send(p);
          await p.describe();
        }
        await stopBroker(t, 3);
        committing.coordinator = aborting.coordinator = 1;
        await committing.untilState('PrepareCommit');
        await committing.end(true);
        await t.recover('start', 2);
        await committing.untilState('CompleteCommit');
        await aborting.untilState('CompleteAbort');
        for (const p of [committing, aborting]) await showTransactionLog(t, p);
      },
      ALONE,
    ),
  ),
  claim(
    'a change that is not replicated yet gets CONCURRENT_TRANSACTIONS, and so stays unseen',
    async (t) => {
      const p = await transactor(t);
      await p.add();
      await p.write('a', 0);
      await t.fault('pause', 2);
      const held = t.connect(3).send(Api.EndTxn, { ...p.identity, committed: true });
      await held.observe();
      await p.describe();
      await p.add([1]);
      await p.end(false);
      await p.init();
      await readCommitted(t);
      await t.recover('resume', 2);
      await held.answer();
      await p.untilState('CompleteCommit');
      await readCommitted(t);
    },
    ALONE,
  ),
  claim(
    'a marker that is not replicated yet does not move the last stable offset',
    async (t) => {
      const p = await transactor(t, [[1, 2]]);
      await p.add();
      await p.write('a', 0);
      await t.fault('pause', 2);
      const markers = [{ ...p.identity, transactionResult: true, topics: [{ name: t.name, partitionIndexes: [0] }] }];
      const held = t.connect(1).send(Api.WriteTxnMarkers, { markers });
      await held.observe();
      await listCommitted(t);
      await fetchFrom(t, 1);
      await t.recover('resume', 2);
      await held.answer();
      await readCommitted(t);
    },
    ALONE,
  ),
  claim(
    'after both coordinators are lost, an open transaction is replayed with its UNSTABLE_OFFSET_COMMIT, and commits',
    async (t) => {
      const p = await transactor(t);
      await p.add();
      await p.write('a', 0);
      await p.addOffsets();
      await p.commitOffset(7);
      await t.fault('crash', 3);
      p.coordinator = 2;
      await p.untilState('Ongoing');
      await stopBroker(t, 2);
      p.coordinator = 1;
      await p.untilState('Ongoing');
      const group = new Group(t);
      await group.moveTo(1);
      await stableOffsets(t, group);
      await p.write('b', 1);
      await p.finish(true);
      await stableOffsets(t, group);
      await readCommitted(t);
      await showTransactionLog(t, p);
    },
    ALONE,
  ),
  claim(
    'an idle id expires with a tombstone, and its producer gets INVALID_PRODUCER_ID_MAPPING',
    async (t) => {
      const p = await transactor(t);
      await p.add();
      await t.wait(7000);
      await p.finish(true);
      await p.until('the id has expired', ({ errorCode }) => errorCode === ErrorCode.TRANSACTIONAL_ID_NOT_FOUND);
      await p.add();
      await p.init(p.identity);
      await showTransactionLog(t, p);
    },
    {
      brokers: 1,
      config: {
        ...TRANSACTIONAL.config,
        'transactional.id.expiration.ms': 5000,
        'transaction.remove.expired.transaction.cleanup.interval.ms': 500,
      },
    },
  ),
  claim(
    "a partition's new leader knows the open and the aborted transactions from its log",
    async (t) => {
      const p = await transactor(t, [[1, 2]]);
      await p.add();
      await p.write('a', 0);
      await p.finish(false);
      await p.add();
      await p.write('b', 1);
      await stopBroker(t, 1);
      await untilLeader(t, 2, 1);
      await readCommitted(t, 0, 2);
      await describeProducers(t, 2);
      await t.recover('start', 1);
      await untilLeader(t, 2, 2);
      await p.finish(true);
      await t.wait(2000);
      for (const brokerId of [2, 1]) await readCommitted(t, 0, brokerId);
    },
    ALONE,
  ),
  onPurpose(
    'markersWait',
    'PrepareCommit',
    claim(
      'a marker for a partition without a leader is skipped, which leaves the transaction open there',
      async (t) => {
        const p = await transactor(t, [[1]]);
        await p.add();
        await p.write('a', 0);
        await stopBroker(t, 1);
        await p.end(true);
        await t.wait(3000);
        await p.describe();
        await t.recover('start', 1);
        await untilLeader(t, 1, 1);
        await t.wait(3000);
        await readCommitted(t);
      },
      { ...ALONE, only: 'kraft' },
    ),
  ),
];
