import type { ProduceExchange } from '../../model/activity';
import { RecordCursor, unlessMalformed, type Decompress } from '../../protocol';
import type { Attempt } from '../ledger/send';
import type { Nodes } from '../nodes';
import { shown } from './records';

const VALUE_BYTES_SHOWN = 64;

/** Unpacking a batch for each frame would be wasteful. */
const firstValues = new WeakMap<Uint8Array, string | null>();

function firstValueOf({ batch }: Attempt, decompress: Decompress): string | null {
  if (!batch) return null;
  let text = firstValues.get(batch);
  if (text === undefined) {
    const records = unlessMalformed(() => new RecordCursor(batch, decompress));
    const value = records?.next() ? records.record().value : null;
    text = shown(value?.subarray(0, 16 * VALUE_BYTES_SHOWN) ?? null)?.slice(0, VALUE_BYTES_SHOWN) ?? null;
    firstValues.set(batch, text);
  }
  return text;
}

/** The producer's latest attempts, oldest first. */
export function exchangesOf({ sim, ledger }: Nodes, producer: string): ProduceExchange[] {
  const host = sim.network.hosts.get(producer);
  return (host ? ledger.attemptsOf(host) : []).map((attempt) => {
    const { id, send, broker, acks, stamp, sentMs, handling, answer } = attempt;
    return {
      id,
      producer,
      broker,
      topic: send.book.topic,
      partition: send.book.partition,
      ...stamp,
      count: send.count,
      firstValue: firstValueOf(attempt, sim.decompress),
      acks,
      attempt: host?.kind === 'realClient' ? null : attempt.number,
      sentMs,
      handling,
      answer,
    };
  });
}
