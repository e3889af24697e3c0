import type { VNode } from 'preact';

export type KeyEntry = [shown: boolean, symbol: VNode, meaning: string];

/** The symbols of a picture that are in use, each with its meaning. */
export const keyEntries = (entries: readonly KeyEntry[]): VNode[] =>
  entries
    .filter(([shown]) => shown)
    .map(([, symbol, meaning]) => (
      <span key={meaning}>
        {symbol} {meaning}
      </span>
    ));
