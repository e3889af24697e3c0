import type * as vscode from 'vscode';

export type FileKind = 'scenario' | 'lab' | 'properties';

/** Java and Spring extensions take over .properties files under language ids of their own. */
const PROPERTIES_LANGUAGES = ['properties', 'java-properties', 'spring-boot-properties', 'quarkus-properties'];

export const SELECTOR: vscode.DocumentSelector = [
  ...[...PROPERTIES_LANGUAGES, 'yaml', 'markdown'].map((language) => ({ language })),
  { pattern: '**/*.{properties,kafka-lab.yaml,kafka-lab.yml,lab.md}' },
];

export function kindOf({ uri, languageId }: vscode.TextDocument): FileKind | undefined {
  if (/\.kafka-lab\.ya?ml$/i.test(uri.path)) return 'scenario';
  if (/\.lab\.md$/i.test(uri.path)) return 'lab';
  return /\.properties$/i.test(uri.path) || PROPERTIES_LANGUAGES.includes(languageId) ? 'properties' : undefined;
}
