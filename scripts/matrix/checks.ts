// What every client must be able to do: the columns of the matrix.
import assert from 'node:assert/strict';
import type { Config, NodeRef } from '../../src/api';
import type { Mode } from '../../src/model/quorum';
import { Batch } from '../../src/protocol';
import { fetchBatches } from '../../test/support/kafka-socket';
import type { Client, Role } from './client';
import { consumerProtocol } from './consumer-protocol';
import { commitAndAbort, exactlyOnce } from './transactions';
import { GROUP, PARTITIONS, TOPIC, asRecord, numbered, type Trial } from './trial';

export interface Check {
  column: string;
  claim: string;
  /** A role that not every client's program has. */
  needs?: Role;
  /** For a check that only one mode can pass. */
  mode?: Mode;
  run(trial: Trial): Promise<void>;
}

export const appliesTo = (client: Client, { needs }: Check): boolean => !needs || !!client.moreRoles?.includes(needs);

const valueOf = (line: string): string | null => line.split(':')[1] || null;

async function records(trial: Trial): Promise<void> {
  const { cluster, client } = trial;
  const consumer = trial.consumer();
  await cluster.apply({
    startConsumer: { name: 'watcher', group: 'watchers', topics: [TOPIC], config: { 'auto.offset.reset': 'earliest' } },
  });
  const sent: string[] = [];
  for (const codec of client.codecs) {
    // Some clients send a batch as it is unless compressing makes it smaller.
    const lines = [...numbered(codec.repeat(100), 10), `:${codec}-without-key`, `${codec}-without-value:`];
    await trial.produce(lines, codec);
    sent.push(...lines);
  }
  const { consumers } = await trial.until(
    'a real and a simulated consumer have every record',
    ({ consumers }) => Math.min(consumer.records.length, consumers.watcher?.receivedCount ?? 0) >= sent.length,
  );
  assert.deepEqual(consumer.records.toSorted(), sent.map(asRecord).sort());
  assert.deepEqual(consumers.watcher?.received.toSorted(), sent.map(valueOf).sort());

  const stored = new Set<string | undefined>();
  for (let partition = 0; partition < PARTITIONS; partition++) {
    for (const batch of await fetchBatches(cluster, TOPIC, partition)) stored.add(Batch.compression(batch));
  }
  assert.deepEqual(stored, new Set(client.codecs), 'the log holds each codec');
}

async function groupOfTwo(trial: Trial): Promise<void> {
  const pair = [trial.consumer(), trial.consumer()];
  const { groups, nodes } = await trial.untilShared(2);
  for (const { node, subscription } of Object.values(groups[GROUP]?.members ?? {})) {
    assert.equal(nodes[node]?.kind, 'realClient');
    assert.deepEqual(subscription, [TOPIC]);
  }
  const [before, after] = [numbered('before'), numbered('after')];
  await trial.produce(before);
  await trial.untilCommitted();
  await Promise.all(pair.map((consumer) => consumer.finish()));
  assert.deepEqual(pair.flatMap(({ records }) => records).sort(), before.map(asRecord).sort());
  assert.ok(
    pair.every(({ records }) => records.length > 0),
    'each member reads its share',
  );

  const successor = trial.consumer();
  await trial.produce(after);
  await trial.until('the next consumer has the new records', () => successor.records.length >= after.length);
  assert.deepEqual(successor.records.toSorted(), after.map(asRecord).sort());
}

