import type * as vscode from 'vscode';
import type { ObservedState } from '../../model/observed';
import type { Frame } from '../../model/panel-messages';
import type { Row } from '../trees/row';
import type { ROW_SOURCES } from '../trees/sources';

export type ViewName = keyof typeof ROW_SOURCES;

/** The frames of one page, from the start of the history on. */
export type FrameSource = () => { message: Omit<Frame, 'selection'>; more: boolean };

/** What the views need of a real cluster. It is no `Session`, so no command that acts can be given it. */
export interface Attached {
  readonly title: string;
  /** For the heading of each view. */
  readonly caption: string;
  readonly onDidChange: vscode.Event<void>;
  state(): ObservedState;
  rows(view: ViewName): Row[];
  newFeed(): FrameSource;
  dispose(): void;
}
