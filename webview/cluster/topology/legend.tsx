import type { VNode } from 'preact';
import type { ReplicaRole, Topology } from '../../../src/model/panel-messages';
import { Icon } from '../../common/controls';
import { keyEntries, type KeyEntry } from '../../common/key-entries';
import { FULL_CARDS, ROLE_WORDS, ROLES } from './brokers';

/** Names the symbols that are in use. */
export function Legend({ topology: { quorum, brokers, clients, groups } }: { topology: Topology }): VNode {
  const tiled = brokers.length > FULL_CARDS;
  const coordinated = groups.shown.some(({ known }) => known);
  const used = (role: ReplicaRole): boolean =>
    brokers.some(({ topics }) => topics.shown.some(({ counts }) => counts[role] > 0));
  const entries: KeyEntry[] = [
    ...ROLES.map((role): KeyEntry => [used(role), <i class={`replica ${role}`} />, ROLE_WORDS[role]]),
    [tiled && !quorum, <Icon name="star-full" class="tone-accent" />, 'controller'],
    [
      coordinated || clients.shown.some(({ transaction }) => transaction),
      tiled ? <Icon name="organization" /> : <i class="wire-sample" />,
      'coordinator',
    ],
    [
      groups.shown.some(({ known }) => known?.protocol === 'classic' && known.generation !== null),
      <Icon name="star-empty" />,
      'group leader',
    ],
  ];
  return <div class="legend">{keyEntries(entries)}</div>;
}
