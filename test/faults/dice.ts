import { Random } from '../../src/engine/sim/random';
import type { Duration } from '../../src/model/duration';

export class Dice extends Random {
  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  oneOf<T>(...items: T[]): T {
    return this.pick(items)!;
  }

  /** From milliseconds, which land in the middle of an exchange, to longer than a session. */
  duration(): Duration {
    return `${this.int(1, this.oneOf(10, 30, 300, 4000, 12_000, 30_000))}ms`;
  }

  /** That many of the numbers from 1 to `max`, in any order. */
  some(count: number, max: number): number[] {
    const left = upTo(max);
    return upTo(count).flatMap(() => left.splice(this.int(0, left.length - 1), 1));
  }
}

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);
