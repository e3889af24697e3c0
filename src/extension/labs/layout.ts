import * as vscode from 'vscode';

/** Of the editor area. At 1366 pixels this leaves the reader about 400, and the cluster the rest. */
const READER_SHARE = 0.39;

/** Opens the Kafka Lab trees and, beside the reader, the cluster panel. The focus ends in the reader. */
export async function arrangeAround(reader: vscode.WebviewPanel): Promise<void> {
  const { executeCommand } = vscode.commands;
  const column = reader.viewColumn ?? vscode.ViewColumn.One;
  // A layout that the user has made is left as it is.
  if (vscode.window.tabGroups.all.length === 1) {
    const groups = [{ size: READER_SHARE }, { size: 1 - READER_SHARE }];
    await executeCommand('vscode.setEditorLayout', { orientation: 0, groups });
  }
  const beside = column === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
  await executeCommand('kafkaLab.showCluster', { column: beside, preserveFocus: true });
  await executeCommand('kafkaLab.labs.open', { preserveFocus: true });
}

/** Opens the lab's Markdown beside the reader, which follows the edits. */
export async function editLabText(uri: vscode.Uri, { line = 1, column = 1 } = {}): Promise<void> {
  const at = new vscode.Position(line - 1, column - 1);
  const options = { viewColumn: vscode.ViewColumn.Beside, selection: new vscode.Range(at, at) };
  await vscode.window.showTextDocument(uri, options);
}
