// fzstd trusts its input: it allocates whatever window a frame asks for, and copies as much as a block says.
import { Script, createContext, type Context } from 'node:vm';
import { Decompress } from 'fzstd';
import { section, tooLarge, type Inflate } from './inflate';

const MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
const MAX_BLOCK_BYTES = 128 * 1024;
const WINDOW_AT = 5;
const BLOCK_TYPE = { repeated: 1, compressed: 2 };
/** Far more than the largest honest batch takes. */
const TIME_LIMIT_MS = 3000;

/** The frame that `data` starts with, changed to ask for no larger a window than its blocks can fill. */
function firstFrame(data: Buffer, maxBytes: number): Buffer {
  if (data.readUInt32LE(0) !== MAGIC) throw new Error('it is not a zstd frame');
  const flags = data.readUInt8(4);
  const singleSegment = (flags & 0x20) !== 0;
  const sizeAt = WINDOW_AT + (singleSegment ? 0 : 1) + ((1 << (flags & 3)) >> 1);
  const sizeBytes = flags >> 6 === 0 ? Number(singleSegment) : 1 << (flags >> 6);
  const contentSize = section(data, sizeAt, sizeBytes).reduceRight((size, byte) => size * 256 + byte, 0);
  if (contentSize > maxBytes) throw tooLarge();

  let at = sizeAt + sizeBytes;
  let mostBytes = 0;
  for (let last = false; !last;) {
    const header = data.readUIntLE(at, 3);
    const [type, size] = [(header >> 1) & 3, header >> 3];
    if (size > MAX_BLOCK_BYTES) throw new Error('a block is larger than the format allows');
    mostBytes += type === BLOCK_TYPE.compressed ? MAX_BLOCK_BYTES : size;
    at += 3 + (type === BLOCK_TYPE.repeated ? 1 : size);
    last = (header & 1) === 1;
  }
  const frame = Buffer.from(section(data, 0, at + (flags & 4 ? 4 : 0)));
  if (!singleSegment) {
    const exponent = Math.ceil(Math.log2(Math.max(1024, Math.min(mostBytes, maxBytes)))) - 10;
    frame[WINDOW_AT] = Math.min(frame.readUInt8(WINDOW_AT), exponent << 3);
  }
  return frame;
}

function inflateFrames(data: Buffer, maxBytes: number): Uint8Array {
  const blocks: Uint8Array[] = [];
  let total = 0;
  const onBlock = (block: Uint8Array): void => {
    if ((total += block.length) > maxBytes) throw tooLarge();
    blocks.push(block);
  };
  for (let at = 0; at < data.length;) {
    if (data.readUInt32LE(at) >>> 4 === SKIPPABLE_MAGIC) {
      at += section(data, at, 8 + data.readUInt32LE(at + 4)).length;
      continue;
    }
    const frame = firstFrame(data.subarray(at), maxBytes);
    new Decompress(onBlock).push(new Uint8Array(frame.buffer, frame.byteOffset, frame.length), true);
    at += frame.length;
  }
  return Buffer.concat(blocks, total);
}

let watchdog: { script: Script; context: Context } | undefined;

/** A few corrupt bytes can keep fzstd busy for minutes, and only `vm` can interrupt code that does not yield. */
export const inflateZstd: Inflate = (data, maxBytes) => {
  const { script, context } = (watchdog ??= { script: new Script('work()'), context: createContext() });
  context.work = (): Uint8Array => inflateFrames(data, maxBytes);
  try {
    return script.runInContext(context, { timeout: TIME_LIMIT_MS }) as Uint8Array;
  } finally {
    context.work = undefined;
  }
};
