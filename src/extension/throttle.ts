import type * as vscode from 'vscode';

/** Numbers that change faster than this cannot be read. */
const INTERVAL_MS = 250;

/** Does its work at once if it has rested, and else once the interval has passed. */
export class Throttle implements vscode.Disposable {
  private timer: NodeJS.Timeout | undefined;
  private wanted = false;

  constructor(private readonly work: () => void) {}

  request(): void {
    this.wanted = this.timer !== undefined;
    if (this.wanted) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.wanted) this.request();
    }, INTERVAL_MS);
    this.work();
  }

  dispose(): void {
    clearTimeout(this.timer);
  }
}
