// "Why?": the questions, and the shape of an answer.
import type { Cost } from '../cost';

export const LATEST = ['rebalance', 'leaderChange', 'lost', 'duplicated', 'reprocessed', 'skipped'] as const;

/** A question about a group, a partition or a node is about how things stand, and its answer changes with them. */
export type Question =
  | { event: number }
  | { latest: (typeof LATEST)[number]; group?: string }
  | { group: string }
  | { topic: string; partition: number; group?: string }
  | { node: string };

/** A setting that played a part. */
export interface Fact {
  /** Whose it is: a client's name, a topic, or `brokers`. */
  owner: string;
  /** As its owner spells it. */
  name: string;
  value: string;
}

/** One step of a chain. Without an event, it tells how things stand, or of events that are left out. */
export interface Link {
  event: number | null;
  timeMs: number | null;
  text: string;
  /** The mechanism at work. */
  note: string | null;
  settings: Fact[];
}

/** From the first cause to the last effect. */
export interface Chain {
  heading: string;
  links: Link[];
}

export interface Remedy {
  text: string;
  /** Settings in the client's own syntax. */
  copy?: string;
}

export interface Answer {
  title: string;
  /** Each thing that was found, in one line. */
  summary: string[];
  chains: Chain[];
  cost: Cost | null;
  /** Only what is sure to change it. */
  remedies: Remedy[];
}
