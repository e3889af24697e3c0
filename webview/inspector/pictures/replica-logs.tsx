// The replicas' logs on one grid, with a column for each offset.
import type { CSSProperties, VNode } from 'preact';
import type {
  LogRecord,
  OffsetColumn,
  Reader,
  ReplicaLog,
  ReplicasView,
} from '../../../src/model/inspector-replication';
import { brokerName } from '../../../src/model/names';
import { isUp } from '../../../src/model/state';
import { describeStatus } from '../../common/status';
import { Icon } from '../../common/controls';
import { keyEntries, type KeyEntry } from '../../common/key-entries';
import { Badge, type Tone } from '../parts';

type Columns = readonly OffsetColumn[];
type Fate = NonNullable<LogRecord['transaction']>;

const EPOCH_COLOURS = 4;
/** Longer offsets keep only their last digits. */
const OFFSET_DIGITS = 5;

const ROLES: Record<ReplicaLog['role'], [Tone, string]> = {
  leader: ['accent', 'leader'],
  staleLeader: ['bad', 'believes it leads'],
  inSync: ['good', 'in sync'],
  outOfSync: ['warn', 'out of sync'],
};

const NETWORK = {
  cut: 'link cut',
  cutFromZooKeeper: 'cut from ZooKeeper',
  cutFromController: 'cut from controller',
  slow: 'slow link',
};

const FATES: Record<Fate, { icon: string; words: string }> = {
  open: { icon: 'question', words: 'open transaction' },
  committed: { icon: 'check', words: 'committed transaction' },
  aborted: { icon: 'close', words: 'aborted transaction' },
  commitMarker: { icon: 'check', words: 'commit marker' },
  abortMarker: { icon: 'close', words: 'abort marker' },
};

/** The grid line at which the offset's column starts. */
function lineOf(columns: Columns, offset: number): number {
  const index = columns.findIndex((column) => offset < column.offset + column.count);
  return (index < 0 ? columns.length : index) + 1;
}

const at = (columns: Columns, offset: number): CSSProperties => ({ gridColumnStart: lineOf(columns, offset) });
const epochStyle = (epoch: number): string => `epoch-${epoch % EPOCH_COLOURS}`;

export function Logs({ view: { columns, replicas, readers, deleting } }: { view: ReplicasView }): VNode {
  const widths = columns.map(({ count }) => (count > 1 ? 'minmax(10px, 18px)' : 'minmax(0, 56px)'));
  return (
    <div class="replica-logs" style={{ gridTemplateColumns: `${widths.join(' ')} 1fr` }}>
      <div class="log-row log-ruler" aria-label="Offsets">
        {columns.map(({ offset, count }) => {
          const digits = String(offset);
          const label = digits.length > OFFSET_DIGITS ? `…${digits.slice(2 - OFFSET_DIGITS)}` : digits;
          return (
            <span key={offset} title={count > 1 ? `Offsets ${offset}–${offset + count - 1}` : `Offset ${offset}`}>
              {count > 1 ? '⋯' : label}
            </span>
          );
        })}
      </div>
      {replicas.map((replica) => (
        <Replica key={replica.broker} replica={replica} columns={columns} deleting={deleting} />
      ))}
      {readers.map((reader) => (
        <ReaderRow key={reader.kind + reader.name} reader={reader} columns={columns} />
      ))}
    </div>
  );
}

function Replica({ replica, columns, deleting }: { replica: ReplicaLog; columns: Columns; deleting: boolean }): VNode {
  const { broker, status, role, move, network, offsets, dropped } = replica;
  const [tone, words] = ROLES[role];
  return (
    <div class={`log-row replica-log ${isUp(status) ? '' : 'is-down'}`} role="group" aria-label={brokerName(broker)}>
      <header>
        <b>{brokerName(broker)}</b>
        {!deleting && <Badge tone={tone}>{words}</Badge>}
        {status !== 'running' && <Badge tone="bad">{describeStatus(status, false)}</Badge>}
        {move && <Badge tone="special">{move}</Badge>}
        {network && <Badge tone="warn">{NETWORK[network]}</Badge>}
        {offsets && (
          <span class="log-figures">
            {offsets.lastStable < offsets.highWatermark && `LSO ${offsets.lastStable} · `}
            HW {offsets.highWatermark} · end {offsets.end}
          </span>
        )}
      </header>
      {offsets ? <Strip replica={replica} offsets={offsets} columns={columns} /> : <p class="log-none">no log here</p>}
      {dropped.map((record) => (
        <Cell key={`dropped ${record.offset}`} record={record} columns={columns} standing="dropped" />
      ))}
    </div>
  );
}

