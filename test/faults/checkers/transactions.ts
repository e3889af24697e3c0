import assert from 'node:assert/strict';
import { getOrCreate, groupBy } from '../../../src/engine/collections';
import type { Call } from '../../../src/engine/sim/call';
import type { Process } from '../../../src/engine/sim/process';
import {
  Batch,
  ErrorCode,
  type EndTxnRequest,
  type EndTxnResponse,
  type FetchRequest,
  type FetchResponse,
} from '../../../src/protocol';
import { acknowledgedBy, readsCommitted, type Acknowledgement, type Checker, type Terms } from './checker';
import { valuesIn } from './chronicle';

interface Transaction {
  writes: Acknowledgement[];
  ends: Call<EndTxnRequest, EndTxnResponse>[];
  /** Its process ended, perhaps with an EndTxn on its way that could no longer be answered. */
  cutShort?: boolean;
}

/** One producer's transactions, as its requests show them. */
function transactionsIn(calls: Call[]): Transaction[] {
  const transactions: Transaction[] = [];
  let current: Transaction | undefined;
  for (const call of calls.sort((a, b) => a.sentMs - b.sentMs)) {
    if (call.name === 'InitProducerId') current = undefined;
    else if (call.name === 'EndTxn') current?.ends.push(call as Transaction['ends'][number]);
    else {
      if (!current || current.ends.length > 0) transactions.push((current = { writes: [], ends: [] }));
      current.writes.push(...acknowledgedBy(call));
    }
  }
  if (current?.ends.length === 0) current.cutShort = !calls[0]!.connection.client.alive;
  return transactions;
}

/** All of a transaction's writes have one outcome: a commit if its producer was told so, an abort if it never asked for one. */
export function transactionsAreAtomic({ durable, chronicle }: Terms): Checker {
  const calls = new Map<Process, Call[]>();
  const names = new Set(['InitProducerId', 'AddOffsetsToTxn', 'EndTxn', 'Produce']);
  if (!durable) return {};
  return {
    onAnswer(call) {
      if (names.has(call.name) && (call.request as { transactionalId: string | null }).transactionalId !== null) {
        getOrCreate(calls, call.connection.client, () => []).push(call);
      }
    },
    atEnd({ topics, transactions }) {
      for (const [id, { state }] of Object.entries(transactions))
        assert.match(state, /Empty|Complete/, `${id} is left ${state}`);
      for (const { writes, ends, cutShort } of [...calls.values()].flatMap(transactionsIn)) {
        const kept = writes.filter(({ topic }) => topic in topics);
        const outcomes = new Set(
          kept.map(({ topic, index, offset }) => chronicle.at(topic, index)?.outcomes.get(offset)?.commit),
        );
        const which = `the transaction at offset ${kept[0]?.offset} of ${kept[0]?.topic}-${kept[0]?.index}`;
        const commits = ends.filter(({ request }) => request.committed);
        assert.ok(!outcomes.has(undefined), `${which} hangs`);
        assert.ok(outcomes.size <= 1, `${which} is committed in part`);
        assert.ok(commits.length > 0 || cutShort || !outcomes.has(true), `${which} is committed unasked`);
        const told = commits.some(({ response }) => response!.errorCode === ErrorCode.NONE);
        assert.ok(!told || !outcomes.has(false), `${which} is aborted after its commit`);
      }
    },
  };
}

/** A broker sends `read_committed` nothing of an open transaction, and the application gets nothing of an aborted one. */
export function readCommittedSeesOnlyCommits({ durable, chronicle, consumers }: Terms): Checker {
  const sent: { topicId: string; index: number; offset: number; highWatermark: number }[] = [];
  if (!durable) return {};
  return {
    onAnswer(call) {
      if (call.name !== 'Fetch') return;
      const { request, response } = call as Call<FetchRequest, FetchResponse>;
      for (const { topicId, partitions } of request.isolationLevel === 1 ? response!.responses : []) {
        for (const { partitionIndex: index, records, highWatermark: leaders } of partitions) {
          // A restarted leader starts from its checkpoint, which may lie below what had been committed.
          const highWatermark = Math.max(leaders, chronicle.byId(topicId, index)?.endOffset ?? 0);
          for (const batch of records ?? []) {
            if (Batch.isTransactional(batch) && !Batch.isControl(batch))
              sent.push({ topicId, index, offset: Batch.baseOffset(batch), highWatermark });
          }
        }
      }
    },
    atEnd(state) {
      for (const { topicId, index, offset, highWatermark } of sent) {
        const markerOffset = chronicle.byId(topicId, index)?.outcomes.get(offset)?.markerOffset ?? Infinity;
        assert.ok(markerOffset < highWatermark, `offset ${offset} was fetched while its transaction was open`);
      }
      const readers = consumers.filter(readsCommitted);
      const topics = [...new Set(readers.flatMap((reader) => reader.topics))];
      const committed = new Set(
        topics.flatMap((topic) => chronicle.ofTopic(topic).flatMap(({ visible }) => valuesIn(visible))),
      );
      for (const { name } of readers) {
        const wrong = state.consumers[name]?.received.find((value) => value !== null && !committed.has(value));
        assert.equal(wrong, undefined, `${name} received ${wrong}, which was never committed`);
      }
    },
  };
}

/** With transactions each input is in the output once; without, at least once. */
export function forwardingLosesNothing({ durable, chronicle, consumers }: Terms): Checker {
  const forwarder = consumers.find(({ forward }) => forward);
  if (!durable || !forwarder?.forward) return {};
  const { topics, forward, name } = forwarder;
  const copiesIn = (names: readonly string[]): Map<string, string[]> =>
    groupBy(
      names.flatMap((topic) => chronicle.ofTopic(topic)).flatMap(({ visible }) => valuesIn(visible)),
      (value) => value,
    );
  return {
    atEnd(state) {
      if (!state.consumers[name] || !state.topics[forward.topic]) return;
      const [input, output] = [copiesIn(topics), copiesIn([forward.topic])];
      for (const value of new Set([...input.keys(), ...output.keys()])) {
        const surplus = (output.get(value)?.length ?? 0) - (input.get(value)?.length ?? 0);
        assert.ok(surplus >= 0, `${value} was not forwarded`);
        assert.ok(
          surplus === 0 || (forward.transactionalId === undefined && input.has(value)),
          `${value} was forwarded too often`,
        );
      }
    },
  };
}
