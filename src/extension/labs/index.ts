import * as vscode from 'vscode';
import type { Sessions } from '../session/sessions';
import { Course, COURSE_SCHEME, type CourseLab } from './course';
import { LabsTree } from './labs-tree';
import { editLabText } from './layout';
import { ProgressStore } from './progress';
import { Reader } from './reader';

const VIEW_TYPE = 'kafkaLab.reader';

export function registerLabs(context: vscode.ExtensionContext, sessions: Sessions): void {
  const { extensionUri } = context;
  const course = new Course(extensionUri);
  const progress = new ProgressStore(context.globalState);
  const readers = new Set<Reader>();

  /** Takes a bundled lab's name or any lab's file. Without either, it opens the first lab. */
  async function openLab(which?: string | vscode.Uri): Promise<void> {
    const bundled = (await course.labs()).find(({ name }) => which === undefined || name === which);
    const uri = which instanceof vscode.Uri ? which : bundled?.uri;
    if (!uri) throw new Error(`There is no lab named ${JSON.stringify(which)}.`);
    const open = [...readers].find((reader) => reader.uri.toString() === uri.toString());
    const viewColumn = open?.panel.viewColumn ?? vscode.ViewColumn.One;
    await vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE, { viewColumn, preview: false });
    await open?.arrange();
  }

  async function resetProgress(entry?: Pick<CourseLab, 'uri' | 'lab'>): Promise<void> {
    const question = `Forget your answers and progress in ${entry ? `“${entry.lab.title}”` : 'all labs'}?`;
    if (!(await vscode.window.showWarningMessage(question, { modal: true }, 'Reset'))) return;
    await progress.reset(entry?.uri);
    for (const reader of readers) if (!entry || reader.uri.toString() === entry.uri.toString()) reader.load();
  }

  function resolveCustomTextEditor(document: vscode.TextDocument, panel: vscode.WebviewPanel): void {
    const reader = new Reader(document, panel, { extensionUri, sessions, course, progress });
    readers.add(reader);
    panel.onDidDispose(() => readers.delete(reader));
    void reader.arrange();
  }

  context.subscriptions.push(
    progress,
    vscode.workspace.registerTextDocumentContentProvider(COURSE_SCHEME, course),
    vscode.window.registerTreeDataProvider('kafkaLab.labs', new LabsTree(course, progress)),
    vscode.window.registerCustomEditorProvider(VIEW_TYPE, { resolveCustomTextEditor }),
    vscode.commands.registerCommand('kafkaLab.openLab', openLab),
    vscode.commands.registerCommand('kafkaLab.resetLabProgress', resetProgress),
    // A view's title bar passes its selected row, which must not narrow this to one lab.
    vscode.commands.registerCommand('kafkaLab.resetAllProgress', () => resetProgress()),
    vscode.commands.registerCommand('kafkaLab.editLab', (uri?: vscode.Uri) => {
      const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
      const target = uri ?? (input instanceof vscode.TabInputCustom ? input.uri : undefined);
      return target && editLabText(target);
    }),
  );
}
