// The parts of these libraries that are used here. They ship no declarations.

declare module 'lz4js' {
  /** Returns the index in `target` after the last byte written. It checks no bounds. */
  export function decompressBlock(
    source: Uint8Array,
    target: Uint8Array,
    sourceStart: number,
    sourceLength: number,
    targetStart: number,
  ): number;
}

declare module 'lz4js/xxh32' {
  export function hash(seed: number, source: Uint8Array, start: number, length: number): number;
}

declare module 'snappyjs' {
  export function uncompress(compressed: Buffer, maxLength: number): Buffer;
}
