import * as vscode from 'vscode';
import type { Speed } from '../../model/panel-messages';
import type { Sessions } from '../session/sessions';
import { controlClock, setSpeed } from './clock';
import { ClusterPanel } from './cluster-panel';

const VIEW_TYPE = 'kafkaLab.cluster';

/** What `kafkaLab.showCluster` takes. Without a column, an open panel stays where it is. */
export interface ShowClusterOptions {
  column?: vscode.ViewColumn;
  preserveFocus?: boolean;
}

export function registerPanel(context: vscode.ExtensionContext, sessions: Sessions): void {
  let current: ClusterPanel | undefined;

  function adopt(panel: vscode.WebviewPanel): void {
    current = new ClusterPanel(panel, context.extensionUri, sessions);
    panel.onDidDispose(() => (current = undefined));
  }

  function show({ column, preserveFocus = false }: ShowClusterOptions = {}): void {
    if (current) return current.panel.reveal(column ?? current.panel.viewColumn, preserveFocus);
    const viewColumn = column ?? vscode.ViewColumn.Active;
    adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Kafka Cluster', { viewColumn, preserveFocus }));
  }

  context.subscriptions.push(
    vscode.commands.registerCommand('kafkaLab.showCluster', show),
    vscode.commands.registerCommand('kafkaLab.setSpeed', (speed?: Speed | number) => setSpeed(sessions.active, speed)),
    ...(['play', 'pause', 'nextEvent', 'nextTimeout'] as const).map((command) =>
      vscode.commands.registerCommand(`kafkaLab.${command}`, () => controlClock(sessions.active, command)),
    ),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel(panel) {
        // A restored tab is revived only when it is first shown, and by then another may be open.
        if (current) panel.dispose();
        else adopt(panel);
        return Promise.resolve();
      },
    }),
  );
}
