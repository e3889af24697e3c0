// The Kafka settings of an open file, read once for each of its versions.
import * as vscode from 'vscode';
import type { ConfigFile } from '../../config';
import type { Span } from '../../config/block';
import { mayBeKafka } from '../../config/formats';
import { formatOfDocument } from './files';

const files = new WeakMap<vscode.TextDocument, { version: number; file: ConfigFile }>();

/** No reader is loaded for a file that has no sign of Kafka. */
export async function configOf(document: vscode.TextDocument): Promise<ConfigFile> {
  const { version, uri } = document;
  const cached = files.get(document);
  if (cached?.version === version) return cached.file;
  const [format, text] = [formatOfDocument(document), document.getText()];
  const file =
    format && mayBeKafka(text, uri.path)
      ? (await import('../../config')).readConfig(text, format, uri.path)
      : { blocks: [], findings: () => [] };
  files.set(document, { version, file });
  return file;
}

export const rangeOf = (document: vscode.TextDocument, { start, end }: Span): vscode.Range =>
  new vscode.Range(document.positionAt(start), document.positionAt(end));
