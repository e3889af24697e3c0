// The groups of Kafka 0.8's consumers, which exist only as znodes under /consumers.
import { stateMap, type ClusterState, type GroupState } from './state';

export const isLegacyConsumer = ({ consumers }: ClusterState, node: string): boolean =>
  consumers[node]?.client === 'kafka-0.8';

export const legacyIdsPath = (group: string): string => `/consumers/${group}/ids`;

/** The nodes whose sessions hold a znode under the group's `ids`. */
export function legacyMembers({ znodeStats }: ClusterState, group: string): Set<string> {
  const prefix = `${legacyIdsPath(group)}/`;
  const paths = Object.keys(znodeStats).filter((path) => path.startsWith(prefix));
  return new Set(paths.flatMap((path) => znodeStats[path]?.ephemeralOwner ?? []));
}

export function legacyOffset(state: ClusterState, group: string, topic: string, partition: number): number | undefined {
  const data = state.znodes[`/consumers/${group}/offsets/${topic}/${partition}`];
  return typeof data === 'number' ? data : undefined;
}

/** For those topics, in the shape that a coordinator's group has. */
export function legacyProgress(
  state: ClusterState,
  group: string,
  topics: Iterable<string>,
): Pick<GroupState, 'committed' | 'lag'> {
  const progress: Pick<GroupState, 'committed' | 'lag'> = { committed: stateMap(), lag: stateMap() };
  for (const topic of topics) {
    state.topics[topic]?.partitions.forEach(({ highWatermark }, partition) => {
      const offset = legacyOffset(state, group, topic, partition);
      if (offset === undefined) return;
      (progress.committed[topic] ??= {})[partition] = offset;
      (progress.lag[topic] ??= {})[partition] = Math.max(0, highWatermark - offset);
    });
  }
  return progress;
}
