import assert from 'node:assert/strict';
import { getOrCreate } from '../../../src/engine/collections';
import type { Log } from '../../../src/engine/log/log';
import type { Call } from '../../../src/engine/sim/call';
import { Batch, ErrorCode, sameBytes, type ProduceRequest, type ProduceResponse } from '../../../src/protocol';
import type { Checker, Terms } from './checker';

/** From the CRC on: all but what a leader stamps. */
const contentOf = (batch: Uint8Array): Uint8Array => batch.subarray(17);

/** Whatever any replica has held below its high watermark, every replica holds there. */
export function replicasAgree({ durable }: Terms): Checker {
  const committed = new Map<string, Map<number, Uint8Array>>();
  const checkedUpTo = new WeakMap<Log, number>();
  if (!durable) return {};
  return {
    onReplica({ log, name }, brokerId) {
      const from = checkedUpTo.get(log) ?? log.startOffset;
      if (from === log.highWatermark) return;
      assert.ok(log.endOffset >= from, `broker ${brokerId} dropped committed records of ${name}`);
      if (from > log.highWatermark) return;
      const history = getOrCreate(committed, `${name} ${log.topicId}`, () => new Map());
      for (const batch of log.batchesFrom(from).filter((each) => Batch.lastOffset(each) < log.highWatermark)) {
        const offset = Batch.baseOffset(batch);
        const first = getOrCreate(history, offset, () => batch);
        assert.ok(first === batch || sameBytes(first, batch), `replicas of ${name} differ at offset ${offset}`);
      }
      checkedUpTo.set(log, log.highWatermark);
    },
  };
}

/** What was acknowledged under acks=all is in the leader's log at the end, at the offset that the producer was told. */
export function acknowledgedRecordsStay({ cluster, durable }: Terms): Checker {
  const acknowledged: { topic: string; index: number; offset: number; batch: Uint8Array }[] = [];
  if (!durable) return {};
  return {
    onAnswer(call) {
      if (call.name !== 'Produce') return;
      const { request, response } = call as Call<ProduceRequest, ProduceResponse>;
      if (request.acks !== -1) return;
      request.topicData.forEach(({ name: topic, partitionData }, topicIndex) => {
        partitionData.forEach(({ index, records }, position) => {
          const { errorCode, baseOffset } = response!.responses[topicIndex]!.partitionResponses[position]!;
          if (errorCode === ErrorCode.NONE)
            acknowledged.push({ topic, index, offset: baseOffset, batch: records![0]!.slice() });
        });
      });
    },
    atEnd() {
      for (const { topic, index, offset, batch } of acknowledged) {
        const log = cluster.nodes.leadingLog(topic, index)!;
        const [stored] = log.read(offset, log.highWatermark, 0, true);
        assert.ok(
          stored && sameBytes(contentOf(stored), contentOf(batch)),
          `acknowledged offset ${offset} of ${topic}-${index} is lost`,
        );
      }
    },
  };
}

/** In each log, an idempotent producer's sequences have no gap and no repeat. */
export function sequencesAreWhole({ cluster: { nodes }, durable }: Terms): Checker {
  if (!durable) return {};
  return {
    atEnd() {
      for (const [name, log] of [...nodes.disks.values()].flatMap(({ logs }) => [...logs])) {
        const expected = new Map<string, number>();
        for (const batch of log.batchesFrom(0).filter((each) => Batch.baseSequence(each) >= 0)) {
          const producer = `producer ${Batch.producerId(batch)} in epoch ${Batch.producerEpoch(batch)}`;
          const sequence = Batch.baseSequence(batch);
          assert.equal(sequence, expected.get(producer) ?? sequence, `sequence of ${producer} broken in ${name}`);
          expected.set(producer, Batch.lastSequence(batch) + 1);
        }
      }
    },
  };
}