async function mixedGroup(trial: Trial): Promise<void> {
  const { cluster, client } = trial;
  const assignor: Config = client.sharedAssignor ? { 'partition.assignment.strategy': client.sharedAssignor } : {};
  const config = { 'auto.offset.reset': 'earliest', ...assignor };
  await cluster.apply({ startConsumer: { name: 'simulated', group: GROUP, topics: [TOPIC], config } });
  await trial.untilShared(1);
  const real = trial.consumer('mixed');
  assert.equal((await trial.untilShared(2)).groups[GROUP]?.leader, 'simulated');

  // Now the other way round: the real member computes the assignment.
  await cluster.apply({ stop: 'simulated' });
  await trial.untilShared(1);
  await cluster.apply({ restart: 'simulated' });
  assert.notEqual((await trial.untilShared(2)).groups[GROUP]?.leader, 'simulated');

  const lines = numbered('shared');
  await trial.produce(lines);
  const { consumers } = await trial.until(
    'the two have every record between them',
    ({ consumers }) => real.records.length + (consumers.simulated?.receivedCount ?? 0) >= lines.length,
  );
  const received = [...real.records.map(valueOf), ...(consumers.simulated?.received ?? [])];
  assert.deepEqual(received.sort(), lines.map(valueOf).sort());
}

/** Crashes the broker in that role under a steady flow of records, and leaves it down. */
async function failover(trial: Trial, victim: NodeRef): Promise<void> {
  const { cluster } = trial;
  const consumer = trial.consumer();
  const producer = trial.producer('none', 'all');
  let count = 0;
  const backlog = (): number => count - cluster.state().ledger.acked;
  const flow = setInterval(() => {
    // A client that sends one record at a time, and fails slowly, must not be left with thousands.
    const wanted = backlog() < 200 ? 5 : 1;
    // kcat reads its input a kilobyte at a time.
    for (let left = wanted; left > 0; left--) producer.send([`key-${++count}:${String(count).padStart(200, '0')}`]);
  }, 100);
  const flowing = async (when: string): Promise<void> => {
    const ends = cluster.state().topics[TOPIC]?.partitions.map(({ logEndOffset }) => logEndOffset) ?? [];
    await trial.until(`every partition grows, and the group commits that, ${when}`, ({ groups }) =>
      ends.every((end, index) => (groups[GROUP]?.committed[TOPIC]?.[index] ?? 0) > end),
    );
  };
  try {
    await flowing('before the crash');
    await trial.crash(victim);
    await trial.until('the controller has noticed', ({ brokers, topics }) =>
      Object.values(topics).every(({ partitions }) => partitions.every(({ leader }) => brokers[leader]?.up)),
    );
    await flowing('after the crash');
  } finally {
    clearInterval(flow);
  }
  await producer.finish();
  const { ledger } = await trial.until('the consumer has every acknowledged record', () => {
    const received = new Set(consumer.records);
    return producer.acked.every((line) => received.has(asRecord(line)));
  });
  assert.ok(producer.acked.length > 0);
  assert.ok(ledger.acked >= producer.acked.length, 'the ledger saw every acknowledgement');
  assert.equal(ledger.lost, 0);
}

export const CHECKS: Check[] = [
  { column: 'Records', claim: 'round-trips its codecs, headers, null keys and null values', run: records },
  { column: 'Group of two', claim: 'shares a topic in a group of two, commits and resumes', run: groupOfTwo },
  { column: 'Mixed group', claim: 'shares a group with a simulated member, whichever leads', run: mixedGroup },
  {
    column: 'Leader crash',
    claim: "loses no acknowledged record when a partition's leader crashes",
    run: (trial) => failover(trial, { leaderOf: `${TOPIC}-0` }),
  },
  {
    column: 'Coordinator crash',
    claim: "loses no acknowledged record when its group's coordinator crashes",
    run: (trial) => failover(trial, { coordinatorOf: GROUP }),
  },
  {
    column: 'Transactions',
    claim: 'commits and aborts transactions, and reads only what was committed',
    needs: 'transact',
    run: commitAndAbort,
  },
  {
    column: 'Exactly once',
    claim: 'transforms each record once through a crash of its transaction coordinator',
    needs: 'transform',
    run: exactlyOnce,
  },
  {
    column: 'Consumer protocol',
    claim: 'keeps its epoch and partitions with group.protocol=consumer through a coordinator crash',
    needs: 'reconcile',
    mode: 'kraft',
    run: consumerProtocol,
  },
];
