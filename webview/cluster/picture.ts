import type { SentMessage } from '../../src/model/activity';
import { messageKey, type Clock, type Frame, type PanelTimer, type Topology } from '../../src/model/panel-messages';
import type { Selection } from '../../src/model/selection';
import type { Inquiry } from '../../src/model/why-messages';
import { Lanes } from './timeline/lanes';

/** A request and its answer take a few milliseconds: what was sent within this time belongs to the present. */
const RECENT_MS = 10;

/** All that the page knows of its cluster. */
export interface Picture extends Partial<Inquiry>, Pick<Frame, 'sampling'> {
  clusterId: string;
  clock: Clock;
  selection: Selection | null;
  topology: Topology;
  timers: PanelTimer[];
  /** Grows in place. */
  lanes: Lanes;
  /** The messages that this frame brought. */
  sent: SentMessage[];
  /** The messages of the last few milliseconds. */
  recent: SentMessage[];
}

/** Null while the page has missed the start of the history, which the extension sends again once it is ready. */
export function withFrame(before: Picture | null, frame: Frame): Picture | null {
  const known = frame.origin ? null : before;
  const lanes = frame.origin ? new Lanes(frame.origin) : known?.lanes;
  const topology = frame.topology ?? known?.topology;
  if (!topology || !lanes) return null;
  const { clusterId, clock, selection, timers, messages, asked, exporting, sampling } = frame;
  lanes.take(frame);
  // The messages of the past are not kept.
  const isRecent = ({ timeMs }: SentMessage): boolean => clock.pastMs === null && clock.nowMs - timeMs <= RECENT_MS;
  const recent = [...(known?.recent ?? []), ...messages].filter(isRecent);
  const distinct = [...new Map(recent.map((message) => [messageKey(message), message])).values()];
  return {
    clusterId,
    clock,
    selection,
    topology,
    timers,
    lanes,
    sent: messages,
    recent: distinct,
    asked,
    exporting,
    sampling,
  };
}
