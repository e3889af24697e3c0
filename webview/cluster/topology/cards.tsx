// The small parts that every node's card is made of.
import type { ComponentChildren, VNode } from 'preact';
import type { NodeView } from '../../../src/model/panel-messages';
import type { Selection } from '../../../src/model/selection';
import { isUp, type NodeStatus } from '../../../src/model/state';
import { counted } from '../../../src/model/wording';
import { Icon } from '../../common/controls';
import { sameSelection, toggleSelection } from '../host';
import { describeCut, describeSlowness, describeStatus } from '../../common/status';

export interface Selecting {
  selection: Selection | null;
}

export interface Flag {
  icon: string;
  text: string;
  tone: 'bad' | 'warn' | 'muted';
}

const STATUS_FLAGS: Record<Exclude<NodeStatus, 'running'>, Omit<Flag, 'text'>> = {
  frozen: { icon: 'debug-pause', tone: 'warn' },
  stopping: { icon: 'debug-stop', tone: 'warn' },
  stopped: { icon: 'debug-stop', tone: 'muted' },
  crashed: { icon: 'close', tone: 'bad' },
  poweredOff: { icon: 'debug-disconnect', tone: 'bad' },
  failed: { icon: 'error', tone: 'bad' },
};

/** What is wrong with the node. */
export function flagsOf({ status, cutFrom, slowTo, software, sighting }: NodeView): Flag[] {
  const [cut, slow] = [describeCut(cutFrom), describeSlowness(slowTo)];
  const text = sighting ?? describeStatus(status, software !== null);
  return [
    ...(status === 'running' ? [] : [{ ...STATUS_FLAGS[status], text }]),
    ...(cut === null ? [] : [{ icon: 'circle-slash', text: cut, tone: 'bad' } as const]),
    ...(slow === null ? [] : [{ icon: 'watch', text: slow, tone: 'warn' } as const]),
  ];
}

export function Flags({ flags }: { flags: readonly Flag[] }): VNode {
  return (
    <>
      {flags.map(({ icon, text, tone }) => (
        <span key={text} class={`flag tone-${tone}`} title={text}>
          <Icon name={icon} />
          <span class="clipped">{text}</span>
        </span>
      ))}
    </>
  );
}

interface NodeBoxProps extends Selecting {
  view: NodeView;
  class: string;
  /** What the name's button shows. Default: the node's name. */
  name?: string;
  title?: string;
  children?: ComponentChildren;
}

export const isNodeSelected = (node: string, selection: Selection | null): boolean =>
  sameSelection({ kind: 'node', node }, selection);

/** Wires and messages find a node by its `data-node`. The name's button covers the whole box. */
export function NodeBox({ view, selection, name, title, children, class: style }: NodeBoxProps): VNode {
  const { node, status } = view;
  const selected = isNodeSelected(node, selection);
  return (
    <div
      class={`node ${style} ${isUp(status) ? '' : 'down'} ${selected ? 'selected' : ''}`}
      data-node={node}
      data-status={status}
    >
      <button
        class="name clipped"
        title={title ?? node}
        aria-label={title}
        aria-pressed={selected}
        onClick={() => toggleSelection({ kind: 'node', node }, selection)}
      >
        {name ?? node}
      </button>
      {children}
    </div>
  );
}

export function Software({ view: { software } }: { view: NodeView }): VNode | null {
  if (software === null) return null;
  return (
    <div class="flag software">
      <Flags flags={[{ icon: 'plug', text: software || 'real client', tone: 'muted' }]} />
    </div>
  );
}

export function More({ count, noun }: { count: number; noun: string }): VNode | null {
  return count > 0 ? <div class="more">and {counted(count, `more ${noun}`)}</div> : null;
}
