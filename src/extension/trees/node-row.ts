import { isUp, type ClusterState, type NodeKind, type NodeState, type NodeStatus } from '../../model/state';
import { brokerIdOf } from '../../model/names';
import { lines, phrase, someOf, type Offer, type Row, type Tone } from './row';

const KIND_ICONS: Record<NodeKind, string> = {
  zookeeper: 'type-hierarchy',
  broker: 'server',
  consumer: 'sign-in',
  producer: 'sign-out',
  realClient: 'plug',
};

const STATUSES: Record<Exclude<NodeStatus, 'running'>, { word: string; icon: string; tone: Tone }> = {
  frozen: { word: 'frozen', icon: 'debug-pause', tone: 'warning' },
  stopping: { word: 'stopping', icon: 'debug-stop', tone: 'warning' },
  stopped: { word: 'stopped', icon: 'circle-slash', tone: 'quiet' },
  crashed: { word: 'crashed', icon: 'error', tone: 'error' },
  poweredOff: { word: 'powered off', icon: 'error', tone: 'error' },
  failed: { word: 'failed', icon: 'error', tone: 'error' },
};

export interface NodeDetails {
  label?: string;
  /** Replaces the word for its status. */
  status?: string;
  description?: string;
  tooltip?: string;
  /** Something is amiss, although the process runs. */
  warning?: boolean;
}

/** A node's row in any tree: its status, and the faults that make sense for it now. */
export function nodeRow(state: ClusterState, name: string, details: NodeDetails = {}): Row {
  const node = state.nodes[name];
  const label = details.label ?? name;
  if (!node) {
    // A real client that has gone is forgotten, although its group may still count it as a member.
    const description = phrase('disconnected', details.description);
    return { key: `node ${label}`, label, description, tooltip: details.tooltip, icon: 'plug', tone: 'quiet' };
  }

  const trouble = node.status === 'running' ? undefined : STATUSES[node.status];
  const status = details.status ?? (trouble && node.kind === 'realClient' ? 'disconnected' : trouble?.word);
  const isCut = node.cutFrom.length > 0;
  // A cut has two ends. Saying "cut off" of both would mark every node once one of them is isolated.
  const isolated = isCut && node.cutFrom.length >= nodeCount(state) - 1;
  const cut = isolated ? 'cut off' : isCut && `cut from ${someOf(node.cutFrom, 2)}`;
  const { offers, buttons } = offersOf(state, name, node, isolated);
  return {
    key: `node ${label}`,
    label,
    description: phrase(status, isolated && cut, details.description, node.software, !isolated && cut),
    tooltip: lines(
      `${label}: ${status ?? 'running'}`,
      node.kind === 'realClient' && `A real client${node.software ? `: ${node.software}` : ''}`,
      isCut && `Cannot reach ${isolated ? 'any other node' : someOf(node.cutFrom)}`,
      details.tooltip,
    ),
    icon: trouble?.icon ?? (isolated ? 'debug-disconnect' : details.warning ? 'warning' : KIND_ICONS[node.kind]),
    tone: trouble?.tone ?? (isolated || details.warning ? 'warning' : undefined),
    subject: { node: name },
    offers,
    buttons,
    selection: { kind: 'node', node: name },
  };
}

const nodeCounts = new WeakMap<ClusterState, number>();

function nodeCount(state: ClusterState): number {
  const known = nodeCounts.get(state) ?? Object.keys(state.nodes).length;
  nodeCounts.set(state, known);
  return known;
}

function offersOf(
  state: ClusterState,
  name: string,
  node: NodeState,
  isolated: boolean,
): Pick<Row, 'offers' | 'buttons'> {
  const { kind } = node;
  const up = isUp(node.status);
  const ours = kind !== 'realClient';
  const broker = state.brokers[brokerIdOf(name) ?? -1];
  const oldSessionLives = broker !== undefined && !up && broker.registered;
  const canStall = kind === 'consumer' && up;
  const choices: [offer: Offer, applies: boolean, isButton?: boolean][] = [
    ['crash', ours && up, true],
    ['stall', canStall, true],
    ['stop', ours && up, true],
    ['restart', ours, !up || kind === 'broker'],
    ['restartAfterExpiry', oldSessionLives && !broker.awaitingExpiry, true],
    ['stallFor', canStall],
    ['freeze', ours && up],
    ['powerOff', ours && up],
    ['expireSession', broker?.registered === true],
    ['loseAck', kind === 'producer' && up],
    ['cut', !isolated, !ours],
    ['cutFrom', !isolated],
    ['heal', node.cutFrom.length > 0, isolated || !ours],
  ];
  const applicable = choices.filter(([, applies]) => applies);
  return {
    offers: applicable.map(([offer]) => offer),
    buttons: applicable.filter(([, , isButton]) => isButton).map(([offer]) => offer),
  };
}
