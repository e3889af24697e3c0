import type { RunningTimer } from '../../model/activity';
import { getOrCreate } from '../../model/maps';
import { stateMap } from '../../model/state';
import { groupBy } from '../collections';
import { Track, type Pen } from './track';

/** Whose timers are read together. */
export const TIMERS_OF = {
  servers: 'servers',
  transactions: 'transactions',
  group: (id: string): string => `group ${id}`,
  client: (node: string): string => `client ${node}`,
};

function sourceOf({ kind, owner, group }: RunningTimer): string {
  if (kind === 'poll') return TIMERS_OF.client(owner);
  if (kind === 'transaction') return TIMERS_OF.transactions;
  return group === null ? TIMERS_OF.servers : TIMERS_OF.group(group);
}

/** The history of the running timers. */
export class TimerTracks {
  private readonly sources = new Track();
  /** By when they are due, the groups in their initial delay. That alone is extended without an event. */
  private readonly delays = new Map<number, Set<string>>();

  writeAll(pen: Pen, timers: readonly RunningTimer[]): void {
    this.sources.write(pen, stateMap(groupBy(timers, sourceOf)));
    this.delays.clear();
    this.noteDelays(timers);
  }

  write(pen: Pen, source: string, timers: readonly RunningTimer[]): void {
    if (timers.length === 0) this.sources.known(source)?.remove(pen);
    else this.sources.field(source).write(pen, timers);
    this.noteDelays(timers);
  }

  /** The groups whose initial delay ends at that time, or is extended. */
  takeDelaysDue(timeMs: number): Iterable<string> {
    const groups = this.delays.get(timeMs);
    this.delays.delete(timeMs);
    return groups ?? [];
  }

  at(timeMs: number): RunningTimer[] {
    return Object.values(this.sources.at(timeMs) as Record<string, RunningTimer[]>).flat();
  }

  dropBefore(timeMs: number): void {
    this.sources.dropBefore(timeMs);
  }

  private noteDelays(timers: readonly RunningTimer[]): void {
    for (const { kind, group, dueMs } of timers) {
      if (kind === 'initialDelay' && group !== null) getOrCreate(this.delays, dueMs, () => new Set()).add(group);
    }
  }
}
