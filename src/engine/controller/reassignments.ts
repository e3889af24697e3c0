import type { EventTypes } from '../../model/events';
import { sameList } from '../collections';
import { reassignmentStart } from '../ledger/blame';
import type { Flow } from '../sim/flow';
import {
  REASSIGN_PARTITIONS,
  assignmentOf,
  topicPath,
  topicZnode,
  type ReassignZnode,
  type TopicZnode,
} from '../zookeeper/paths';
import type { PartitionInfo, TopicInfo } from './context';
import type { Controller } from './controller';
import { electForReassignment } from './leadership';

export const isMoving = ({ adding, removing }: PartitionInfo): boolean => adding.length + removing.length > 0;
export const originalReplicas = ({ replicas, adding }: PartitionInfo): number[] =>
  replicas.filter((id) => !adding.includes(id));
const targetReplicas = ({ replicas, removing }: PartitionInfo): number[] =>
  replicas.filter((id) => !removing.includes(id));

/** Moves replicas: the new ones are added beside the old, and the old go only once all the new are in sync. */
export class Reassignments {
  constructor(private readonly controller: Controller) {}

  /** Takes up what `/admin/reassign_partitions` asks for, and watches for the next request. */
  *readRequests(): Flow {
    const { store, context, enqueue } = this.controller;
    const [znode] = yield* store.watch('data', [REASSIGN_PARTITIONS], () => enqueue(() => this.readRequests()));
    for (const request of (znode?.data as ReassignZnode | undefined)?.partitions ?? []) {
      const partition = context.topics.get(request.topic)?.partitions[request.partition];
      if (!partition || partition.topic.undeleted) yield* this.dropRequest(request.topic, request.partition);
      else if (!isMoving(partition) || !sameList(targetReplicas(partition), request.replicas))
        yield* this.start(partition, request.replicas);
    }
  }

  /** For the admin request, which takes the place of any entry in the znode. */
  *override(partition: PartitionInfo, target: readonly number[]): Flow {
    yield* this.dropRequest(partition.topic.name, partition.index);
    yield* this.start(partition, target);
  }

  /** Goes on with the moves that wait for one of these brokers. A new controller names none, and goes on with all. */
  *resume(brokerIds?: readonly number[]): Flow {
    for (const partition of this.controller.context.partitions().filter(isMoving)) {
      if (!brokerIds || targetReplicas(partition).some((id) => brokerIds.includes(id))) yield* this.advance(partition);
    }
  }

  *finishIfInSync(partition: PartitionInfo): Flow {
    if (isMoving(partition) && !partition.topic.undeleted && this.isInSync(partition)) yield* this.finish(partition);
  }

  private *start(partition: PartitionInfo, target: readonly number[]): Flow {
    const before = partition.replicas;
    const original = originalReplicas(partition);
    partition.adding = target.filter((id) => !original.includes(id));
    partition.removing = original.filter((id) => !target.includes(id));
    partition.replicas = [...target, ...partition.removing];
    yield* this.store(partition.topic);
    this.report(partition, 'started');
    // These were being added by a move that this one replaces.
    yield* this.remove(
      partition,
      before.filter((id) => !partition.replicas.includes(id)),
    );
    yield* this.advance(partition);
  }

  private *advance(partition: PartitionInfo): Flow {
    if (!isMoving(partition) || this.isInSync(partition)) return yield* this.finish(partition);
    yield* this.controller.store.changeStates([partition], 'reassignment', (current) => current);
    this.controller.messenger.announce([partition], () => true);
  }

  private isInSync(partition: PartitionInfo): boolean {
    return targetReplicas(partition).every((id) => partition.state?.isr.includes(id));
  }

  private *finish(partition: PartitionInfo): Flow {
    const { store, messenger, context } = this.controller;
    const { removing } = partition;
    const { sim } = this.controller.broker;
    sim.cause ??= reassignmentStart(sim, { topic: partition.topic.name, partition: partition.index });
    this.report(partition, 'in-sync');
    partition.replicas = targetReplicas(partition);
    partition.adding = partition.removing = [];
    yield* store.changeStates([partition], 'reassignment', (current) =>
      electForReassignment(partition.replicas, current, context.isLive),
    );
    messenger.announce([partition], () => true);
    yield* this.remove(partition, removing);
    yield* this.store(partition.topic);
    yield* this.dropRequest(partition.topic.name, partition.index);
    messenger.updateMetadata([partition]);
    this.report(partition, 'completed');
  }

  /** Takes each replica out of the ISR, under a leader epoch of its own, and has its broker delete it. */
  private *remove(partition: PartitionInfo, brokerIds: readonly number[]): Flow {
    const { messenger, elections, context } = this.controller;
    for (const id of brokerIds) {
      messenger.stopReplicas(id, [partition]);
      yield* elections.removeFromIsr(id, [partition]);
    }
    for (const id of brokerIds) messenger.deleteReplicas(id, [partition]);
    partition.offline = !context.isLive(partition.state?.leader ?? -1);
    if (partition.offline) yield* elections.bringOnline();
  }

  private *store(topic: TopicInfo): Flow {
    const { store } = this.controller;
    const path = topicPath(topic.name);
    // Partitions may have been added that the controller has yet to hear of.
    const [stored] = yield* store.read([path]);
    if (!stored?.stat) return;
    const unheard = assignmentOf(stored.data as TopicZnode).slice(topic.partitions.length);
    const moves = (of: 'adding' | 'removing'): Record<number, readonly number[]> =>
      Object.fromEntries(topic.partitions.filter((each) => each[of].length > 0).map((each) => [each.index, each[of]]));
    const assignment = [...topic.partitions.map(({ replicas }) => replicas), ...unheard];
    const data = {
      ...topicZnode(topic.id, assignment),
      adding_replicas: moves('adding'),
      removing_replicas: moves('removing'),
    };
    const [result] = yield* store.write([{ op: 'setData', path, data, version: stored.stat.version }]);
    if (result?.code === 'BAD_VERSION') yield* this.store(topic);
  }

  /** Removes the partition's entry from the znode, and the znode with its last entry. */
  *dropRequest(topic: string, index: number): Flow {
    const { store } = this.controller;
    const [znode] = yield* store.read([REASSIGN_PARTITIONS]);
    const requests = (znode?.data as ReassignZnode | undefined)?.partitions ?? [];
    const partitions = requests.filter((request) => request.topic !== topic || request.partition !== index);
    if (partitions.length === requests.length) return;
    const path = REASSIGN_PARTITIONS;
    yield* store.write([
      partitions.length > 0 ? { op: 'setData', path, data: { version: 1, partitions } } : { op: 'delete', path },
    ]);
  }

  private report(
    { topic, index, replicas, adding, removing }: PartitionInfo,
    phase: EventTypes['reassignment']['phase'],
  ): void {
    this.controller.broker.sim.record({
      type: 'reassignment',
      topic: topic.name,
      partition: index,
      phase,
      replicas,
      adding,
      removing,
    });
  }
}
