import type { Cluster } from '../../../engine/cluster';
import type { LedgerLine, LedgerView } from '../../../model/inspector-replication';
import type { ClusterState, LedgerEntry } from '../../../model/state';
import { describeLedgerEntry } from '../../../model/wording';
import { eventWithId, momentOf, originOf } from './moments';

const SHOWN = { troubles: 40, acknowledged: 12 };

export function ledgerView(cluster: Cluster, _subject: unknown, _focus: unknown, { ledger }: ClusterState): LedgerView {
  const { acked, lost, duplicated, groups, entries } = ledger;
  const overGroups = (kind: 'reprocessed' | 'skipped'): number | null =>
    Object.values(groups).reduce<number | null>((sum, group) => {
      const count = group[kind];
      return sum === null || count === null ? null : sum + count;
    }, 0);
  const troubles = entries.filter(({ kind }) => kind !== 'acked');
  const acknowledged = entries.filter(({ kind }) => kind === 'acked');
  const latest = (list: LedgerEntry[], limit: number): LedgerLine[] =>
    list
      .slice(-limit)
      .reverse()
      .map((entry) => lineOf(cluster, entry));
  return {
    totals: { acked, lost, duplicated, reprocessed: overGroups('reprocessed'), skipped: overGroups('skipped') },
    troubles: latest(troubles, SHOWN.troubles),
    acknowledged: latest(acknowledged, SHOWN.acknowledged),
    moreTroubles: Math.max(0, troubles.length - SHOWN.troubles),
    moreAcknowledged: Math.max(0, acknowledged.length - SHOWN.acknowledged),
  };
}

function lineOf(cluster: Cluster, entry: LedgerEntry): LedgerLine {
  const { id, timeMs, kind, topic, partition } = entry;
  const cause = eventWithId(cluster, entry.cause);
  const origin = cause && originOf(cluster, cause);
  return {
    id,
    timeMs,
    kind,
    topic,
    partition,
    text: describeLedgerEntry(entry),
    event: entry.event,
    cause: cause ? momentOf(cause) : null,
    origin: origin && origin !== cause ? momentOf(origin) : null,
  };
}
