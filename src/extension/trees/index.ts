import type * as vscode from 'vscode';
import type { ViewName } from '../attach/attached';
import type { Sessions } from '../session/sessions';
import type { Row } from './row';
import { ROW_SOURCES } from './sources';
import { ClusterTree } from './tree';

export function registerTrees(context: vscode.ExtensionContext, sessions: Sessions): void {
  for (const name of Object.keys(ROW_SOURCES) as ViewName[]) {
    const rows = (): Row[] =>
      sessions.active ? ROW_SOURCES[name](sessions.active.state()) : (sessions.watched?.rows(name) ?? []);
    context.subscriptions.push(new ClusterTree(`kafkaLab.${name}`, rows, sessions));
  }
}
