/** Java's `String.hashCode`, over UTF-16 code units. */
export function javaHashCode(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return hash;
}

/** Kafka's `Utils.abs`: it negates, and maps the one integer without a negation to 0. */
export const kafkaAbs = (value: number): number => (value === -(2 ** 31) ? 0 : Math.abs(value));

/** The `__consumer_offsets` partition whose leader coordinates the group. */
export const offsetsPartitionFor = (groupId: string, partitions: number): number =>
  kafkaAbs(javaHashCode(groupId)) % partitions;
