import assert from 'node:assert/strict';
import type { Log } from '../../../src/engine/log/log';
import type { Call } from '../../../src/engine/sim/call';
import { OFFSETS_TOPIC } from '../../../src/model/names';
import { Batch, sameBytes, type ProduceRequest } from '../../../src/protocol';
import { acknowledgedBy, type Acknowledgement, type Checker, type Terms } from './checker';
import { isCompacted, isPlain, recordsIn } from './chronicle';

/** From the CRC on: all but what a leader stamps. */
export const sameContent = (a: Uint8Array | undefined, b: Uint8Array): boolean =>
  a !== undefined && sameBytes(a.subarray(17), b.subarray(17));

const sameField = (a: Uint8Array | null, b: Uint8Array | null): boolean => (a && b ? sameBytes(a, b) : a === b);

/** Whether the log's batch is the original or, in a compacted log, some of its records at their offsets. */
export function stemsFrom(log: Log, batch: Uint8Array, original: Uint8Array | undefined): boolean {
  if (!original) return false;
  if (original === batch || sameBytes(original, batch)) return true;
  const header = [Batch.lastOffset, Batch.leaderEpoch, Batch.producerId, Batch.producerEpoch, Batch.baseSequence];
  if (!isCompacted(log) || header.some((field) => field(batch) !== field(original))) return false;
  const originals = recordsIn(original);
  return recordsIn(batch).every(({ offset, key, value, timestamp }) => {
    const first = originals[offset - Batch.baseOffset(original)];
    return first?.timestamp === timestamp && sameField(first.key, key) && sameField(first.value, value);
  });
}

/** Whatever any replica has held below its high watermark, every replica holds there. */
export function replicasAgree({ durable, chronicle }: Terms): Checker {
  const checkedUpTo = new WeakMap<Log, number>();
  if (!durable) return {};
  return {
    onReplica({ log, name }, brokerId) {
      const from = checkedUpTo.get(log) ?? log.startOffset;
      if (from === log.highWatermark) return;
      // A leader that copied a compacted log knows nothing of the epochs in its gaps. As in Kafka, a follower that ends
      // in one cuts back too far, and fetches the rest again.
      if (log.endOffset < from && isCompacted(log)) return void checkedUpTo.set(log, log.highWatermark);
      assert.ok(log.endOffset >= from, `broker ${brokerId} dropped committed records of ${name}`);
      if (from > log.highWatermark) return;
      const { batches } = chronicle.of(log)!;
      // A leader cannot tell where an epoch ended below its log start, so a follower may keep strays below its own.
      const held = log.batchesFrom(Math.max(from, log.startOffset));
      for (const batch of held.filter((each) => Batch.lastOffset(each) < log.highWatermark)) {
        const offset = Batch.baseOffset(batch);
        assert.ok(stemsFrom(log, batch, batches.get(offset)), `replicas of ${name} differ at offset ${offset}`);
      }
      checkedUpTo.set(log, log.highWatermark);
    },
  };
}

/**
 * What was acknowledged under acks=all is in the leader's log at the end, at the offset that the producer was told.
 * Where retention, compaction or deletion may have taken it since, it was committed there.
 */
export function acknowledgedRecordsStay({ cluster, durable, chronicle }: Terms): Checker {
  const acknowledged: Acknowledgement[] = [];
  if (!durable) return {};
  return {
    onAnswer(call) {
      if (call.name !== 'Produce' || (call as Call<ProduceRequest>).request.acks !== -1) return;
      for (const each of acknowledgedBy(call)) acknowledged.push({ ...each, batch: each.batch.slice() });
    },
    atEnd() {
      for (const { topic, index, offset, batch } of acknowledged) {
        const log = cluster.nodes.leadingLog(topic, index);
        const mayBeGone = !log || isCompacted(log) || (!isPlain(log) && offset < log.startOffset);
        const stored = mayBeGone
          ? chronicle.at(topic, index)?.batches.get(offset)
          : log.read(offset, log.highWatermark, 0, true)[0];
        assert.ok(sameContent(stored, batch), `acknowledged offset ${offset} of ${topic}-${index} is lost`);
      }
    },
  };
}

/** In each log, an idempotent producer's sequences have no gap and no repeat. */
export function sequencesAreWhole({ cluster: { nodes }, durable, chronicle }: Terms): Checker {
  if (!durable) return {};
  return {
    atEnd() {
      for (const [name, log] of [...nodes.disks.values()].flatMap(({ logs }) => [...logs])) {
        // A coordinator gives every batch of a transaction's offsets the sequence 0.
        if (name.startsWith(OFFSETS_TOPIC)) continue;
        const expected = new Map<string, number>();
        const batches = isCompacted(log) ? [...(chronicle.of(log)?.batches.values() ?? [])] : log.batchesFrom(0);
        for (const batch of batches.filter((each) => Batch.baseSequence(each) >= 0)) {
          const producer = `producer ${Batch.producerId(batch)} in epoch ${Batch.producerEpoch(batch)}`;
          const sequence = Batch.baseSequence(batch);
          assert.equal(sequence, expected.get(producer) ?? sequence, `sequence of ${producer} broken in ${name}`);
          expected.set(producer, Batch.lastSequence(batch) + 1);
        }
      }
    },
  };
}
