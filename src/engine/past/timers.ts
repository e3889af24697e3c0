import type { RunningTimer } from '../../model/activity';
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

  writeAll(pen: Pen, timers: readonly RunningTimer[]): void {
    this.sources.write(pen, stateMap(groupBy(timers, sourceOf)));
  }

  write(pen: Pen, source: string, timers: readonly RunningTimer[]): void {
    if (timers.length === 0) this.sources.known(source)?.remove(pen);
    else this.sources.field(source).write(pen, timers);
  }

  at(timeMs: number): RunningTimer[] {
    return Object.values(this.sources.at(timeMs) as Record<string, RunningTimer[]>).flat();
  }

  dropBefore(timeMs: number): void {
    this.sources.dropBefore(timeMs);
  }
}
