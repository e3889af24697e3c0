import * as vscode from 'vscode';
import type { Course, CourseLab } from './course';
import type { ProgressStore } from './progress';

export class LabsTree implements vscode.TreeDataProvider<CourseLab> {
  readonly onDidChangeTreeData: vscode.Event<void>;

  constructor(
    private readonly course: Course,
    private readonly progress: ProgressStore,
  ) {
    this.onDidChangeTreeData = progress.onDidChange;
  }

  getChildren(parent?: CourseLab): Promise<CourseLab[]> | undefined {
    return parent ? undefined : this.course.labs();
  }

  getTreeItem({ name, uri, lab }: CourseLab): vscode.TreeItem {
    const { finished, step } = this.progress.get(uri);
    const done = lab.steps.filter(({ id }) => finished.includes(id)).length;
    const item = new vscode.TreeItem(lab.title);
    item.id = name;
    item.contextValue = step === null ? 'lab' : 'lab.started';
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
