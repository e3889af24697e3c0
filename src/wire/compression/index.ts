import { gunzipSync } from 'node:zlib';
import { MalformedError, type Decompress } from '../../protocol';
import { WIRE_LIMITS } from '../limits';
import { tooLarge, type Inflate } from './inflate';
import { inflateLz4 } from './lz4';
import { inflateSnappy } from './snappy';
import { inflateZstd } from './zstd';

const inflateGzip: Inflate = (data, maxBytes) => {
  try {
    return gunzipSync(data, { maxOutputLength: maxBytes });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : error;
  }
};

const CODECS = { gzip: inflateGzip, snappy: inflateSnappy, lz4: inflateLz4, zstd: inflateZstd };

/** Unpacks the records of a batch, in each format that Kafka's clients write. */
export const decompress: Decompress = (type, data) => {
  try {
    const input = Buffer.from(data.buffer, data.byteOffset, data.length);
    const { buffer, byteOffset, length } = CODECS[type](input, WIRE_LIMITS.inflatedBytes);
    return new Uint8Array(buffer, byteOffset, length);
  } catch (cause) {
    // Each library has its own errors for corrupt input, and a read past the end is a RangeError.
    throw new MalformedError(`the ${type} data cannot be unpacked: ${(cause as Error).message}`, { cause });
  }
};
