import type { VNode } from 'preact';
import type { Selection } from '../../../src/model/selection';
import type { Question } from '../../../src/model/why';
import { Icon } from '../../common/controls';
import { sameSelection, toggleSelection } from '../host';
import { CostPlot, LagPlot } from './account-plots';
import { waitLabels } from './accounts';
import { LAYERS } from './lane';
import { TIMER_NAMES, timerProgress } from './looks';
import { Plot, px, type Scale } from './plot';
import type { Row } from './rows';

interface LaneRowProps extends Scale {
  row: Row;
  selection: Selection | null;
  onFold: (key: string) => void;
  onAsk: ((question: Question) => void) | undefined;
}

export function isRowSelected({ lane }: Row, selection: Selection | null): boolean {
  const subject = lane?.subject ?? null;
  if (selection?.kind === 'topic') return subject?.kind === 'partition' && subject.topic === selection.topic;
  return sameSelection(subject, selection);
}

/** What a screen reader says of the row. */
function spoken({ kind, label, lane, accounts, timers }: Row, atMs: number): string {
  if (kind === 'lag') return `Lag ${accounts?.lagAt(atMs) ?? 0}`;
  const last = accounts?.lane.spans.get('main')?.at(-1)?.look;
  if (last)
    return [last.title, ...(accounts.wait ? waitLabels(accounts.wait, atMs).slice(0, 1) : (last.details ?? []))].join(
      '. ',
    );
  const now = LAYERS.flatMap((layer) => lane?.open(layer)?.look.title ?? []);
  return [label, ...now, ...timers.map((timer) => `${TIMER_NAMES[timer.kind]} ${timerProgress(timer, atMs)}`)].join(
    '. ',
  );
}

function plotOf(row: Row, scale: Scale): VNode | null {
  const { lane, accounts } = row;
  if (accounts) return lane ? <CostPlot accounts={accounts} {...scale} /> : <LagPlot accounts={accounts} {...scale} />;
  return lane && <Plot row={row} lane={lane} {...scale} />;
}

export function LaneRow({ row, selection, onFold, onAsk, ...scale }: LaneRowProps): VNode {
  const { lane, label, kind, expanded, group } = row;
  const subject = lane?.subject;
  const selected = isRowSelected(row, selection);
  const plot = plotOf(row, scale);
  return (
    <div
      class={`lane lane-${kind} ${selected ? 'selected' : ''}`}
      role="listitem"
      style={{ top: px(row.top), height: px(row.height) }}
      data-row={row.key}
      data-group={row.group}
      data-member={row.member}
      data-partition={kind === 'partition' ? label : undefined}
      data-leader={kind === 'leader' ? label : undefined}
      data-lane-of={kind === 'node' ? label : undefined}
    >
      <div class="lane-label" title={label}>
        {expanded !== undefined && (
          <button
            class="fold"
            aria-label={`Lanes of ${label}`}
            aria-expanded={expanded}
            onClick={() => onFold(row.key)}
          >
            <Icon name={expanded ? 'chevron-down' : 'chevron-right'} />
          </button>
        )}
        {row.colour && <i class={`swatch ${row.colour}`} />}
        {subject ? (
          <button class="clipped" aria-pressed={selected} onClick={() => toggleSelection(subject, selection)}>
            {label}
          </button>
        ) : (
          <span class="clipped">{label}</span>
        )}
        {kind === 'lag' && <b>{row.accounts?.lagAt(scale.atMs)?.toLocaleString('en')}</b>}
        {onAsk && kind === 'group' && group !== undefined && (
          <button class="ask" aria-label={`Why? ${label}`} onClick={() => onAsk({ group })}>
            Why?
          </button>
        )}
      </div>
      {plot && (
        <div class="plot" role="img" aria-label={spoken(row, scale.atMs)}>
          {plot}
        </div>
      )}
    </div>
  );
}
