import * as vscode from 'vscode';
import type { Course, CourseLab, Track } from './course';
import type { ProgressStore } from './progress';

type Row = Track | CourseLab;

export class LabsTree implements vscode.TreeDataProvider<Row> {
  readonly onDidChangeTreeData: vscode.Event<void>;

  constructor(
    private readonly course: Course,
    private readonly progress: ProgressStore,
  ) {
    this.onDidChangeTreeData = progress.onDidChange;
  }

  getChildren(parent?: Row): vscode.ProviderResult<Row[]> {
    if (!parent) return this.course.tracks();
    return 'labs' in parent ? parent.labs : undefined;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return 'labs' in row ? this.trackItem(row) : this.labItem(row);
  }

  private stepsDone({ uri, lab }: CourseLab): number {
    const { finished } = this.progress.get(uri);
    return lab.steps.filter(({ id }) => finished.includes(id)).length;
  }

  private trackItem({ id, title, labs }: Track): vscode.TreeItem {
    const done = labs.filter((entry) => this.stepsDone(entry) === entry.lab.steps.length).length;
    const item = new vscode.TreeItem(title, vscode.TreeItemCollapsibleState.Expanded);
    item.id = `track:${id}`;
    item.description = `${done} of ${labs.length}`;
    item.tooltip = `${title}: ${done} of ${labs.length} labs finished`;
    item.accessibilityInformation = { label: item.tooltip };
    return item;
  }

  private labItem(entry: CourseLab): vscode.TreeItem {
    const { name, uri, lab } = entry;
    const done = this.stepsDone(entry);
    const item = new vscode.TreeItem(lab.title);
    item.id = name;
    item.contextValue = this.progress.get(uri).step === null ? 'lab' : 'lab.started';
    item.command = { command: 'kafkaLab.openLab', title: 'Open Lab', arguments: [name] };
    if (done === lab.steps.length) {
      item.description = 'finished';
      item.iconPath = new vscode.ThemeIcon('pass-filled', new vscode.ThemeColor('charts.green'));
    } else if (done > 0) {
      item.description = `${done} of ${lab.steps.length}`;
      item.iconPath = new vscode.ThemeIcon('color-mode', new vscode.ThemeColor('charts.blue'));
    } else {
      item.description = lab.minutes === undefined ? '' : `${lab.minutes} min`;
      item.iconPath = new vscode.ThemeIcon('circle-large-outline');
    }
    item.tooltip = `${lab.title}: ${done} of ${lab.steps.length} steps finished`;
    item.accessibilityInformation = { label: item.tooltip };
    return item;
  }
}
