/**
 * The order in which a `java.util.HashMap` lists keys that were put in this order. The sticky assignors break ties
 * by it. `peakSize` is the most that the map ever held: its table never shrinks.
 */
export function inHashOrder<T>(items: readonly T[], hashOf: (item: T) => number, peakSize = items.length): T[] {
  let buckets = 16;
  while (peakSize > 0.75 * buckets) buckets *= 2;
  return items
    .map((item) => {
      const hash = hashOf(item);
      return { item, bucket: (hash ^ (hash >>> 16)) & (buckets - 1) };
    })
    .sort((a, b) => a.bucket - b.bucket)
    .map(({ item }) => item);
}
