// Routine traffic, such as a heartbeat or an auto commit, carries no cause. What comes of it is linked by what it names.
import type { LabEvent } from '../../model/events';
import { brokerName, OFFSETS_TOPIC } from '../../model/names';
import { reassignmentStart, upset } from './blame';
import type { Observer } from './book';

const COORDINATOR_ERRORS = new Set(['NOT_COORDINATOR', 'COORDINATOR_NOT_AVAILABLE', 'COORDINATOR_LOAD_IN_PROGRESS']);

/** A broker asks to stop because it was told to, and is unfenced because it has started, or is heard again. */
function registrationCause({ sim: { history } }: Observer, broker: number, unfenced: boolean): number | null {
  const status = history.costs.conditions.of(brokerName(broker)).statusEvent;
  if (!unfenced) return status?.id ?? null;
  const isBefore = (event: LabEvent): boolean =>
    event === status || (event.type === 'brokerRegistration' && event.broker === broker);
  return history.events.findLast(isBefore)?.id ?? null;
}

/** The cause of an event that is about to be recorded without one, if it has one after all. */
export function causeOfOrphan(observer: Observer, event: LabEvent): number | null {
  const { sim, groupWatch } = observer;
  switch (event.type) {
    case 'brokerRegistration':
      return registrationCause(observer, event.broker, event.change === 'unfenced');
    case 'nodeStatus': {
      const { status, statusEvent } = sim.history.costs.conditions.of(event.node);
      return status === 'stopping' ? (statusEvent?.id ?? null) : null;
    }
    case 'leaderChanged':
      return event.election === 'reassignment' ? reassignmentStart(sim, event) : null;
    case 'commitFailed':
    case 'coordinatorLost': {
      if (event.type === 'coordinatorLost' && event.error === 'NETWORK_EXCEPTION')
        return sim.network.silencedBy(brokerName(event.broker), event.node);
      const partition = groupWatch.groups.get(event.group)?.group.shard.partition.index;
      if (partition === undefined || !COORDINATOR_ERRORS.has(event.error)) return null;
      return upset(sim, { topic: OFFSETS_TOPIC, partition });
    }
    default:
      return null;
  }
}
