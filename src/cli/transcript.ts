import { styleText } from 'node:util';
import { formatClock } from '../model/duration';
import type { LabEvent } from '../model/events';
import { brokerName, isInternalTopic } from '../model/names';
import { counted, describeEvent, describeIsrMoves, listed } from '../model/wording';
import { printable } from './output';

type PartitionEvent = Extract<LabEvent, { type: 'leaderChanged' | 'isrChanged' | 'logTruncated' }>;

/** Like events on the partitions of one topic, close together in time. */
interface Burst {
  topic: string;
  untilMs: number;
  events: PartitionEvent[];
}

interface Entry {
  timeMs: number;
  mark: keyof typeof MARKS;
  text: string;
  burst?: Burst;
  event?: PartitionEvent;
}

const MARKS = {
  action: { sign: '>', style: 'bold' },
  met: { sign: '✓', style: 'green' },
  unmet: { sign: '✗', style: 'red' },
  event: { sign: '  ', style: undefined },
} as const;

const BURST_MS = 1000;

const isFolded = ({ topic, events }: Burst): boolean => events.length > (isInternalTopic(topic) ? 1 : 6);

/** Events with the same key can share a line. */
function burstKey(event: PartitionEvent): string {
  const moved = (from: readonly number[], to: readonly number[]): number[] => from.filter((id) => !to.includes(id));
  const kind =
    event.type === 'leaderChanged'
      ? [event.leader < 0, event.election === 'unclean']
      : event.type === 'isrChanged'
        ? [moved(event.previous, event.isr), moved(event.isr, event.previous)]
        : [event.broker, event.by];
  return JSON.stringify([event.type, event.topic, kind]);
}

function describeBurst(first: PartitionEvent, { topic, events }: Burst): string {
  const count = new Set(events.map(({ partition }) => partition)).size;
  const partitions = `${counted(count, 'partition')} of ${topic}`;
  if (first.type === 'logTruncated') {
    return `${brokerName(first.broker)} ${first.by === 'leader' ? 'dropped' : 'lost'} the last offsets of ${partitions}`;
  }
  if (first.type === 'isrChanged') return `${describeIsrMoves(first)} the ISR of ${partitions}`;
  if (first.leader < 0) return `No leader for ${partitions}`;
  const leaders = [...new Set(events.flatMap((event) => (event.type === 'leaderChanged' ? event.leader : [])))];
  const names = listed(leaders.sort((a, b) => a - b).map(brokerName));
  return `${names} took the lead of ${partitions}${first.election === 'unclean' ? ', though not in sync' : ''}`;
}

/** Turns a run into lines as it goes. A line is held back only while later events may still fold into it. */
export class Transcript {
  private entries: Entry[] = [];
  private readonly bursts = new Map<string, Burst>();

  constructor(private readonly coloured: boolean) {}

  addEvent(event: LabEvent): void {
    const { timeMs, type } = event;
    // Each member syncs in every rebalance, and the line that the group is Stable says as much.
    if (type === 'memberSynced') return;
    if (type === 'action') return this.addStep(timeMs, 'action', describeEvent(event));
    const entry: Entry = { timeMs, mark: 'event', text: describeEvent(event) };
    this.entries.push(entry);
    if (type !== 'leaderChanged' && type !== 'isrChanged' && type !== 'logTruncated') return;

    const key = burstKey(event);
    let burst = this.bursts.get(key);
    if (!burst || burst.untilMs < timeMs)
      this.bursts.set(key, (burst = { topic: event.topic, untilMs: timeMs + BURST_MS, events: [] }));
    burst.events.push(event);
    Object.assign(entry, { burst, event });
  }

  /** What follows a step is never folded into what came before it. */
  addStep(timeMs: number, mark: 'action' | 'met' | 'unmet', text: string): void {
    this.bursts.clear();
    this.entries.push({ timeMs, mark, text });
  }

  /** The lines that are final once the clock has reached `nowMs`. */
  take(nowMs: number): string {
    const open = this.entries.findIndex(({ burst }) => burst && burst.untilMs >= nowMs);
    const final = open < 0 ? this.entries : this.entries.slice(0, open);
    this.entries = this.entries.slice(final.length);
    return final.map((entry) => this.line(entry)).join('');
  }

  private line({ timeMs, mark, text, burst, event }: Entry): string {
    const folded = burst && event && isFolded(burst);
    if (folded && burst.events[0] !== event) return '';
    const { sign, style } = MARKS[mark];
    const clock = formatClock(timeMs, 3);
    const words = `${sign} ${printable(folded ? describeBurst(event, burst) : text)}`;
    return this.coloured
      ? `${styleText('dim', clock)} ${style ? styleText(style, words) : words}\n`
      : `${clock} ${words}\n`;
  }
}
