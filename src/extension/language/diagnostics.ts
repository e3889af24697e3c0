import * as vscode from 'vscode';
import type { FileProblem } from '../../scenario/problems';
import { kindOf } from './files';

/** A long file is read again only after a longer pause in the typing. */
const pauseMs = (document: vscode.TextDocument): number => Math.min(2000, 200 + document.lineCount / 10);

async function loadReader(kind: 'scenario' | 'lab'): Promise<(text: string) => { problems: FileProblem[] }> {
  return kind === 'lab'
    ? (await import('../../scenario/lab')).readLab
    : (await import('../../scenario/read')).readScenario;
}

function toDiagnostic({ line, column, endLine, endColumn, message }: FileProblem): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(new vscode.Range(line - 1, column - 1, endLine - 1, endColumn - 1), message);
  diagnostic.source = 'Kafka Lab';
  return diagnostic;
}

/** Marks, in open scenario and lab files, what `kafka-lab run` would refuse before it starts. */
export class Diagnostics implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('kafka-lab');
  private readonly pending = new Map<vscode.TextDocument, NodeJS.Timeout>();
  private readonly listeners = [
    vscode.workspace.onDidOpenTextDocument((document) => this.schedule(document, 0)),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) this.schedule(document, pauseMs(document));
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      this.cancel(document);
      this.collection.delete(document.uri);
    }),
  ];

  constructor() {
    for (const document of vscode.workspace.textDocuments) this.schedule(document, 0);
  }

  dispose(): void {
    for (const document of this.pending.keys()) this.cancel(document);
    vscode.Disposable.from(this.collection, ...this.listeners).dispose();
  }

  private schedule(document: vscode.TextDocument, delayMs: number): void {
    const kind = kindOf(document);
    // Source control opens old versions of a file in the background, and their problems cannot be fixed.
    if (kind === undefined || kind === 'properties' || document.uri.scheme === 'git') return;
    this.cancel(document);
    const timer = setTimeout(() => {
      void loadReader(kind).then((read) => {
        if (this.pending.get(document) !== timer) return;
        this.pending.delete(document);
        this.collection.set(document.uri, read(document.getText()).problems.map(toDiagnostic));
      });
    }, delayMs);
    this.pending.set(document, timer);
  }

  private cancel(document: vscode.TextDocument): void {
    clearTimeout(this.pending.get(document));
    this.pending.delete(document);
  }
}
