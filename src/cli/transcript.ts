import { styleText } from 'node:util';
import { formatClock } from '../model/duration';
import type { LabEvent } from '../model/events';
import { describeEvent } from '../model/wording';
import { type Burst, burstKey, comesInBursts, describeBurst, isFolded } from './bursts';
import { printable } from './output';

/** A burst takes further events until `untilMs`. */
interface Gathering {
  untilMs: number;
  burst: Burst;
}

interface Entry {
  timeMs: number;
  mark: keyof typeof MARKS;
  text: string;
  gathering?: Gathering;
  event?: LabEvent;
}

const MARKS = {
  action: { sign: '>', style: 'bold' },
  met: { sign: '✓', style: 'green' },
  unmet: { sign: '✗', style: 'red' },
  event: { sign: '  ', style: undefined },
} as const;

const BURST_MS = 1000;

/** Turns a run into lines as it goes. A line is held back only while later events may still fold into it. */
export class Transcript {
  private entries: Entry[] = [];
  private readonly gatherings = new Map<string, Gathering>();

  constructor(private readonly coloured: boolean) {}

  addEvent(event: LabEvent): void {
    const { timeMs, type } = event;
    // Each member syncs in every rebalance, and the line that the group is Stable says as much.
    if (type === 'memberSynced') return;
    if (type === 'action') return this.addStep(timeMs, 'action', describeEvent(event));
    const entry: Entry = { timeMs, mark: 'event', text: describeEvent(event), event };
    this.entries.push(entry);
    if (!comesInBursts(event)) return;

    const key = burstKey(event);
    entry.gathering = this.gatherings.get(key);
    if (entry.gathering && timeMs <= entry.gathering.untilMs) entry.gathering.burst.push(event);
    else this.gatherings.set(key, (entry.gathering = { untilMs: timeMs + BURST_MS, burst: [event] }));
  }

  /** What follows a step is never folded into what came before it. */
  addStep(timeMs: number, mark: 'action' | 'met' | 'unmet', text: string): void {
    this.gatherings.clear();
    this.entries.push({ timeMs, mark, text });
  }

  /** The lines that are final once the clock has reached `nowMs`. */
  take(nowMs: number): string {
    for (const [key, { untilMs }] of this.gatherings) if (untilMs < nowMs) this.gatherings.delete(key);
    const open = this.entries.findIndex(({ gathering }) => gathering && gathering.untilMs >= nowMs);
    const final = open < 0 ? this.entries : this.entries.slice(0, open);
    this.entries = this.entries.slice(final.length);
    return final.map((entry) => this.line(entry)).join('');
  }

  private line({ timeMs, mark, text, gathering, event }: Entry): string {
    const burst = gathering && isFolded(gathering.burst) ? gathering.burst : undefined;
    if (burst && burst[0] !== event) return '';
    const { sign, style } = MARKS[mark];
    const clock = formatClock(timeMs, 3);
    const words = `${sign} ${printable(burst ? describeBurst(burst) : text)}`;
    if (!this.coloured) return `${clock} ${words}\n`;
    return `${styleText('dim', clock)} ${style ? styleText(style, words) : words}\n`;
  }
}
