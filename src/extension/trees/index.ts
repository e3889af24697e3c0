import type * as vscode from 'vscode';
import type { Sessions } from '../session/sessions';
import { ROW_SOURCES } from './sources';
import { ClusterTree } from './tree';

export function registerTrees(context: vscode.ExtensionContext, sessions: Sessions): void {
  for (const [name, source] of Object.entries(ROW_SOURCES)) {
    context.subscriptions.push(new ClusterTree(`kafkaLab.${name}`, source, sessions));
  }
}
