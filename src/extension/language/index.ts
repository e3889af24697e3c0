// Hovers, diagnostics and quick fixes. Activation only registers them: the catalogue and the readers load on first use.
import * as vscode from 'vscode';
import { configOf, rangeOf } from './blocks';
import { Diagnostics } from './diagnostics';
import { kindOf, SELECTOR } from './files';
import { quickFixes } from './quick-fixes';
import { hoverAt, registerCompletion } from './scenario-providers';
import { shade, toHover } from './to-hover';

async function provideHover(
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<vscode.Hover | undefined> {
  const kind = kindOf(document);
  if (kind) return hoverAt(document, kind, position);
  const { blocks } = await configOf(document);
  if (blocks.length === 0) return undefined;
  const { configHover } = await import('./config-hover');
  const hover = configHover(blocks, document.offsetAt(position), document.uri.toString(), shade());
  return hover && toHover(hover.parts, rangeOf(document, hover.span));
}

export function registerLanguageFeatures(context: vscode.ExtensionContext): void {
  context.subscriptions.push(
    new Diagnostics(),
    registerCompletion(),
    vscode.languages.registerHoverProvider(SELECTOR, { provideHover }),
    vscode.languages.registerCodeActionsProvider(SELECTOR, quickFixes, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
  );
}
