import * as vscode from 'vscode';
import type { Selection } from '../../model/selection';
import type { Session } from './session';

/** The open clusters, the one that the views show, and what is selected in it. */
export class Sessions implements vscode.Disposable {
  /** In the order that they were last shown. */
  readonly all: Session[] = [];
  selection: Selection | null = null;
  private readonly changed = new vscode.EventEmitter<void>();
  /** Another session became the active one, or the active one changed. */
  readonly onDidChange = this.changed.event;
  private readonly selected = new vscode.EventEmitter<void>();
  readonly onDidSelect = this.selected.event;
  private watching: vscode.Disposable | undefined;

  get active(): Session | undefined {
    return this.all.at(-1);
  }

  /** Makes the views show this session, which may be new. */
  show(session: Session): void {
    if (session === this.active) return;
    this.forget(session);
    this.all.push(session);
    this.watchActive();
  }

  close(session: Session): void {
    const wasActive = session === this.active;
    this.forget(session);
    session.dispose();
    if (wasActive) this.watchActive();
  }

  select(selection: Selection | null): void {
    if (JSON.stringify(selection) === JSON.stringify(this.selection)) return;
    this.selection = selection;
    this.selected.fire();
  }

  dispose(): void {
    for (const session of this.all.splice(0)) session.dispose();
    this.changed.dispose();
    this.selected.dispose();
  }

  private forget(session: Session): void {
    if (this.all.includes(session)) this.all.splice(this.all.indexOf(session), 1);
  }

  private watchActive(): void {
    this.watching?.dispose();
    this.watching = this.active?.onDidChange(() => this.changed.fire());
    this.select(null);
    this.changed.fire();
  }
}
