import type { RecordView } from '../../model/activity';
import { Batch, fromUtf8, readRecords, sameBytes, toUtf8 } from '../../protocol';
import type { Nodes } from '../nodes';

export function shown(bytes: Uint8Array | null): string | null {
  if (!bytes) return null;
  const text = fromUtf8(bytes);
  // Numbers in binary often happen to be valid UTF-8, but hardly without control characters.
  const isText = sameBytes(toUtf8(text), bytes) && !/[^\P{Cc}\t\n\r]/u.test(text);
  return isText ? text : `0x${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** The newest records in the leader's log, oldest first, including those above the high watermark. */
export function recordsOf(nodes: Nodes, topic: string, partition: number, { limit }: { limit: number }): RecordView[] {
  const log = nodes.leadingLog(topic, partition);
  if (!log) return [];
  const from = Math.max(log.startOffset, log.endOffset - limit);
  return log.batchesFrom(from).flatMap((batch) =>
    readRecords(batch, nodes.sim.decompress)
      .filter(({ offset }) => offset >= from)
      .map(({ offset, timestamp, key, value, headers }) => ({
        offset,
        timestamp,
        leaderEpoch: Batch.leaderEpoch(batch),
        key: shown(key),
        value: shown(value),
        headers: headers.map((header): [string, string | null] => [header.key, shown(header.value)]),
        compression: Batch.compression(batch) ?? 'none',
        producerId: Batch.producerId(batch),
      })),
  );
}
