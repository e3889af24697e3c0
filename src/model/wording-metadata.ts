// The records of the metadata log, and the voters' roles, in words.
import type { MetadataRecord, PartitionFields } from './metadata-records';
import { partitionName } from './names';
import { serverName, type LoggedRecord, type VoterRole, type VoterState } from './quorum';
import { listed } from './wording-parts';

export const ROLE_MEANINGS: Record<VoterRole, string> = {
  Leader: 'It writes the metadata log.',
  Follower: 'It fetches the metadata log from the leader.',
  Unattached: 'It knows of no leader in its epoch.',
  Prospective: 'It asks the others whether they would vote for it, without raising its epoch.',
  Candidate: 'It has raised its epoch, and asks for votes.',
  Resigned: 'It has given up the lead.',
};

/** A leader acts as the controller only once it has committed a record of its own epoch. */
export const voterWord = ({ role, active }: Pick<VoterState, 'role' | 'active'>): string | undefined =>
  active ? 'active' : role?.toLowerCase();

/** Names every controller at once, if the nodes include them all. */
export function foldControllers(nodes: string[], controllers: readonly string[]): string[] {
  if (controllers.length < 2 || !controllers.every((each) => nodes.includes(each))) return nodes;
  return ['the controllers', ...nodes.filter((node) => !controllers.includes(node))];
}

const PARTITION_LISTS = {
  isr: 'ISR',
  eligibleLeaderReplicas: 'ELR',
  lastKnownElr: 'last known',
  replicas: 'replicas',
  addingReplicas: 'adding',
  removingReplicas: 'removing',
} as const;

/** A change has only the fields that change, so there an empty list is news. */
function partitionFields(fields: Partial<PartitionFields>, isChange: boolean): string {
  const { leader, leaderRecoveryState } = fields;
  const lists = Object.entries(PARTITION_LISTS).flatMap(([field, word]) => {
    const ids = fields[field as keyof typeof PARTITION_LISTS];
    return ids && (isChange || ids.length > 0) ? `${word} [${ids.join(', ')}]` : [];
  });
  return [
    ...(leader === undefined ? [] : [leader < 0 ? 'no leader' : `leader ${leader}`]),
    ...lists,
    ...(isChange && leaderRecoveryState !== undefined ? [leaderRecoveryState ? 'recovering' : 'recovered'] : []),
  ].join(', ');
}

export function describeRecord(logged: LoggedRecord): string {
  const { type, fields } = logged as unknown as MetadataRecord;
  const topic = logged.topic ?? 'a deleted topic';
  switch (type) {
    case 'LeaderChangeMessage':
      return `${serverName(fields.leaderId)} leads epoch ${logged.epoch}, by the votes of ${listed(fields.grantingVoters.map(serverName))}`;
    case 'NoOpRecord':
      return 'nothing has changed';
    case 'FeatureLevelRecord':
      return `${fields.name} is ${fields.featureLevel}`;
    case 'RegisterControllerRecord':
      return `${serverName(fields.controllerId)} registers`;
    case 'RegisterBrokerRecord':
      return `${serverName(fields.brokerId)} registers, with broker epoch ${fields.brokerEpoch}`;

    case 'BrokerRegistrationChangeRecord': {
      const fencing = fields.fenced === 1 ? 'is fenced' : 'is unfenced';
      return `${serverName(fields.brokerId)} ${fields.fenced ? fencing : 'is in controlled shutdown'}`;
    }
    case 'TopicRecord':
      return `${fields.name} is created`;
    case 'RemoveTopicRecord':
      return `${logged.topic ?? 'a topic'} is deleted`;
    case 'PartitionRecord':
    case 'PartitionChangeRecord':
      return `${partitionName(topic, fields.partitionId)}: ${partitionFields(fields, type === 'PartitionChangeRecord')}`;
    case 'ClearElrRecord':
      return `the ELRs of ${fields.topicName || 'every topic'} are cleared`;
    case 'ConfigRecord': {
      const change = fields.value === null ? `${fields.name} is removed` : `${fields.name}=${fields.value}`;
      return `${fields.resourceName || 'the cluster'}: ${change}`;
    }
    case 'ProducerIdsRecord':
      return `${serverName(fields.brokerId)} gets the producer ids below ${fields.nextProducerId}`;
  }
}