function Strip(props: { replica: ReplicaLog; offsets: NonNullable<ReplicaLog['offsets']>; columns: Columns }): VNode {
  const { replica, offsets, columns } = props;
  const { start, lastStable, highWatermark, end } = offsets;
  const folds = columns.filter(({ offset, count }) => count > 1 && offset < end && offset + count > start);
  return (
    <>
      <i class="log-track" style={{ gridColumn: `1 / ${columns.length + 1}` }} />
      {folds.map(({ offset }) => (
        <i key={`fold ${offset}`} class="log-fold" style={at(columns, offset)} aria-hidden="true">
          ⋯
        </i>
      ))}
      {replica.records.map((record) => (
        <Cell
          key={record.offset}
          record={record}
          columns={columns}
          standing={record.offset < highWatermark ? 'held' : 'pending'}
        />
      ))}
      {replica.epochs.map(({ epoch, start: from, end: to }) => {
        const [first, last] = [lineOf(columns, from), lineOf(columns, Math.max(from, to - 1))];
        return (
          <span
            key={`epoch ${epoch}`}
            class={`log-epoch ${epochStyle(epoch)}`}
            style={{ gridColumn: `${first} / ${last + 1}` }}
            title={`Leader epoch ${epoch}, from offset ${from}`}
          >
            {last > first ? `epoch ${epoch}` : `e${epoch}`}
          </span>
        );
      })}
      {lastStable < highWatermark && <i class="log-line last-stable" style={at(columns, lastStable)} />}
      <i class="log-line high-watermark" style={at(columns, highWatermark)} />
    </>
  );
}

const STANDINGS = { held: '', pending: 'above this replica’s high watermark', dropped: 'dropped from this replica' };

function Cell(props: { record: LogRecord; columns: Columns; standing: keyof typeof STANDINGS }): VNode {
  const { record, columns, standing } = props;
  const { offset, value, leaderEpoch, producerId, transaction } = record;
  const isMarker = transaction?.endsWith('Marker') ?? false;
  const fate = transaction && FATES[transaction];
  const title = [
    `Offset ${offset}${isMarker ? '' : `: ${value ?? 'a tombstone'}`}`,
    `leader epoch ${leaderEpoch}`,
    fate && `${fate.words} of producer ${producerId}`,
    STANDINGS[standing],
  ]
    .filter(Boolean)
    .join(', ');
  return (
    <span
      class={`log-cell ${epochStyle(leaderEpoch)} is-${standing} ${transaction ? `is-${transaction}` : ''}`}
      style={at(columns, offset)}
      role="img"
      title={title}
    >
      {!isMarker && <span class="clipped">{value ?? '∅'}</span>}
      {fate && <Icon name={fate.icon} />}
    </span>
  );
}

function ReaderRow({ reader: { kind, name, offset }, columns }: { reader: Reader; columns: Columns }): VNode {
  const line = lineOf(columns, offset);
  // The label goes on the side that has the room.
  const leftwards = line > Math.max(5, columns.length / 2 + 1);
  return (
    <div class="log-row">
      <span
        class={`log-reader is-${kind} ${leftwards ? 'leftwards' : ''}`}
        style={{ gridColumn: leftwards ? `1 / ${line}` : `${line} / -1` }}
      >
        <span class="clipped">
          <b>{name}</b> {kind === 'position' ? `reads ${offset} next` : `committed ${offset}`}
        </span>
      </span>
    </div>
  );
}

/** Names the symbols that are in use. */
export function Key({ view: { replicas } }: { view: ReplicasView }): VNode {
  const records = replicas.flatMap((replica) => replica.records);
  const sample = (style: string, icon?: string): VNode => (
    <span class={`log-cell epoch-0 ${style}`}>{icon ? <Icon name={icon} /> : <span>x</span>}</span>
  );
  const some = (test: (offsets: NonNullable<ReplicaLog['offsets']>) => boolean): boolean =>
    replicas.some(({ offsets }) => offsets && test(offsets));
  const entries: KeyEntry[] = [
    [true, <i class="log-line high-watermark" />, 'high watermark (HW)'],
    [some((log) => log.lastStable < log.highWatermark), <i class="log-line last-stable" />, 'last stable offset (LSO)'],
    [some((log) => log.highWatermark < log.end), sample('is-pending'), 'above the HW'],
    [replicas.some(({ dropped }) => dropped.length > 0), sample('is-dropped'), 'dropped'],
    ...Object.entries(FATES).map(([fate, { icon, words }]): KeyEntry => [
      records.some(({ transaction }) => transaction === fate),
      sample(`is-${fate}`, icon),
      words.replace(' transaction', ''),
    ]),
  ];
  return (
    <p class="log-key" aria-hidden="true">
      {keyEntries(entries)}
    </p>
  );
}
