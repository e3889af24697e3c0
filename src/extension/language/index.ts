// Hovers and diagnostics. Activation only registers them: the catalogue and the readers load on first use.
import * as vscode from 'vscode';
import { Diagnostics } from './diagnostics';
import { kindOf, SELECTOR } from './files';

export function registerLanguageFeatures(context: vscode.ExtensionContext): void {
  context.subscriptions.push(
    new Diagnostics(),
    vscode.languages.registerHoverProvider(SELECTOR, {
      async provideHover(document, position) {
        const kind = kindOf(document);
        return kind && (await import('./hover')).hoverAt(document, kind, position);
      },
    }),
  );
}
