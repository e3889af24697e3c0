// Batches that the lab's own producers never build.
import { buf as crc32 } from 'crc-32';
import { gzipSync } from 'fflate';
import { Batch, toUtf8 } from '../../../../src/protocol';
import { Writer } from '../../../../src/protocol/writer';
import { RECORD_TIME } from '../transcript';

/** Where the fields of the header lie. */
export const AT = { attributes: 21, lastOffsetDelta: 23, maxTimestamp: 35, recordCount: 57 };

/** A changed copy, with a length and a CRC that fit it. */
export function altered(batch: Uint8Array, change: (copy: Buffer) => unknown): Uint8Array {
  const copy = Buffer.from(batch);
  change(copy);
  Batch.seal(copy);
  return copy;
}

export const withAttributes = (batch: Uint8Array, attributes: number): Uint8Array =>
  altered(batch, (copy) => copy.writeInt16BE(attributes, AT.attributes));

const framed = (head: number[], data: Uint8Array, tail: number[] = []): Uint8Array =>
  Uint8Array.from([...head, ...data, ...tail]);

/** For up to 31 bytes. All but gzip store them as one literal block, so the result depends on no library's choices. */
const COMPRESSORS = {
  gzip: (data: Uint8Array) => gzipSync(data, { mtime: 0 }),
  snappy: (data: Uint8Array) => framed([data.length, (data.length - 1) << 2], data),
  lz4: (data: Uint8Array) =>
    framed([4, 0x22, 0x4d, 0x18, 0x60, 0x40, 0x82, data.length, 0, 0, 0x80], data, [0, 0, 0, 0]),
  zstd: (data: Uint8Array) => framed([0x28, 0xb5, 0x2f, 0xfd, 0x20, data.length, (data.length << 3) | 1, 0, 0], data),
};

export function compressed(batch: Uint8Array, type: keyof typeof COMPRESSORS): Uint8Array {
  const records = COMPRESSORS[type](batch.subarray(Batch.BATCH_HEADER_BYTES));
  const whole = Buffer.concat([batch.subarray(0, Batch.BATCH_HEADER_BYTES), records]);
  return withAttributes(whole, Batch.COMPRESSION_TYPES.indexOf(type));
}

/** One message in the format of Kafka 0.10. */
export function formatOneMessage(value: string): Uint8Array {
  const body = new Writer();
  body.int8(1); // magic
  body.int8(0); // attributes
  body.int64(RECORD_TIME);
  body.int32(-1); // no key
  body.int32(toUtf8(value).length);
  body.bytes(toUtf8(value));
  const bytes = body.toBytes();
  const head = Buffer.alloc(16);
  head.writeInt32BE(4 + bytes.length, 8);
  head.writeInt32BE(crc32(bytes), 12);
  return Buffer.concat([head, bytes]);
}
