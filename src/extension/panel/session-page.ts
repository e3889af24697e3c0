import * as vscode from 'vscode';
import type { FromSessionPage } from '../../model/panel-messages';
import type { Session } from '../session/session';
import type { Sessions } from '../session/sessions';
import { loadWebviewPage, type PageName } from '../webview-page';
import { controlClock, setSpeed } from './clock';

const OPENERS = { freePlay: 'kafkaLab.freePlay', labs: 'kafkaLab.labs.focus' };
const RUN_COMMANDS = {
  saveRun: 'kafkaLab.saveRun',
  whatIf: 'kafkaLab.whatIf',
  copyIntoLab: 'kafkaLab.copyIntoLab',
  detach: 'kafkaLab.detach',
};

/** Keeps a webview up to date with the active session: only while it is visible, and no faster than it draws. */
export abstract class SessionPage<Request> {
  private page: 'loading' | 'drawing' | 'idle' = 'loading';
  private stale = false;

  constructor(
    readonly panel: vscode.WebviewPanel,
    extensionUri: vscode.Uri,
    protected readonly sessions: Sessions,
    name: PageName,
  ) {
    const listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: FromSessionPage | Request) => this.receive(message)),
      panel.onDidChangeViewState(() => this.onViewState()),
      sessions.onDidChange(() => this.update()),
      sessions.onDidSelect(() => this.onSelect()),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.onPageGone?.();
    });
    loadWebviewPage(panel.webview, extensionUri, name);
  }

  /** The next message for the page. With `more`, another follows as soon as it is drawn. */
  protected abstract frame(session: Session): { message: object; more?: boolean };

  /** The same while no session is active. */
  protected frameWithoutSession(): { message: object; more?: boolean } {
    return { message: { type: 'noCluster' } };
  }

  /** A message that only this kind of page sends. */
  protected abstract handle(request: Request): unknown;

  /** The page has forgotten all that it was told. */
  protected onPageGone?(): void;

  protected onSelect(): void {
    this.update();
  }

  protected update(): void {
    this.stale = true;
    if (this.page !== 'idle' || !this.panel.visible) return;
    const session = this.sessions.active;
    const { message, more = false } = session ? this.frame(session) : this.frameWithoutSession();
    this.page = 'drawing';
    this.stale = more;
    void this.panel.webview.postMessage(message);
  }

  private receive(received: FromSessionPage | Request): unknown {
    const message = received as FromSessionPage;
    switch (message.type) {
      case 'ready':
        this.onPageGone?.();
        this.page = 'idle';
        return this.update();
      case 'drawn':
        this.page = 'idle';
        return this.stale ? this.update() : undefined;
      case 'clock':
        return controlClock(this.sessions.active, message.command);
      case 'speed':
        return setSpeed(this.sessions.active, message.speed);
      case 'rewind':
        return message.toMs === null
          ? this.sessions.active?.rewind.toPresent()
          : this.sessions.active?.rewind.to(message.toMs);
      case 'run':
        return vscode.commands.executeCommand(RUN_COMMANDS[message.command]);
      case 'open':
        return vscode.commands.executeCommand(OPENERS[message.what]);
      default:
        return this.handle(received as Request);
    }
  }

  /** A hidden page is usually unloaded and says `ready` again. One that lives on gets a fresh start too. */
  private onViewState(): void {
    if (!this.panel.visible) {
      this.onPageGone?.();
      if (this.page === 'drawing') this.page = 'idle';
    }
    this.update();
  }
}
