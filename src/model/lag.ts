// A group's lag over time.

/** The lag, summed over the partitions with a committed offset, from that time until the next point. Null is unknown. */
export type LagPoint = readonly [timeMs: number, lag: number | null];

const MOST_POINTS = 2000;

/** Appends the point if it is news. At the limit, the older half keeps only the higher of each two neighbours. */
export function addLagPoint(points: LagPoint[], point: LagPoint): void {
  if (points.at(-1)?.[0] === point[0]) points.pop();
  if (points.at(-1)?.[1] === point[1] || points.push(point) <= MOST_POINTS) return;
  const older = points.slice(0, MOST_POINTS / 2);
  const merged = older.flatMap(([timeMs, lag], index): LagPoint[] =>
    index % 2 === 0 ? [[timeMs, lag === null ? null : Math.max(lag, older[index + 1]?.[1] ?? 0)]] : [],
  );
  points.splice(0, older.length, ...merged);
}
