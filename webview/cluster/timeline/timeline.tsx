import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { formatClock } from '../../../src/model/duration';
import type { LabEvent } from '../../../src/model/events';
import type { Question } from '../../../src/model/why';
import type { Inquiry } from '../../../src/model/why-messages';
import { Button } from '../../common/controls';
import { OBSERVED_KEY } from '../attach/observed-key';
import { send, useKept } from '../host';
import type { Picture } from '../picture';
import { useSize } from '../use-size';
import { Rules, TickLabels } from './axis';
import { EventLine, latestEvent, neighbour } from './event-line';
import { useGestures, type Gesture } from './gestures';
import { hitAt, type Hit } from './hover';
import { isRowSelected, LaneRow } from './lane-row';
import './marks.css';
import './accounts.css';
import { Key, Tooltip } from './overlays';
import { questionOf } from './questions';
import { rowsOf, scrollToShow, type Row } from './rows';
import { Axis } from './scrubber';
import { SVG_PLOT_PX, timelineSvg } from './svg';
import {
  fitAll,
  FOLLOW,
  framing,
  isProminent,
  moved,
  reaching,
  revealing,
  ticksOf,
  windowOf,
  xOf,
  type TimeWindow,
  type Zoom,
} from './time-window';
import './timeline.css';
import { WhyPane } from './why-pane';

/** Lanes this far out of view are still drawn, so that scrolling and tabbing find them there. */
const OVERSCAN_PX = 600;
const AXIS_PX = 26;
const PAN_PX = 60;

interface Point {
  clientX: number;
  clientY: number;
}

interface TimelineProps {
  /** Without `asked`, the page takes no questions and exports nothing. */
  picture: Pick<Picture, 'clusterId' | 'clock' | 'lanes' | 'timers' | 'selection' | 'sampling'> & Partial<Inquiry>;
  label?: string;
  /** The moment of the past that is shown. The picture's timers are then those of that moment. */
  cursorMs?: number | null;
  onScrub?: (timeMs: number) => void;
  /** Timelines that are given the same zoom share their window. */
  zoom?: Zoom;
  onZoom?: (zoom: Zoom) => void;
}

