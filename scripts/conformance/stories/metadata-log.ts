// Turns the records of a KRaft metadata log, Kafka's or the lab's, into tracks.
import { partitionName } from '../../../src/model/names';
import type { Chronicle } from './chronicle';

export interface MetadataEntry {
  /** On the story's clock. */
  timeMs: number;
  /** Such as `PartitionChangeRecord`. */
  type: string;
  fields: Record<string, unknown>;
}

const PARTITION_FIELDS = ['leader', 'isr', 'replicas', 'leaderRecoveryState', 'eligibleLeaderReplicas', 'lastKnownElr'];
const NEW_PARTITION_FIELDS = ['leader', 'isr', 'replicas', 'leaderEpoch', 'partitionEpoch'];

const show = (fields: Record<string, unknown>, names: string[]): string =>
  names.flatMap((name) => (fields[name] === undefined ? [] : `${name} ${JSON.stringify(fields[name])}`)).join(', ');

/** Undefined for a change of its log directories. */
function brokerChange({ fenced, inControlledShutdown }: Record<string, unknown>): string | undefined {
  if (inControlledShutdown) return 'in controlled shutdown';
  return fenced === 1 ? 'fenced' : fenced === -1 ? 'unfenced' : undefined;
}

/** Returns the names of the topics, by id. */
export function readMetadataLog(entries: readonly MetadataEntry[], chronicle: Chronicle): Map<string, string> {
  const names = new Map<string, string>();
  for (const { timeMs, type, fields } of entries) {
    if (type === 'TopicRecord') names.set(String(fields.topicId), String(fields.name));
    const topic = names.get(String(fields.topicId)) ?? '';
    const partition = partitionName(topic, Number(fields.partitionId));
    switch (type) {
      // Chance decides which controller wins, and after how many epochs.
      case 'LeaderChangeMessage':
        chronicle.metadata(timeMs, 'quorum', 'a leader is elected');
        break;
      case 'RegisterBrokerRecord':
        chronicle.metadata(timeMs, `broker ${fields.brokerId}`, 'registered');
        break;
      case 'BrokerRegistrationChangeRecord': {
        const change = brokerChange(fields);
        if (change) chronicle.metadata(timeMs, `broker ${fields.brokerId}`, change);
        break;
      }
      case 'TopicRecord':
      case 'RemoveTopicRecord':
        chronicle.metadata(timeMs, topic, type, topic);
        break;
      case 'PartitionRecord':
        chronicle.metadata(timeMs, partition, `created with ${show(fields, NEW_PARTITION_FIELDS)}`, topic);
        break;
      case 'PartitionChangeRecord':
        chronicle.metadata(timeMs, partition, show(fields, PARTITION_FIELDS), topic);
        break;
    }
  }
  return names;
}
