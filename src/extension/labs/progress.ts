import * as vscode from 'vscode';

const VERSION = 1;
const PREFIX = 'kafkaLab.progress:';

/** Under the ids of steps and answers, so that it outlives a lab's rewording, reordering or translation. */
export interface Progress {
  /** The step that was last shown. */
  step: string | null;
  finished: string[];
  /** Pairs of a step and the answer to its prediction. */
  answers: [string, string][];
}

const keyOf = (lab: vscode.Uri): string => PREFIX + lab.toString();

type Stored = Progress & { version: number };

/** One entry a lab, so that two windows with different labs do not overwrite each other. */
export class ProgressStore implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly memento: vscode.Memento) {}

  get(lab: vscode.Uri): Progress {
    const stored = this.memento.get<Stored>(keyOf(lab));
    if (stored?.version !== VERSION) return { step: null, finished: [], answers: [] };
    return { step: stored.step, finished: [...stored.finished], answers: [...stored.answers] };
  }

  save(lab: vscode.Uri, progress: Progress): void {
    // What a newer Kafka Lab saved is left for it.
    if ((this.memento.get<Stored>(keyOf(lab))?.version ?? 0) > VERSION) return;
    void this.memento.update(keyOf(lab), { version: VERSION, ...progress });
    this.changed.fire();
  }

  /** Forgets one lab's progress, or that of all. */
  async reset(lab?: vscode.Uri): Promise<void> {
    const keys = lab === undefined ? this.memento.keys().filter((key) => key.startsWith(PREFIX)) : [keyOf(lab)];
    await Promise.all(keys.map((key) => this.memento.update(key, undefined)));
    this.changed.fire();
  }

  dispose(): void {
    this.changed.dispose();
  }
}
