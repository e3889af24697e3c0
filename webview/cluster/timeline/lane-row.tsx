import type { VNode } from 'preact';
import type { Selection } from '../../../src/model/selection';
import { Icon } from '../../common/controls';
import { sameSelection, toggleSelection } from '../host';
import { LAYERS } from './lane';
import { TIMER_NAMES, timerProgress } from './looks';
import { Plot, px, type Scale } from './plot';
import type { Row } from './rows';

interface LaneRowProps extends Scale {
  row: Row;
  selection: Selection | null;
  onFold: (key: string) => void;
}

export function isRowSelected({ lane }: Row, selection: Selection | null): boolean {
  const subject = lane?.subject ?? null;
  if (selection?.kind === 'topic') return subject?.kind === 'partition' && subject.topic === selection.topic;
  return sameSelection(subject, selection);
}

export function LaneRow({ row, window, nowMs, selection, onFold }: LaneRowProps): VNode {
  const { lane, label, kind, expanded } = row;
  const subject = lane?.subject;
  const selected = isRowSelected(row, selection);
  const now = LAYERS.flatMap((layer) => lane?.open(layer)?.look.title ?? []);
  const timers = row.timers.map((timer) => `${TIMER_NAMES[timer.kind]} ${timerProgress(timer, nowMs)}`);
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
      </div>
      {lane && (
        <div class="plot" role="img" aria-label={[label, ...now, ...timers].join('. ')}>
          <Plot row={row} lane={lane} window={window} nowMs={nowMs} />
        </div>
      )}
    </div>
  );
}
