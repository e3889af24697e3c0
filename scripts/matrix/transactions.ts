// The columns of the matrix that need a transactional producer.
import assert from 'node:assert/strict';
import { TOPIC, asRecord, numbered, type Trial } from './trial';

const TRANSACTIONAL_ID = 'invoicing';
const SOURCE = 'requests';

export async function commitAndAbort(trial: Trial): Promise<void> {
  const [first, aborted, last] = [numbered('first', 12), numbered('aborted', 12), numbered('last', 12)];
  const reader = trial.consumer('committed');
  const producer = trial.start('transact', [TRANSACTIONAL_ID]);
  producer.send([...first, 'commit', ...aborted, 'abort', ...last, 'commit']);
  await producer.finish();
  // Each partition's aborted records lie before its last ones, which have the same keys.
  const { ledger } = await trial.until('the reader has the last transaction', () =>
    last.every((line) => reader.records.includes(asRecord(line))),
  );
  assert.deepEqual(reader.records.toSorted(), [...first, ...last].map(asRecord).sort());
  assert.ok(ledger.acked >= first.length + aborted.length + last.length, 'the aborted records were stored too');
}

/** Crashes the coordinator in the middle of a transaction, and leaves it down. */
export async function exactlyOnce(trial: Trial): Promise<void> {
  const values = Array.from({ length: 300 }, (_, index) => `request-${index}`);
  await trial.cluster.apply(
    { createTopic: { name: SOURCE, partitions: 3, replicas: 3 } },
    { produce: { topic: SOURCE, values, spread: 'round-robin' } },
  );
  const reader = trial.consumer('committed');
  const loop = trial.start('transform', [SOURCE, TRANSACTIONAL_ID]);
  const { transactions } = await trial.until(
    'some transactions are committed, and the next has written records',
    ({ topics, transactions }) =>
      loop.acked.length >= 30 &&
      transactions[TRANSACTIONAL_ID]?.state === 'Ongoing' &&
      topics[TOPIC]?.partitions.some(({ lastStableOffset, highWatermark }) => lastStableOffset < highWatermark),
  );
  const victim = transactions[TRANSACTIONAL_ID]?.coordinator;
  await trial.crash(`broker-${victim}`);
  assert.ok(loop.acked.length < values.length, 'the loop had work left');

  await trial.until('the loop has committed every offset', ({ topics, groups }) =>
    topics[SOURCE]?.partitions.every(
      ({ logEndOffset }, index) => groups[TRANSACTIONAL_ID]?.committed[SOURCE]?.[index] === logEndOffset,
    ),
  );
  await loop.finish();
  const after = await trial.untilCommitted();
  assert.notEqual(after.transactions[TRANSACTIONAL_ID]?.coordinator, victim);
  await reader.finish();
  assert.deepEqual(
    reader.records.toSorted(),
    values.map((value) => asRecord(`${value}:${value.toUpperCase()}`)).sort(),
  );
}
