import * as vscode from 'vscode';
import type { Finding } from '../../config/block';
import { configOf, rangeOf } from './blocks';

export const SOURCE = 'Kafka Lab';

export function toDiagnostic(
  document: vscode.TextDocument,
  { at, message, severity, rule }: Finding,
): vscode.Diagnostic {
  const level = severity === 'error' ? vscode.DiagnosticSeverity.Error : vscode.DiagnosticSeverity.Warning;
  return Object.assign(new vscode.Diagnostic(rangeOf(document, at), message, level), { source: SOURCE, code: rule });
}

export const quickFixes: vscode.CodeActionProvider = {
  async provideCodeActions(document, _, { diagnostics }) {
    // The editor asks at every move of the cursor.
    const marked = diagnostics.filter(({ source }) => source === SOURCE);
    if (marked.length === 0) return [];
    return (await configOf(document)).findings().flatMap((finding) => {
      const range = rangeOf(document, finding.at);
      const diagnostic = marked.find((each) => each.message === finding.message && each.range.intersection(range));
      return (diagnostic ? finding.fixes : []).map(({ title, edits }, index) => {
        const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
        action.edit = new vscode.WorkspaceEdit();
        for (const edit of edits) action.edit.replace(document.uri, rangeOf(document, edit), edit.text);
        return Object.assign(action, { diagnostics: [diagnostic], isPreferred: index === 0 });
      });
    });
  },
};
