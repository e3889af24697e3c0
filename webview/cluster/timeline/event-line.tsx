import type { VNode } from 'preact';
import { formatClock } from '../../../src/model/duration';
import type { LabEvent } from '../../../src/model/events';
import { describeEvent } from '../../../src/model/wording';
import { Button } from '../../common/controls';
import { isAboutInternalPartition } from './hover';
import type { Lanes } from './lanes';

/** The last event, or one of the same moment that says more than a change to an internal partition. */
export function latestEvent({ events }: Lanes): LabEvent | undefined {
  const last = events.at(-1);
  const told = events.findLast((event) => event.timeMs !== last?.timeMs || !isAboutInternalPartition(event));
  return told?.timeMs === last?.timeMs ? told : last;
}

/** The event before or after. A row of changes to internal partitions counts as one. */
export function neighbour(lanes: Lanes, from: LabEvent, step: -1 | 1): LabEvent | undefined {
  let event = lanes.event(from.id + step);
  if (!isAboutInternalPartition(from)) return event;
  while (event && isAboutInternalPartition(event)) event = lanes.event(event.id + step);
  return event;
}

interface EventLineProps {
  event: LabEvent | undefined;
  selected: boolean;
  /** Whether a screen reader should speak each change. It could not keep up with a running clock. */
  spoken: boolean;
  onStep: (step: -1 | 1) => void;
}

export function EventLine({ event, selected, spoken, onStep }: EventLineProps): VNode {
  const text = event ? describeEvent(event) : 'Nothing has happened yet.';
  return (
    <footer class={`event-line ${selected ? 'selected' : ''}`}>
      <p role="status" aria-live={spoken ? 'polite' : 'off'} aria-label={selected ? 'Selected event' : 'Latest event'}>
        {event && <time>{formatClock(event.timeMs, 3)}</time>}
        <span title={text}>{text}</span>
      </p>
      <Button
        appearance="icon"
        icon="chevron-left"
        label="Earlier event"
        disabled={!event}
        onClick={() => onStep(-1)}
      />
      <Button
        appearance="icon"
        icon="chevron-right"
        label="Later event"
        disabled={!selected}
        onClick={() => onStep(1)}
      />
    </footer>
  );
}
