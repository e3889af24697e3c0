import type * as vscode from 'vscode';
import { ENDINGS, type Format, formatOf, labKindOf } from '../../config/formats';

export type FileKind = 'scenario' | 'lab';

/** For a file whose name does not say. Java and Spring extensions bring language ids of their own. */
const FORMATS = new Map<string, Format>([
  ...['properties', 'java-properties', 'spring-boot-properties', 'quarkus-properties'].map(
    (id) => [id, 'properties'] as const,
  ),
  ...['yaml', 'dockercompose', 'spring-boot-properties-yaml', 'helm'].map((id) => [id, 'yaml'] as const),
  ...['javascript', 'typescript', 'javascriptreact', 'typescriptreact'].map((id) => [id, 'javascript'] as const),
  ...(['json', 'java', 'kotlin', 'python', 'go', 'csharp'] as const).map((id) => [id, id] as const),
  ['jsonc', 'json'],
  ['dotenv', 'env'],
]);

export const SELECTOR: vscode.DocumentSelector = [
  ...[...FORMATS.keys(), 'markdown', 'plaintext', 'shellscript'].map((language) => ({ language })),
  { pattern: `**/*.{${Object.values(ENDINGS).flat().join()},lab.md}` },
  { pattern: '**/.env*' },
];

export const kindOf = ({ uri }: vscode.TextDocument): FileKind | undefined => labKindOf(uri.path);

/** Undefined for scenarios and labs, which have readers of their own. */
export function formatOfDocument(document: vscode.TextDocument): Format | undefined {
  return kindOf(document) ? undefined : (formatOf(document.uri.path) ?? FORMATS.get(document.languageId));
}
