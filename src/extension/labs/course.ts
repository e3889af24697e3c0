import * as vscode from 'vscode';
import { readLab, type Lab } from '../../scenario/lab';

const SUFFIX = '.lab.md';

export interface CourseLab {
  /** The file's name without `.lab.md`. */
  name: string;
  uri: vscode.Uri;
  lab: Lab;
}

/** The labs that come with the extension. */
export class Course {
  private readonly folder: vscode.Uri;
  private loaded: Promise<CourseLab[]> | undefined;

  constructor(extensionUri: vscode.Uri) {
    this.folder = vscode.Uri.joinPath(extensionUri, 'labs');
  }

  /** In the order that they are meant to be taken. */
  labs(): Promise<CourseLab[]> {
    return (this.loaded ??= this.load());
  }

  /** What a lab's progress is saved under. A bundled lab goes by its name, as its folder changes with each release. */
  progressKey(uri: vscode.Uri): string {
    const bundled = vscode.Uri.joinPath(uri, '..').toString() === this.folder.toString();
    return bundled ? `course/${uri.path.slice(uri.path.lastIndexOf('/') + 1, -SUFFIX.length)}` : uri.toString();
  }

  async labAfter(uri: vscode.Uri): Promise<CourseLab | undefined> {
    const labs = await this.labs();
    const index = labs.findIndex((entry) => entry.uri.toString() === uri.toString());
    return index < 0 ? undefined : labs[index + 1];
  }

  private async load(): Promise<CourseLab[]> {
    const { fs } = vscode.workspace;
    const files = (await fs.readDirectory(this.folder)).map(([file]) => file).filter((file) => file.endsWith(SUFFIX));
    const labs: CourseLab[] = [];
    for (const file of files.sort()) {
      const uri = vscode.Uri.joinPath(this.folder, file);
      const { lab, problems } = readLab(new TextDecoder().decode(await fs.readFile(uri)));
      const [first] = problems;
      if (lab) labs.push({ name: file.slice(0, -SUFFIX.length), uri, lab });
      else if (first) void vscode.window.showErrorMessage(`${file}:${first.line}:${first.column}: ${first.message}`);
    }
    return labs.sort((a, b) => (a.lab.order ?? Number.MAX_VALUE) - (b.lab.order ?? Number.MAX_VALUE));
  }
}
