import { addLagPoint, type LagPoint } from '../../model/lag';
import { getOrCreate } from '../collections';
import type { Observer } from './book';

/** A large cluster is measured less often: a millisecond more for each committed offset. */
const INTERVAL_MS = 500;

/**
 * Each group's lag over time. It has no timer, and so costs nothing while idle: lag changes only in the wake of a
 * send, a commit or an event, and the first of those after an interval measures what the ones before have left.
 */
export class LagLog {
  readonly series = new Map<string, LagPoint[]>();
  /** When something last happened that may have changed a lag. */
  stirredMs = 0;
  private dueMs = 0;

  constructor(private readonly observer: Observer) {}

  stir(): void {
    const { nowMs } = this.observer.sim;
    if (nowMs >= this.dueMs && nowMs > this.stirredMs) this.measure(nowMs);
    this.stirredMs = nowMs;
  }

  private measure(nowMs: number): void {
    const { observer } = this;
    this.dueMs = nowMs + INTERVAL_MS;
    for (const [id, { group }] of observer.groupWatch.groups) {
      const lags = group.offsets.committed.all().map((commit) => lagBehind(observer, commit));
      this.dueMs += lags.length;
      if (lags.length === 0 && !this.series.has(id)) continue;
      const points = getOrCreate(this.series, id, () => []);
      addLagPoint(points, [this.stirredMs, lags.reduce((sum, lag) => sum + lag, 0)]);
    }
  }
}

interface Committed {
  topic: string;
  partition: number;
  value: { offset: number };
}

export const lagBehind = (observer: Observer, { topic, partition, value }: Committed): number =>
  Math.max(0, (observer.leadingLog(topic, partition)?.highWatermark ?? 0) - value.offset);
