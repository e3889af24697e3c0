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

type Stored = Progress & { version: number };

export const noProgress = (): Progress => ({ step: null, finished: [], answers: [] });

/** One entry a lab, so that two windows with different labs do not overwrite each other. */
export class ProgressStore implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly memento: vscode.Memento) {}

  get(lab: string): Progress {
    const stored = this.memento.get<Stored>(PREFIX + lab);
    if (stored?.version !== VERSION) return noProgress();
    return { step: stored.step, finished: [...stored.finished], answers: [...stored.answers] };
  }

  save(lab: string, progress: Progress): void {
    // What a newer Kafka Lab saved is left for it.
    if ((this.memento.get<Stored>(PREFIX + lab)?.version ?? 0) > VERSION) return;
    void this.memento.update(PREFIX + lab, { version: VERSION, ...progress });
    this.changed.fire();
  }

  /** Forgets one lab's progress, or that of all. */
  async reset(lab?: string): Promise<void> {
    const keys = lab === undefined ? this.memento.keys().filter((key) => key.startsWith(PREFIX)) : [PREFIX + lab];
    await Promise.all(keys.map((key) => this.memento.update(key, undefined)));
    this.changed.fire();
  }

  dispose(): void {
    this.changed.dispose();
  }
}
