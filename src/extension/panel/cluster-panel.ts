import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Cluster } from '../../engine/cluster';
import type { FromPanel, ToPanel } from '../../model/panel-messages';
import type { Sessions } from '../session/sessions';
import { loadWebviewPage } from '../webview-page';
import { clockOf, controlClock, setSpeed } from './clock';
import { Feed } from './feed';

const OPENERS = { freePlay: 'kafkaLab.freePlay', labs: 'kafkaLab.labs.focus' };

/** Keeps one webview up to date with the active session. */
export class ClusterPanel {
  /** The page keeps its zoom and folds under this id, which must not come again after a window reload. */
  private readonly clusterIds = new WeakMap<Cluster, string>();
  private feed: Feed | undefined;
  private page: 'loading' | 'drawing' | 'idle' = 'loading';
  private stale = false;

  constructor(
    readonly panel: vscode.WebviewPanel,
    extensionUri: vscode.Uri,
    private readonly sessions: Sessions,
  ) {
    const listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: FromPanel) => this.receive(message)),
      panel.onDidChangeViewState(() => this.onViewState()),
      sessions.onDidChange(() => this.update()),
      sessions.onDidSelect(() => this.update()),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.dropFeed();
    });
    loadWebviewPage(panel.webview, extensionUri, 'cluster');
  }

  private receive(message: FromPanel): unknown {
    switch (message.type) {
      case 'ready':
        this.dropFeed();
        this.page = 'idle';
        return this.update();
      case 'drawn':
        this.page = 'idle';
        return this.stale ? this.update() : undefined;
      case 'clock':
        return controlClock(this.sessions.active, message.command);
      case 'speed':
        return setSpeed(this.sessions.active, message.speed);
      case 'select':
        return this.sessions.select(message.selection);
      case 'open':
        return vscode.commands.executeCommand(OPENERS[message.what]);
    }
  }

  /** A hidden page is usually unloaded and says `ready` again. One that lives on gets a fresh start too. */
  private onViewState(): void {
    if (!this.panel.visible) {
      this.dropFeed();
      if (this.page === 'drawing') this.page = 'idle';
    }
    this.update();
  }

  private update(): void {
    const session = this.sessions.active;
    if (this.feed?.cluster !== session?.cluster) this.dropFeed();
    this.stale = true;
    if (this.page !== 'idle' || !this.panel.visible) return;
    if (!session) return this.post({ type: 'noCluster' });

    const { cluster } = session;
    const feed = (this.feed ??= new Feed(cluster));
    feed.watchMessages(true);
    const clusterId = this.clusterIds.get(cluster) ?? randomUUID();
    this.clusterIds.set(cluster, clusterId);
    const { selection } = this.sessions;
    this.post({ type: 'frame', clusterId, clock: clockOf(session), selection, ...feed.next(session.state()) });
  }

  private post(message: ToPanel): void {
    this.page = 'drawing';
    this.stale = this.feed?.behind ?? false;
    void this.panel.webview.postMessage(message);
  }

  private dropFeed(): void {
    this.feed?.watchMessages(false);
    this.feed = undefined;
  }
}
