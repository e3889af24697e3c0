import { topicEntity } from '../broker/config';
import type { StoredMetadata } from '../stored-metadata';
import type { PartitionImage } from './image';
import type { QuorumWatch } from './watch';

export function committedMetadata(watch: QuorumWatch): StoredMetadata {
  const { image } = watch;
  const leadership = (topic: string, index: number): PartitionImage | undefined =>
    image.topics.get(topic)?.partitions[index];
  return {
    get version() {
      return watch.version;
    },
    get controllerId() {
      return watch.leader;
    },
    get topics() {
      return [...image.topics.keys()];
    },
    replicasOf: (topic) => image.topics.get(topic)?.partitions.map(({ replicas }) => replicas) ?? [],
    leadership,
    awaitedReplica(topic, index) {
      const { isr = [], eligibleLeaderReplicas: elr = [], lastKnownElr: [last] = [] } = leadership(topic, index) ?? {};
      return isr[0] ?? elr.find((id) => id === last) ?? elr[0] ?? last;
    },
    partition(topic, index) {
      const {
        leader = -1,
        leaderEpoch = -1,
        isr = [],
        ...lists
      } = leadership(topic, index) ?? ({} as Partial<PartitionImage>);
      const { addingReplicas = [], removingReplicas = [], eligibleLeaderReplicas: elr = [], lastKnownElr = [] } = lists;
      return { leader, addingReplicas, removingReplicas, isr, elr, lastKnownElr, leaderEpoch };
    },
    topic: (topic) => ({ config: image.configs.get(topicEntity(topic)) ?? {}, markedForDeletion: false }),
    registration(id) {
      const { fenced = false, inControlledShutdown = false } = image.brokers.get(id) ?? {};
      return { registered: image.brokers.has(id), fenced, inControlledShutdown: inControlledShutdown && !fenced };
    },
  };
}
