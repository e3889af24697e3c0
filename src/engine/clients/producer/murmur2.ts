const MIX = 0x5bd1e995;
const KAFKA_SEED = 0x9747b28c;

/** The 32-bit MurmurHash2, with the seed that Kafka's Java producer uses for keys. */
export function murmur2(bytes: Uint8Array): number {
  const littleEndianAt = (at: number): number =>
    (bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8) | ((bytes[at + 2] ?? 0) << 16) | ((bytes[at + 3] ?? 0) << 24);
  let hash = KAFKA_SEED ^ bytes.length;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) {
    const word = Math.imul(littleEndianAt(at), MIX);
    hash = Math.imul(hash, MIX) ^ Math.imul(word ^ (word >>> 24), MIX);
  }
  if (at < bytes.length) hash = Math.imul(hash ^ littleEndianAt(at), MIX);
  hash = Math.imul(hash ^ (hash >>> 13), MIX);
  return hash ^ (hash >>> 15);
}
