// What the cluster panel is told of costs, lag and "Why?", and what it asks.
import type { LagPoint } from './lag';
import type { Rebalance } from './state';
import type { Answer, Question } from './why';
import type { Wait } from './why/wait';

/** The part of a frame that the feed gives. */
export interface Accounts {
  /** Those that are new, or whose cost has changed. */
  rebalances: { group: string; rebalance: Rebalance }[];
  waits: Wait[];
  /** Each group's new points. */
  lag: { group: string; points: LagPoint[] }[];
}

export interface Inquiry {
  /** The question that is open, with its answer as of this frame. */
  asked: { question: Question; answer: Answer } | null;
  /** Whether the page is to send its timeline as SVG. */
  exporting: boolean;
}

export type WhyRequest =
  { type: 'why'; question: Question | null } | { type: 'svg'; svg: string } | { type: 'copy'; text: string };
