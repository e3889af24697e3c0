import { formatDuration } from './duration';
import { brokerName, partitionName } from './names';
import type { Observation, ObservedEvents, ObservedGroup, ObservedState } from './observed';
import { describeGeneration } from './wording-consumer-protocol';
import { counted, describeIsrMoves } from './wording-parts';

/** `Stable`, or with the consumer protocol `Stable, epoch 3`. */
export function describeGroupState(group: Pick<ObservedGroup, 'state' | 'protocol' | 'generation'>): string {
  const { state, protocol, generation } = group;
  return generation === null ? state : `${state}, ${describeGeneration({ protocol, generation })}`;
}

/** A real controller's node id is any number, and may also be a broker's. */
export function controllerName({ mode, controller }: ObservedState): string | null {
  if (controller === null) return null;
  return mode === 'kraft' ? `node ${controller}` : brokerName(controller);
}

function describe(seen: Observation): string {
  switch (seen.what) {
    case 'attached':
      return `The cluster has ${counted(seen.brokers, 'broker')}, ${counted(seen.topics, 'topic')} and ${counted(seen.groups, 'group')}`;
    case 'gap':
      return `No sample: ${seen.reason.replace(/\.$/, '')}`;
    case 'resumed':
      return 'The cluster answers again';
    case 'broker': {
      const words = { up: 'answers', unreachable: 'is listed, but does not answer', missing: 'is not in the metadata' };
      return `${brokerName(seen.broker)} ${words[seen.sighting]}`;
    }
    case 'controller':
      return seen.name === null ? 'No controller is known' : `The controller is ${seen.name}`;
    case 'topic':
      return `Topic ${seen.topic} ${seen.partitions > 0 ? `has ${counted(seen.partitions, 'partition')}` : 'is no longer listed'}`;
    case 'leader': {
      const name = partitionName(seen.topic, seen.partition);
      if (seen.leader < 0) return `${name} has no leader`;
      return `${brokerName(seen.leader)} leads ${name}${seen.previous < 0 ? '' : ` in place of ${brokerName(seen.previous)}`}`;
    }
    case 'isr':
      return `${describeIsrMoves(seen)} the ISR of ${partitionName(seen.topic, seen.partition)}, now [${seen.isr.join(', ')}]`;
    case 'member':
      return `${seen.member} is ${seen.present ? '' : 'no longer '}a member of group ${seen.group}`;
    case 'groupGone':
      return `Group ${seen.group} is no longer listed`;
    case 'group':
      if (seen.coordinator === null) return `No broker answers for group ${seen.group}`;
      return `Group ${seen.group} ${seen.rebalanced ? 'has rebalanced, and ' : ''}is ${describeGroupState(seen)}, with ${counted(seen.members.length, 'member')}, on ${brokerName(seen.coordinator)}`;
  }
}

export function describeObserved({ seen, withinMs }: ObservedEvents['observed']): string {
  if (seen.what === 'gap' || seen.what === 'resumed') return describe(seen);
  return `${describe(seen)} (${withinMs === null ? 'first sample' : `changed within the last ${formatDuration(Math.ceil(withinMs / 100) * 100)}`})`;
}
