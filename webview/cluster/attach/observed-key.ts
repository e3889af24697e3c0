import type { Glyph } from '../timeline/glyphs';

/** What the marks mean for a real cluster, where no request is seen. */
export const OBSERVED_KEY: Partial<Record<Glyph, string>> = {
  join: 'first seen as a member',
  removed: 'no longer a member',
  attempt: 'rebalanced between two samples',
  leader: 'leads another partition',
  isr: 'left or rejoined an ISR',
  warning: 'its partition has no leader',
  note: 'a topic came, grew or went',
};
