// The text of the read-only documents.
import type { RecordView } from '../../model/activity';
import { brokerName } from '../../model/names';
import type { ObservedState } from '../../model/observed';
import type { ClusterState, PartitionState } from '../../model/state';
import { phrase } from '../trees/row';

const LONGEST_VALUE = 2000;

export function znodeText(state: ClusterState | ObservedState, path: string): string {
  const data = state.znodes?.[path];
  const stat = state.znodeStats?.[path];
  if (data === undefined || !stat) return '// This znode does not exist now.\n';
  const life = stat.ephemeralOwner === null ? 'persistent' : `ephemeral, in the session of ${stat.ephemeralOwner}`;
  const unread = data === null && 'problems' in state;
  const text = unread
    ? '// Not read: it may hold secrets.'
    : data === ''
      ? '// No data.'
      : JSON.stringify(data, null, 2);
  return `// ${phrase(`version ${stat.version}`, life)}\n${text}\n`;
}

/** Quotes keep a line break inside its record, and tell the word "null" from a tombstone. */
function quote(text: string | null): string {
  if (text === null || text.length <= LONGEST_VALUE) return JSON.stringify(text);
  return `${JSON.stringify(text.slice(0, LONGEST_VALUE))}… (${text.length} characters)`;
}

/** The newest record comes first, so that a live view needs no scrolling. */
export function recordsText(partition: PartitionState, records: readonly RecordView[]): string {
  const { leader, logStartOffset, highWatermark, logEndOffset } = partition;
  const heading = [
    `// ${leader < 0 ? 'No leader' : `Leader ${brokerName(leader)}`}`,
    `// ${phrase(`log ${logStartOffset}–${logEndOffset}`, `high watermark ${highWatermark}`)}`,
  ];
  if (records.length === 0) {
    const why = logEndOffset > logStartOffset ? 'The records cannot be read now.' : 'No records.';
    return [...heading, `// ${why}`, ''].join('\n');
  }

  const newestFirst = records.toSorted((a, b) => b.offset - a.offset);
  const width = Math.max('offset'.length, String(newestFirst[0]?.offset).length);
  const rows = newestFirst.map(({ offset, timestamp, leaderEpoch, key, value, headers, compression }) => {
    const time = new Date(timestamp);
    const notes = phrase(
      offset >= highWatermark && 'not committed',
      timestamp >= 0 && !Number.isNaN(time.getTime()) && time.toISOString(),
      `epoch ${leaderEpoch}`,
      compression !== 'none' && compression,
      headers.length > 0 && `headers ${headers.map(([name, text]) => `${quote(name)}=${quote(text)}`).join(', ')}`,
    );
    return `${String(offset).padStart(width)}  ${quote(key)} → ${quote(value)}  // ${notes}`;
  });
  const omitted = (newestFirst.at(-1)?.offset ?? 0) > logStartOffset ? ['// Older records are not shown.'] : [];
  return [...heading, '', `${'offset'.padStart(width)}  key → value`, ...rows, ...omitted, ''].join('\n');
}