export function Timeline({ picture, label = 'Timeline', cursorMs = null, onScrub, ...shared }: TimelineProps): VNode {
  const { clusterId, clock, lanes, timers, selection, asked, exporting } = picture;
  const { nowMs } = clock;
  const atMs = cursorMs ?? nowMs;
  const [ownZoom, setOwnZoom] = useKept<Zoom>(clusterId, 'zoom', FOLLOW);
  const { zoom = ownZoom, onZoom: setZoom = setOwnZoom } = shared;
  const [toggled, setToggled] = useKept<string[]>(clusterId, 'toggled', []);
  const [selectedId, setSelectedId] = useKept<number | null>(clusterId, 'event', null);
  const [scrollTop, setScrollTop] = useState(0);
  const [pointer, setPointer] = useState<Point | null>(null);
  const [keyShown, setKeyShown] = useState(false);
  const scroller = useRef<HTMLDivElement>(null);
  const axis = useRef<HTMLDivElement>(null);
  const width = useSize(axis).width || 1;
  const { height } = useSize(scroller);

  const present = { nowMs: atMs, timers, lastActionMs: lanes.lastActionMs };
  // The window holds still under a cursor that is being dragged, as long as the cursor is in it.
  const held = useRef<TimeWindow>(undefined);
  const chosen = clock.showsWhole && zoom.spanMs === null ? fitAll(nowMs, width) : zoom;
  const live = windowOf(chosen, { ...present, nowMs, timers: cursorMs === null ? timers : [] }, width);
  const kept = cursorMs !== null && zoom.startMs === null && held.current ? { ...held.current, width } : live;
  const window = cursorMs === null || zoom.startMs !== null ? live : reaching(kept, cursorMs);
  held.current = window;
  const rows = rowsOf(lanes, present, window, toggled);
  const ticks = ticksOf(window);
  const selectedEvent = selectedId === null ? undefined : lanes.event(selectedId);
  const shownEvent = selectedEvent ?? latestEvent(lanes, atMs);
  const following = zoom.startMs === null && cursorMs === null;

  const move = (gesture: Gesture): void => setZoom(moved(window, nowMs, gesture));
  useGestures(scroller, axis, move);

  /** About the selected event if it is in view, or else about the present while that is followed. */
  function magnify(factor: number): void {
    const x = selectedEvent ? xOf(window, selectedEvent.timeMs) : -1;
    if (x >= 0 && x <= width) return move({ factor, x });
    const next = moved(window, nowMs, { factor, x: width / 2 });
    setZoom(following ? { ...next, startMs: null } : next);
  }

  function follow(): void {
    setZoom(FOLLOW);
    setSelectedId(null);
  }

  function select(event: LabEvent | undefined): void {
    if (event) setZoom(revealing(zoom, window, event.timeMs));
    setSelectedId(event?.id ?? null);
  }

  function step(direction: -1 | 1): void {
    const event = shownEvent && neighbour(lanes, shownEvent, direction);
    if (event || direction === 1) select(event);
  }

  const ask = asked === undefined ? undefined : (question: Question | null): void => send({ type: 'why', question });
  const askWhy = (): void => shownEvent && ask?.({ event: shownEvent.id });

  function exportSvg(): void {
    const wide = { ...window, width: SVG_PLOT_PX };
    const sheet = { title: clock.title, rows: rowsOf(lanes, present, wide, toggled), window: wide, nowMs, atMs };
    send({ type: 'svg', svg: timelineSvg(sheet) });
  }
  useEffect(() => (exporting && width > 1 ? exportSvg() : undefined), [exporting, width > 1]);

  function hitUnder({ clientX, clientY }: Point): (Hit & { question?: Question }) | null {
    const plot = axis.current?.getBoundingClientRect();
    if (!plot || clientX < plot.left || clientY < plot.bottom) return null;
    const y = clientY - plot.bottom + scrollTop;
    const row = rows.find(({ top, height }) => y >= top && y < top + height);
    const found = row && hitAt(row, window, nowMs, clientX - plot.left, y - row.top, atMs);
    return found ? { ...found, question: questionOf(row, found) } : null;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const keys: Record<string, (() => void) | undefined> = {
      ArrowLeft: () => move({ dx: PAN_PX }),
      ArrowRight: () => move({ dx: -PAN_PX }),
      '+': () => magnify(2),
      '=': () => magnify(2),
      '-': () => magnify(1 / 2),
      Home: () => setZoom(fitAll(nowMs, width)),
      End: follow,
      '[': () => step(-1),
      ']': () => step(1),
      '?': askWhy,
      Escape: () => (keyShown ? setKeyShown(false) : asked ? ask?.(null) : setSelectedId(null)),
    };
    const handle = keys[event.key];
    if (!handle || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    handle();
  }

  function reveal(row: Row | undefined): void {
    const element = scroller.current;
    if (row && element) element.scrollTop = scrollToShow(rows, row, element.scrollTop, element.clientHeight - AXIS_PX);
  }

  // A lane comes into view when it is selected, and when a timer on it starts to run out.
  const alarming = rows.filter((row) => row.timers.some((timer) => isProminent(timer, atMs)));
  const alarmed = useRef(new Set<string>());
  useEffect(() => reveal(rows.find((row) => isRowSelected(row, selection))), [JSON.stringify(selection)]);
  useEffect(() => {
    if (following) reveal(alarming.find(({ key }) => !alarmed.current.has(key)));
    alarmed.current = new Set(alarming.map(({ key }) => key));
  }, [alarming.map(({ key }) => key).join()]);

  const hit = pointer && hitUnder(pointer);
  const last = rows.at(-1);
  const fold = (key: string): void =>
    setToggled(toggled.includes(key) ? toggled.filter((other) => other !== key) : [...toggled, key]);
  const timeline = (
    <section class="timeline" aria-label={label} onKeyDown={onKeyDown}>
      <div
        ref={scroller}
        class={`lanes ${hit?.event ? 'pointing' : ''}`}
        role="group"
        aria-label={`Lanes from ${formatClock(window.startMs, 0)} to ${formatClock(window.startMs + window.spanMs, 0)}`}
        tabIndex={0}
        data-start-ms={Math.round(window.startMs)}
        data-span-ms={Math.round(window.spanMs)}
        onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
        onPointerMove={({ clientX, clientY, buttons }) => setPointer(buttons ? null : { clientX, clientY })}
        onPointerLeave={() => setPointer(null)}
        onClick={(event) => {
          if ((event.target as Element).closest('.lane-label, .axis-row')) return;
          const clicked = hitUnder(event);
          setSelectedId(clicked?.event?.id ?? null);
          if (clicked?.question) ask?.(clicked.question);
        }}
        onDblClick={(event) => {
          const span = hitUnder(event)?.span;
          if (span) setZoom(framing(span.startMs, Math.min(span.endMs, nowMs)));
        }}
      >
        <div class="axis-row">
          <div class="zoom-tools" role="group" aria-label="Zoom">
            <Button appearance="icon" icon="zoom-out" label="Zoom out" onClick={() => magnify(1 / 2)} />
            <Button appearance="icon" icon="zoom-in" label="Zoom in" onClick={() => magnify(2)} />
            <Button
              appearance="icon"
              icon="arrow-both"
              label="Fit the whole run"
              onClick={() => setZoom(fitAll(nowMs, width))}
            />
            <Button appearance="icon" icon="question" label="Key to the marks" onClick={() => setKeyShown(!keyShown)} />
          </div>
          <Axis element={axis} window={window} nowMs={nowMs} cursorMs={cursorMs} onScrub={onScrub}>
            <TickLabels ticks={ticks} width={width} />
          </Axis>
          {zoom.spanMs !== null && !shared.zoom && (
            <Button
              class="follow"
              appearance="secondary"
              icon="arrow-right"
              label="Follow the present"
              onClick={follow}
            >
              Present
            </Button>
          )}
        </div>
        <div class="sheet" role="list" style={{ height: `${last ? last.top + last.height + 4 : 0}px` }}>
          <Rules ticks={ticks} window={window} nowMs={nowMs} eventMs={selectedEvent?.timeMs} cursorMs={cursorMs} />
          {rows
            .filter(({ top }) => top > scrollTop - OVERSCAN_PX && top < scrollTop + height + OVERSCAN_PX)
            .map((row) => (
              <LaneRow
                key={row.key}
                row={row}
                window={window}
                nowMs={nowMs}
                atMs={atMs}
                selection={selection}
                onFold={fold}
                onAsk={ask}
              />
            ))}
        </div>
      </div>
      {keyShown && <Key names={picture.sampling && OBSERVED_KEY} />}
      {hit && <Tooltip lines={hit.lines} x={pointer.clientX} y={pointer.clientY} />}
      <EventLine
        event={shownEvent}
        selected={selectedEvent !== undefined}
        spoken={selectedEvent !== undefined || !(clock.playing || clock.skipping)}
        onStep={step}
        onWhy={ask && askWhy}
        onExport={ask && exportSvg}
      />
    </section>
  );
  if (!ask) return timeline;
  return (
    <div class="inquiry">
      {timeline}
      {asked && (
        <WhyPane
          {...asked}
          selectedId={selectedId}
          onSelect={(id) => select(lanes.event(id))}
          onClose={() => ask(null)}
        />
      )}
    </div>
  );
}
