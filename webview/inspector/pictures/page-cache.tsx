import type { ComponentChildren, VNode } from 'preact';
import { formatClock, formatDuration } from '../../../src/model/duration';
import type { PageCacheView } from '../../../src/model/inspector-storage';
import { brokerName } from '../../../src/model/names';
import { formatBytes, PAGE_BYTES } from '../../../src/model/storage';
import { Button, Icon } from '../../common/controls';
import { act, setFocus } from '../host';
import { FileName, grouped, offsetsText, Pager } from '../log-parts';
import { Badge, Empty, Section, type PictureProps, type Tone } from '../parts';
import './page-cache.css';
import { RadixTree, STATUS_WORDS } from './radix-tree';

export function PageCache({ subject, view, nowMs }: PictureProps<'pageCache'>): VNode {
  return (
    <>
      <p class="model">
        <Badge tone="special">Model</Badge> Linux as it would treat this broker’s appends and fetches. It is not part of
        Kafka.
      </p>
      <WritePath view={view} nowMs={nowMs} onSync={() => act({ sync: brokerName(subject.broker) })} />
      <Pages view={view} />
      <Readers view={view} />
      {view.page && <RadixTree page={view.page} />}
    </>
  );
}

function Stop({ name, tone = 'plain', children }: { name: string; tone?: Tone; children: ComponentChildren }): VNode {
  return (
    <div class={`stop ${tone}`}>
      <b>{name}</b>
      <span>{children}</span>
    </div>
  );
}

function WritePath({ view, nowMs, onSync }: { view: PageCacheView; nowMs: number; onSync: () => void }): VNode {
  const { machine, lastAppendBytes, durableOffset, endOffset, dirtyBytes, writeBackAtMs } = view;
  const isOff = machine === 'poweredOff';
  const arrow = <Icon name="arrow-right" />;
  const sync = (
    <Button
      appearance="secondary"
      icon="save"
      title="Write all of this broker’s dirty pages to its disk"
      disabled={isOff}
      onClick={onSync}
    >
      Sync
    </Button>
  );
  return (
    <Section title="A write’s way to the disk" aside={sync}>
      <div class="write-path">
        <small class="user-space">User space</small>
        <small class="kernel">Kernel</small>
        <small class="hardware">Hardware</small>
        <Stop name="JVM heap" tone={machine === 'running' ? 'plain' : 'bad'}>
          {machine !== 'running'
            ? 'No process'
            : lastAppendBytes === null
              ? 'No append yet'
              : `Last append: ${formatBytes(lastAppendBytes)}`}
        </Stop>
        {arrow}
        <Stop name="Page cache" tone={isOff ? 'bad' : dirtyBytes > 0 ? 'warn' : 'plain'}>
          {isOff ? 'No power' : dirtyBytes > 0 ? `${formatBytes(dirtyBytes)} not yet written` : 'Nothing dirty'}
        </Stop>
        {arrow}
        <Stop name="Block layer">
          {writeBackAtMs === null ? (
            'Idle'
          ) : (
            <span title={`At ${formatClock(writeBackAtMs)}`}>
              Write-back in {formatDuration(Math.ceil((writeBackAtMs - nowMs) / 1000) * 1000)}
            </span>
          )}
        </Stop>
        {arrow}
        <Stop name="Disk" tone="good">
          {durableOffset === 0 ? 'No records yet' : `Offsets below ${durableOffset}`}
        </Stop>
        <small class="move first">write() copies, and returns</small>
        <small class="move second">The flusher, or a sync, sends the dirty pages on</small>
      </div>
      {!isOff && (
        <p>
          {durableOffset < endOffset ? (
            <>
              A power loss now would take <b>{offsetsText(durableOffset, endOffset - 1)}</b> from this replica.
            </>
          ) : (
            'All of this replica is on the disk: a power loss now would take nothing.'
          )}
        </p>
      )}
    </Section>
  );
}

function Pages({ view: { file, pages, page } }: { view: PageCacheView }): VNode {
  const { items, before, after } = pages;
  const toFile = (segment: number | null): (() => void) | false =>
    segment !== null && (() => setFocus({ segment, batch: null, page: null }));
  const toPage = (index: number) => (): void => setFocus({ segment: file.baseOffset, page: index });
  const aside = (
    <>
      {formatBytes(file.sizeBytes)}
      <Pager noun="segment" onEarlier={toFile(file.earlier)} onLater={toFile(file.later)} />
    </>
  );
  return (
    <Section title="4 KiB pages of" of={<FileName baseOffset={file.baseOffset} />} aside={aside}>
      {items.length === 0 ? (
        <Empty>This segment is empty.</Empty>
      ) : (
        <div class="pages" style={{ '--digits': String(before + items.length).length }}>
          {items.map((status, at) => (
            <button
              key={before + at}
              class={`cell ${status}`}
              aria-pressed={before + at === page?.index}
              aria-label={`Page ${before + at}, ${STATUS_WORDS[status]}`}
              title={`Bytes ${grouped((before + at) * PAGE_BYTES)} to ${grouped((before + at + 1) * PAGE_BYTES - 1)}`}
              onClick={toPage(before + at)}
            >
              {before + at}
            </button>
          ))}
        </div>
      )}
      <div class="facts">
        <span>
          <i class="cell absent" /> only on disk
        </span>
        <span>
          <i class="cell clean" /> clean
        </span>
        <span>
          <i class="cell dirty" /> dirty: not yet on disk
        </span>
        {before + after > 0 && (
          <span class="at-end">
            {grouped(before + items.length + after)} pages
            <Pager
              noun="pages"
              onEarlier={before > 0 && toPage(before - 1)}
              onLater={after > 0 && toPage(before + items.length)}
            />
          </span>
        )}
      </div>
    </Section>
  );
}

function Readers({ view: { readers, cache } }: { view: PageCacheView }): VNode {
  const used = `${formatBytes(cache.residentPages * PAGE_BYTES)} of ${formatBytes(cache.capacityPages * PAGE_BYTES)} in use`;
  return (
    <Section title="Pages read from this broker" aside={`${used}, ${grouped(cache.evictions)} evicted`}>
      {readers.items.length === 0 ? (
        <p class="muted">Nobody has fetched records from it yet.</p>
      ) : (
        <div class="rows reader-rows">
          <div class="heads">
            <span>Reader</span>
            <span class="number">Hits</span>
            <span />
            <span>Misses</span>
          </div>
          {readers.before > 0 && <div class="across">{readers.before} earlier</div>}
          {readers.items.map(({ node, hits, misses }) => (
            <div key={node} data-reader={node}>
              <span class="clipped">{node}</span>
              <span class="number">{grouped(hits)}</span>
              <span class="meter" aria-hidden="true">
                <i class="accent" style={{ flex: hits }} />
                <i class="bad" style={{ flex: misses }} />
              </span>
              <span>{grouped(misses)}</span>
            </div>
          ))}
        </div>
      )}
    </Section>
  );
}
