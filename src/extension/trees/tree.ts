import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { formatClock } from '../../model/duration';
import type { Sessions } from '../session/sessions';
import { Throttle } from '../throttle';
import { Entry } from './entry';
import type { Row, Tone } from './row';

const COLORS: Record<Tone, string> = {
  good: 'testing.iconPassed',
  warning: 'problemsWarningIcon.foreground',
  error: 'problemsErrorIcon.foreground',
  quiet: 'disabledForeground',
};

/** One live view of the active cluster. */
export class ClusterTree implements vscode.TreeDataProvider<Entry>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<Entry[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly root: Entry;
  private readonly view: vscode.TreeView<Entry>;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    id: string,
    children: () => Row[],
    private readonly sessions: Sessions,
  ) {
    this.root = new Entry({ key: id, label: id, icon: '', children });
    const view = (this.view = vscode.window.createTreeView(id, { treeDataProvider: this }));
    const refresh = new Throttle(() => this.refresh());
    this.subscriptions = vscode.Disposable.from(
      view,
      refresh,
      this.changed,
      sessions.onDidChange(() => refresh.request()),
      sessions.onDidSelect(() => this.followSelection()),
      view.onDidChangeVisibility(() => this.refresh()),
      view.onDidCollapseElement(({ element }) => (element.expanded = false)),
      view.onDidExpandElement(({ element }) => {
        element.expanded = true;
        this.redraw(element.updateChildren());
      }),
      view.onDidChangeSelection(({ selection: [entry] }) => {
        if (entry?.row.selection) sessions.select(entry.row.selection);
      }),
    );
  }

  getChildren(entry = this.root): Entry[] {
    // VS Code asks only for what it is about to show, also where it restores an expansion without saying so.
    entry.expanded = true;
    return entry.children;
  }

  getParent({ parent }: Entry): Entry | undefined {
    return parent === this.root ? undefined : parent;
  }

  getTreeItem({ id, row }: Entry): vscode.TreeItem {
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const { label, description, offers = [], buttons = [], click, subject } = row;
    const summary = description ? `${label}: ${description}` : label;
    const item = new vscode.TreeItem(label, !row.children ? None : row.expanded ? Expanded : Collapsed);
    return Object.assign(item, {
      id,
      description,
      tooltip: row.tooltip ?? summary,
      accessibilityInformation: { label: summary },
      iconPath: new vscode.ThemeIcon(row.icon, new vscode.ThemeColor(row.tone ? COLORS[row.tone] : 'icon.foreground')),
      contextValue: [...offers.map((offer) => `<${offer}>`), ...buttons.map((offer) => `<${offer}!>`)].join(''),
      command: click && { command: `kafkaLab.${click}`, title: label, arguments: [{ subject }] },
    } satisfies Partial<vscode.TreeItem>);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private refresh(): void {
    if (!this.view.visible) return;
    const session = this.sessions.active;
    const pastMs = session?.rewind.atMs;
    // The time comes first, as a narrow view cuts the end off.
    const ofSession =
      pastMs === undefined
        ? session && `${session.title}${session.condition ? ` (${session.condition})` : ''}`
        : `past, ${formatClock(pastMs)} · ${session?.title ?? ''}`;
    const { watched, attached } = this.sessions;
    const description = watched?.caption ?? (attached && ofSession ? `simulated · ${ofSession}` : ofSession);
    if (this.view.description !== description) this.view.description = description;
    this.redraw(this.root.updateChildren());
  }

  private redraw(entries: Entry[]): void {
    if (entries.length > 0) this.changed.fire(entries.includes(this.root) ? undefined : entries);
  }

  private followSelection(): void {
    const { selection } = this.sessions;
    const matches = (entry: Entry): boolean => isDeepStrictEqual(entry.row.selection, selection);
    if (!selection || !this.view.visible || this.view.selection.some(matches)) return;
    const isOwnRow = (entry: Entry): boolean => matches(entry) && entry.row.borrowed !== true;
    const top = this.root.children;
    const entry = top.find(isOwnRow) ?? top.flatMap(({ children }) => children).find(isOwnRow);
    // The row may be gone by the time that VS Code looks for it.
    if (entry) this.view.reveal(entry, { select: true, focus: false }).then(undefined, () => undefined);
  }
}
