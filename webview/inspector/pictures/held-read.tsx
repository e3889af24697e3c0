import type { VNode } from 'preact';
import { formatClock, formatDuration } from '../../../src/model/duration';
import type { HeldRead } from '../../../src/model/inspector-storage';
import { FileName, offsetsText } from '../log-parts';
import { Badge, Section } from '../parts';

const ENDINGS = {
  live: { tone: 'good', word: 'ended whole', why: 'Appends landed beyond its slice.' },
  renamed: { tone: 'good', word: 'ended whole', why: 'Its file had only been renamed, and was still open.' },
  removed: { tone: 'bad', word: 'failed', why: 'Its file was closed and removed before the read was over.' },
  brokerDown: { tone: 'bad', word: 'failed', why: 'Its broker went down.' },
} as const;

export function HeldReadSection({ read, nowMs }: { read: HeldRead; nowMs: number }): VNode {
  const { startMs, holdMs, segment, fromOffset, toOffset, files } = read;
  const ending = read.ending && ENDINGS[read.ending];
  const heldMs = Math.min(holdMs, nowMs - startMs);
  const aside = ending ? (
    <Badge tone={ending.tone}>{ending.word}</Badge>
  ) : (
    <>
      <span class="meter accent">
        <i style={{ width: `${(100 * heldMs) / holdMs}%` }} />
      </span>
      {formatDuration(Math.ceil((holdMs - heldMs) / 1000) * 1000)} to go
    </>
  );
  return (
    <Section title="A slow read" aside={aside}>
      <p>
        Its slice is <b>{offsetsText(fromOffset, toOffset - 1)}</b>, fixed when it began. {ending?.why}
      </p>
      <div class="card rows read-rows">
        <div class="heads">
          <span>The list that it saw, at {formatClock(startMs)}</span>
          <span>The list now</span>
        </div>
        {files.before > 0 && <div class="across">{files.before} older</div>}
        {files.items.map(({ baseOffset, listedThen, now }) => (
          <div key={baseOffset} class={baseOffset === segment ? 'chosen' : ''}>
            <span>
              {listedThen && <FileName baseOffset={baseOffset} />}
              {baseOffset === segment && <Badge tone="accent">slice</Badge>}
            </span>
            <span>
              {now === 'listed' && <FileName baseOffset={baseOffset} />}
              {!listedThen && <Badge tone="good">new</Badge>}
              {now === 'renamed' && <Badge tone="warn">renamed to .deleted</Badge>}
              {now === 'removed' && <Badge tone="bad">removed</Badge>}
            </span>
          </div>
        ))}
        {files.after > 0 && <div class="across">{files.after} newer</div>}
      </div>
    </Section>
  );
}
