import type * as vscode from 'vscode';
import { Sessions } from './session/sessions';

export function activate(context: vscode.ExtensionContext): void {
  const sessions = new Sessions();
  context.subscriptions.push(sessions);
}
