import { setTimeout as sleep } from 'node:timers/promises';

/** A story's time on real processes. It is the wall clock, but for the starts of brokers, which take the lab no time. */
export class RealClock {
  private readonly startWallMs = Date.now();
  private readonly pauses: { fromMs: number; toMs: number }[] = [];
  private endWallMs = Infinity;
  private dueMs = 0;

  /** Waits are added up, so that one late step does not delay the rest. */
  async wait(forMs: number): Promise<void> {
    this.dueMs += forMs;
    await sleep(Math.max(0, this.dueMs - this.elapsedMs(Date.now())));
  }

  /** Takes that stretch of wall time out of the story. */
  skip(fromMs: number, toMs: number): void {
    this.pauses.push({ fromMs, toMs });
  }

  end(): void {
    this.endWallMs = Date.now();
  }

  readonly toStoryTime = (wallMs: number): number | undefined =>
    wallMs > this.endWallMs ? undefined : this.elapsedMs(wallMs);

  private elapsedMs(wallMs: number): number {
    const skipped = this.pauses.map(({ fromMs, toMs }) => Math.max(0, Math.min(wallMs, toMs) - fromMs));
    return skipped.reduce((leftMs, skippedMs) => leftMs - skippedMs, wallMs - this.startWallMs);
  }
}
