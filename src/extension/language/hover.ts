import * as vscode from 'vscode';
import { LIMITS } from '../../model/limits';
import type { FileKind } from './files';
import { hoverParts } from './hover-text';
import type { Finder } from './mention';

const finders = new WeakMap<vscode.TextDocument, { version: number; finder: Finder }>();

/** Each reader is loaded when it is first needed: a properties file has no use for YAML or Markdown. */
async function makeFinder(text: string, kind: FileKind): Promise<Finder> {
  if (text.length > LIMITS.fileBytes) return () => undefined;
  const { labFinder, scenarioFinder } = await import('./scenario');
  return kind === 'lab' ? labFinder(text) : scenarioFinder(text);
}

export async function hoverAt(
  document: vscode.TextDocument,
  kind: FileKind,
  position: vscode.Position,
): Promise<vscode.Hover | undefined> {
  const { version } = document;
  const range = document.getWordRangeAtPosition(position, /\w+(\.\w+)*/);
  const cursor = {
    line: position.line,
    column: position.character,
    offset: document.offsetAt(position),
    word: range ? document.getText(range) : '',
  };
  let cached = finders.get(document);
  if (cached?.version !== version) {
    cached = {
      version,
      finder: await makeFinder(document.getText(), kind),
    };
    finders.set(document, cached);
  }
  const mention = cached.finder(cursor);
  return (
    mention &&
    new vscode.Hover(
      hoverParts(mention).map((part) => new vscode.MarkdownString(part)),
      range,
    )
  );
}
