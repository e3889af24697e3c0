import type { Draft } from '../assemble';
import type { Leaf, Sheet } from '../data/leaf';

/** A leaf with its path, and the sheet that it is on. */
export interface Item {
  leaf: Leaf;
  path: string;
  sheet: Sheet;
}

/** The items of one file, or of one container or embedded file in it. */
export interface Scope {
  items: readonly Item[];
  fileName: string;
  /** No dialect after this one is to read the item. */
  take: (item: Item) => void;
}

/** One way to arrange Kafka's settings under keys. */
export type Dialect = (scope: Scope) => Draft[];
