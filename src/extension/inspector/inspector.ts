import * as vscode from 'vscode';
import type { Cluster } from '../../engine/cluster';
import {
  PICTURES,
  type Focus,
  type InspectorFrame,
  type InspectorRequest,
  type PictureName,
  type Wanted,
} from '../../model/inspector';
import type { Selection } from '../../model/selection';
import { act, usableSession } from '../commands/command';
import { clockOf } from '../panel/clock';
import { SessionPage } from '../panel/session-page';
import { loadEngine } from '../session/load-engine';
import type { Session } from '../session/session';
import type { Sessions } from '../session/sessions';
import { chooseSubject, narrowed, wantedBy } from './subject';

/** Shows one picture of the active session. What the user has chosen is kept here, so the page may be unloaded. */
export class Inspector extends SessionPage<InspectorRequest> {
  private picture: PictureName = 'replicas';
  private wanted: Wanted = {};
  private focus: Focus = {};
  private followed: Selection | undefined;
  /** Weak, as a hidden Inspector must not keep a closed cluster in memory. */
  private focusedOn: WeakRef<Cluster> | undefined;

  constructor(panel: vscode.WebviewPanel, extensionUri: vscode.Uri, sessions: Sessions) {
    super(panel, extensionUri, sessions, 'inspector');
    this.onSelect();
  }

  show(picture = this.picture, wanted: Wanted = {}): void {
    const next = narrowed(this.wanted, wanted);
    if (JSON.stringify(next) !== JSON.stringify(this.wanted)) this.focus = {};
    this.picture = picture;
    this.wanted = next;
    this.update();
  }

  protected override onSelect(): void {
    const { active, selection } = this.sessions;
    // A lab's replay selects the same thing again, which must not undo what its step has asked for since.
    if (!active || !selection || selection === this.followed) return;
    this.followed = selection;
    this.show(this.picture, wantedBy(selection, active.state()));
  }

  protected override handle(request: InspectorRequest): unknown {
    if (request.type === 'why') return vscode.commands.executeCommand('kafkaLab.why', { event: request.event });
    if (request.type === 'act') {
      const session = usableSession(this.sessions);
      return session && act(session, request.action);
    }
    if (request.type === 'show') this.show(request.picture, request.wanted);
    const fields = Object.entries({ ...this.focus, ...request.focus });
    this.focus = Object.fromEntries(fields.filter(([, value]) => value !== null));
    return this.update();
  }

  protected override frame(session: Session): { message: InspectorFrame } {
    const { cluster } = session;
    if (this.focusedOn?.deref() !== cluster) {
      this.focusedOn = new WeakRef(cluster);
      this.focus = {};
    }
    const { picture, focus } = this;
    const state = session.state();
    const { subject, choosers } = chooseSubject(state, PICTURES[picture].about, this.wanted);
    const draw = (of: Exclude<typeof subject, string>): InspectorFrame['drawing'] => {
      // The ledger is all in the state, so its past needs no replay.
      const shown = picture === 'ledger' ? cluster : session.rewind.cluster();
      return typeof shown === 'string' ? shown : loadEngine().paint(picture, shown, of, focus, state);
    };
    const drawing = typeof subject === 'string' ? subject : draw(subject);
    return { message: { type: 'frame', clock: clockOf(session), picture, choosers, focus, drawing } };
  }
}
