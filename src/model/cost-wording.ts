import { figuresOf, type Cost, type GroupCost } from './cost';
import { formatDuration } from './duration';
import { partitionName } from './names';
import { counted } from './wording-parts';

const UNKNOWN = 'unknown for real clients';

/** The longer the time, the less its milliseconds say. */
export function roughly(ms: number): string {
  const grainMs = ms < 1000 ? 1 : ms < 60_000 ? 100 : 1000;
  return formatDuration(Math.round(ms / grainMs) * grainMs);
}

export interface CostRow {
  label: string;
  value: number | null;
  text: string;
}

/** The figures of a cost, in the order in which views list them. */
export function costRows(cost: Cost | GroupCost): CostRow[] {
  const row = (label: string, value: number | null, format: (value: number) => string = String): CostRow => ({
    label,
    value,
    text: value === null ? UNKNOWN : format(value),
  });
  return [
    ...('rebalances' in cost ? [row('Rebalances', cost.rebalances)] : []),
    row('Time rebalancing', cost.durationMs, roughly),
    row('Unread, worst partition', cost.unreadMs, roughly),
    row('Unread, all partitions', cost.totalUnreadMs, roughly),
    row('Partitions moved', cost.moved),
    row('Records processed again', cost.reprocessed),
  ];
}

/** The partitions that went unread, the worst first. */
export const unreadRows = ({ unread }: Cost): CostRow[] =>
  figuresOf(unread ?? {})
    .sort(([, , a], [, , b]) => b - a)
    .map(([topic, partition, value]) => ({ label: partitionName(topic, partition), value, text: roughly(value) }));

/** Such as `took 3 s; 2 partitions went unread for up to 48 s; 1 partition moved; 5 records were processed again`. */
export function describeCost(cost: Cost | GroupCost): string {
  const { durationMs, unreadMs, moved, reprocessed } = cost;
  const [worst, ...others] = unreadRows(cost);
  const took = `${'rebalances' in cost ? `${counted(cost.rebalances, 'rebalance')} ` : ''}took ${roughly(durationMs)}`;
  const movement = `${moved === 0 ? 'no partition' : counted(moved, 'partition')} moved`;
  if (unreadMs === null || reprocessed === null) return `${took}; ${movement}; unread time and repeats are ${UNKNOWN}`;
  const unread = !worst
    ? 'nothing went unread'
    : others.length === 0
      ? `${worst.label} went unread for ${worst.text}`
      : `${others.length + 1} partitions went unread for up to ${worst.text}`;
  const repeats = reprocessed === 0 ? 'no record' : counted(reprocessed, 'record');
  return `${took}; ${unread}; ${movement}; ${repeats} ${reprocessed > 1 ? 'were' : 'was'} processed again`;
}
