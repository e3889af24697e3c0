import type { VNode } from 'preact';
import { formatClock, formatDuration } from '../../../src/model/duration';
import type { SegmentLine, SegmentsView } from '../../../src/model/inspector-storage';
import { formatBytes } from '../../../src/model/storage';
import { counted } from '../../../src/model/wording-parts';
import { setFocus } from '../host';
import { FileName, grouped, Pager, Records } from '../log-parts';
import { Badge, Note, Section, type PictureProps } from '../parts';
import { Batches } from './batches';
import { HeldReadSection } from './held-read';
import './segments.css';

const ROLES = {
  active: { tone: 'accent', meaning: 'Appends go here' },
  clean: { tone: 'good', meaning: 'The cleaner has compacted it' },
  dirty: { tone: 'warn', meaning: 'The cleaner has not compacted it yet' },
} as const;

const choose = (segment: SegmentLine | undefined) => (): void =>
  setFocus({ segment: segment?.baseOffset ?? null, batch: null, page: null });

export function Segments({ view, nowMs }: PictureProps<'segments'>): VNode {
  return (
    <>
      {view.read && <HeldReadSection read={view.read} nowMs={nowMs} />}
      {view.keys && <Keys keys={view.keys} />}
      <SegmentList view={view} nowMs={nowMs} />
      <Batches view={view} />
    </>
  );
}

function SegmentList({ view, nowMs }: { view: SegmentsView; nowMs: number }): VNode {
  const { segments, offsets, lastChange } = view;
  const { items, before, after } = segments;
  // Against a limit of 1 GiB, a small log's bars would have no width.
  const largest = Math.max(1, ...items.map(({ sizeBytes }) => sizeBytes));
  const fullBytes = view.segmentBytes <= 20 * largest ? Math.max(largest, view.segmentBytes) : largest;
  const aside = (
    <>
      {counted(before + items.length + after, 'segment')}, {formatBytes(view.sizeBytes)}
      <Pager noun="segments" onEarlier={before > 0 && choose(items[0])} onLater={after > 0 && choose(items.at(-1))} />
    </>
  );
  return (
    <Section title="Segment list" aside={aside}>
      <div class="rows segment-rows">
        {before > 0 && <div class="across">{counted(before, 'older segment')}</div>}
        {items.map((segment) => (
          <button
            key={segment.baseOffset}
            aria-pressed={segment.baseOffset === view.chosen}
            title={`${counted(segment.recordCount, 'record')}, ${grouped(segment.sizeBytes)} bytes`}
            onClick={choose(segment)}
          >
            <FileName baseOffset={segment.baseOffset} />
            <FileBar segment={segment} fullBytes={fullBytes} />
            <span class="number">{formatBytes(segment.sizeBytes)}</span>
            <span title={segment.role === 'closed' ? undefined : ROLES[segment.role].meaning}>
              {segment.role !== 'closed' && <Badge tone={ROLES[segment.role].tone}>{segment.role}</Badge>}
            </span>
          </button>
        ))}
        {after > 0 && <div class="across">{counted(after, 'newer segment')}</div>}
      </div>
      <div class="facts">
        <span>
          <i class="pin log-start" /> Log start <b>{offsets.start}</b>
        </span>
        <span>
          <i class="pin high-watermark" /> High watermark <b>{offsets.highWatermark}</b>
        </span>
        <span>
          Log end <b>{offsets.end}</b>
        </span>
      </div>
      <div class="facts">
        {view.settings.map(({ name, value }) => (
          <span key={name}>
            {name} <b>{value}</b>
          </span>
        ))}
      </div>
      {lastChange && (
        <Note icon="history">
          {formatClock(lastChange.timeMs)} · {lastChange.text}
        </Note>
      )}
      <DeletedFiles deleted={view.deleted} nowMs={nowMs} />
    </Section>
  );
}

function FileBar({ segment, fullBytes }: { segment: SegmentLine; fullBytes: number }): VNode {
  const { sizeBytes, batchPositions, logStartAt, highWatermarkAt, role } = segment;
  const share = (bytes: number): string => `${(100 * bytes) / fullBytes}%`;
  return (
    <span class={`file-bar ${role === 'closed' ? 'plain' : ROLES[role].tone}`} aria-hidden="true">
      <i class="bytes" style={{ width: share(sizeBytes) }} />
      {batchPositions.slice(1).map((position) => (
        <i key={position} class="seam" style={{ left: share(position) }} />
      ))}
      {logStartAt !== null && <i class="pin log-start" style={{ left: share(logStartAt) }} />}
      {highWatermarkAt !== null && <i class="pin high-watermark" style={{ left: share(highWatermarkAt) }} />}
    </span>
  );
}

function DeletedFiles({ deleted, nowMs }: { deleted: SegmentsView['deleted']; nowMs: number }): VNode | null {
  if (deleted.items.length === 0) return null;
  return (
    <div class="rows deleted-rows" role="group" aria-label="Deleted files">
      <div class="across">Out of the list, and still on the disk for reads under way:</div>
      {deleted.items.map(({ baseOffset, sizeBytes, removedAtMs }, index) => (
        <div key={index}>
          <FileName baseOffset={baseOffset} suffix=".log.deleted" />
          <span class="number">{formatBytes(sizeBytes)}</span>
          <span class="clipped">removed in {formatDuration(Math.ceil((removedAtMs - nowMs) / 1000) * 1000)}</span>
        </div>
      ))}
      {deleted.after > 0 && <div class="across">and {deleted.after} more</div>}
    </div>
  );
}

function Keys({ keys }: { keys: NonNullable<SegmentsView['keys']> }): VNode {
  return (
    <Section title="Newest records" aside="Struck out: its key comes again later">
      <div class="key-rows">
        {keys.map(({ baseOffset, cells }, index) => (
          <div key={baseOffset}>
            <span class="muted">{index === keys.length - 1 ? 'Active' : `Segment ${baseOffset}`}</span>
            {cells.length > 0 ? <Records cells={cells} /> : <i class="muted">empty</i>}
          </div>
        ))}
      </div>
    </Section>
  );
}
