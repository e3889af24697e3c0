import { AWAY_EPOCH, type ConsumerProtocolEvents } from './consumer-protocol';
import { formatDuration } from './duration';
import type { EventBody } from './events';
import { stateMap, type Assignment, type MemberState } from './state';
import { counted, formatAssignment, listed } from './wording-parts';

type Event = Extract<EventBody, { type: keyof ConsumerProtocolEvents }>;

/** `generation 3` of a classic group, `epoch 3` of one with the consumer protocol. */
export function describeGeneration({ protocol, generation }: { protocol?: string; generation: number }): string {
  return `${protocol === 'consumer' ? 'epoch' : 'generation'} ${generation}`;
}

/** What keeps a member from its target, in a few words. Undefined once it is there, and in a classic group. */
export function describeProgress({ epoch, state, assignment, target, revoking }: MemberState): string | undefined {
  if (epoch === AWAY_EPOCH) return 'away';
  if (state === 'UNREVOKED_PARTITIONS') return `must give up ${formatAssignment(revoking ?? {})}`;
  if (state !== 'UNRELEASED_PARTITIONS') return undefined;
  const missing = Object.entries(target ?? {}).map(
    ([topic, partitions]) => [topic, partitions.filter((each) => !assignment[topic]?.includes(each))] as const,
  );
  return `waits for ${formatAssignment(stateMap(missing))}`;
}

function memberReconciled(event: ConsumerProtocolEvents['memberReconciled']): string {
  const { member, epoch, state } = event;
  const clause = (verb: string, partitions: Assignment): string[] =>
    Object.keys(partitions).length > 0 ? [`${verb} ${formatAssignment(partitions)}`] : [];
  const released = clause('has released', event.released);
  const gained = clause('is given', event.gained);
  const steps =
    state === 'UNREVOKED_PARTITIONS'
      ? [...released, `stays at epoch ${epoch} until it has given up ${formatAssignment(event.revoking)}`]
      : [...released, `is at epoch ${epoch}`, ...gained, ...clause('waits for the release of', event.awaiting)];
  return `${member} ${listed(steps)}`;
}

export function describeConsumerProtocolEvent(event: Event): string {
  switch (event.type) {
    case 'targetAssigned': {
      const moves = event.moved > 0 ? `, which moves ${counted(event.moved, 'partition')}` : '';
      return `The coordinator's ${event.assignor} assignor set the target of group ${event.group} for epoch ${event.generation}${moves}`;
    }
    case 'memberReconciled':
      return memberReconciled(event);
    case 'memberAway':
      return `${event.member} left group ${event.group} for now: its partitions wait for it for up to ${formatDuration(event.timeoutMs)}`;
    case 'groupConverted': {
      const members = event.members.length > 0 ? `, keeping ${listed(event.members)}` : '';
      return `Group ${event.group} changed to the ${event.protocol} protocol${members}`;
    }
    case 'consumerFenced':
      return `${event.node} was turned down at epoch ${event.epoch} (${event.error}) and must join anew`;
  }
}
