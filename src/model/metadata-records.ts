// The records of the metadata log, with those of Kafka's fields that the lab has a use for.
import type { MetadataRecordType } from './quorum';

type Ids = readonly number[];

/** A partition as the controller and the brokers hold it. */
export type PartitionFields = {
  replicas: Ids;
  isr: Ids;
  removingReplicas: Ids;
  addingReplicas: Ids;
  /** −1 for none. */
  leader: number;
  /** 1 after an unclean election, until the leader reports that it has recovered. */
  leaderRecoveryState: number;
  /** Replicas outside the ISR that are known to have every committed record. */
  eligibleLeaderReplicas: Ids;
  /** The last leader, while the partition has none. */
  lastKnownElr: Ids;
};

type OfPartition = { partitionId: number; topicId: string };

export interface RecordFields extends Record<MetadataRecordType, object> {
  LeaderChangeMessage: { leaderId: number; voters: Ids; grantingVoters: Ids };
  NoOpRecord: Record<string, never>;
  FeatureLevelRecord: { name: string; featureLevel: number };
  RegisterControllerRecord: { controllerId: number; incarnationId: string };
  RegisterBrokerRecord: {
    brokerId: number;
    incarnationId: string;
    /** The offset of the record that first registered this incarnation. */
    brokerEpoch: number;
    fenced: boolean;
    inControlledShutdown: boolean;
  };
  /** `fenced` is 1 to fence and −1 to unfence. */
  BrokerRegistrationChangeRecord: { brokerId: number; brokerEpoch: number; fenced?: 1 | -1; inControlledShutdown?: 1 };
  TopicRecord: { name: string; topicId: string };
  RemoveTopicRecord: { topicId: string };
  PartitionRecord: OfPartition & PartitionFields & { leaderEpoch: number; partitionEpoch: number };
  /** Each one raises the partition epoch. One with a `leader`, even the same, raises the leader epoch too. */
  PartitionChangeRecord: OfPartition & Partial<PartitionFields>;
  /** The empty name stands for every topic. */
  ClearElrRecord: { topicName: string };
  /** `resourceType` is 2 for a topic and 4 for a broker, where the empty name is the cluster. A null value deletes. */
  ConfigRecord: { resourceType: number; resourceName: string; name: string; value: string | null };
  ProducerIdsRecord: { brokerId: number; brokerEpoch: number; nextProducerId: number };
}

export type MetadataRecord = {
  [Type in MetadataRecordType]: { type: Type; fields: RecordFields[Type] };
}[MetadataRecordType];
