import * as vscode from 'vscode';
import type { Shown } from '../../scenario/lab/lab';
import type { CompareOptions } from '../compare';
import type { Placement } from '../panel/single-page';

/** Of the editor area. At 1366 pixels this leaves the reader about 400, and the cluster the rest. */
const READER_SHARE = 0.39;

/** Makes room beside the reader, and opens the Kafka Lab trees. The focus stays in the reader. */
export async function arrangeWindow(): Promise<void> {
  const { executeCommand } = vscode.commands;
  // A layout that the user has made is left as it is.
  if (vscode.window.tabGroups.all.length === 1) {
    const groups = [{ size: READER_SHARE }, { size: 1 - READER_SHARE }];
    await executeCommand('vscode.setEditorLayout', { orientation: 0, groups });
  }
  await executeCommand('kafkaLab.labs.open', { preserveFocus: true });
}

function beside(reader: vscode.WebviewPanel): Placement {
  const { One, Two } = vscode.ViewColumn;
  return { column: (reader.viewColumn ?? One) === One ? Two : One, preserveFocus: true };
}

export async function showComparison(reader: vscode.WebviewPanel, comparison: CompareOptions): Promise<void> {
  await vscode.commands.executeCommand('kafkaLab.compare', { ...comparison, ...beside(reader) });
}

export async function showBeside(reader: vscode.WebviewPanel, shown: Shown): Promise<void> {
  const placement = beside(reader);
  if (shown.picture === 'cluster') await vscode.commands.executeCommand('kafkaLab.showCluster', placement);
  else await vscode.commands.executeCommand('kafkaLab.inspect', { ...shown, ...placement });
}

/** Opens the lab's Markdown beside the reader, which follows the edits. */
export async function editLabText(uri: vscode.Uri, { line = 1, column = 1 } = {}): Promise<void> {
  const at = new vscode.Position(line - 1, column - 1);
  const options = { viewColumn: vscode.ViewColumn.Beside, selection: new vscode.Range(at, at) };
  await vscode.window.showTextDocument(uri, options);
}
