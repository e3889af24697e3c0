// What the extension and the page of a comparison tell each other.
import type { ComparedSection } from './comparison';
import type { Frame } from './panel-messages';

export interface ComparedRunView {
  label: string;
  /** How it differs from the steps that it was made from. */
  changes: readonly string[];
  notes: readonly string[];
}

export type ToCompare =
  /** There is nothing to show, or not yet. The page forgets what it had. */
  | { type: 'status'; title: string; text: string }
  /** A piece of one run's history. All pieces come before the comparison. */
  | { type: 'history'; run: number; frame: Frame }
  | {
      type: 'comparison';
      title: string;
      notes: readonly string[];
      runs: ComparedRunView[];
      table: ComparedSection[];
      editable: boolean;
    };

export type FromCompare =
  | { type: 'ready' }
  /** Asks for another change, which makes another run. */
  | { type: 'addRun' }
  | { type: 'removeRun'; run: number }
  /** Opens the run as a cluster of its own. */
  | { type: 'openRun'; run: number };
