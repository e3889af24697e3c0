// What OffsetCommit and TxnOffsetCommit have in common: which partitions count, and the answer for each.
import { ErrorCode, type OffsetCommitResponseTopic } from '../../protocol';
import type { Broker } from '../broker/broker';
import type { Commit } from './offsets';

interface Asked {
  partitionIndex: number;
  committedOffset: number;
  committedLeaderEpoch: number;
  committedMetadata: string | null;
  commitTimestamp?: number;
}

export class CommitRequest {
  /** Those that may be stored. */
  readonly commits: Commit[] = [];
  private readonly topics: OffsetCommitResponseTopic[];
  private readonly known: { errorCode: number }[] = [];
  private readonly storable: { errorCode: number }[] = [];

  constructor(
    { metadata, config, sim }: Broker,
    topics: readonly { name: string; partitions: readonly Asked[] }[],
    retentionMs = -1,
  ) {
    this.topics = topics.map(({ name: topic, partitions }) => ({
      name: topic,
      partitions: partitions.map(
        ({
          partitionIndex: partition,
          committedOffset,
          committedLeaderEpoch,
          committedMetadata,
          commitTimestamp = -1,
        }) => {
          if (!metadata.partition(topic, partition))
            return { partitionIndex: partition, errorCode: ErrorCode.UNKNOWN_TOPIC_OR_PARTITION };
          const answer = { partitionIndex: partition, errorCode: ErrorCode.OFFSET_METADATA_TOO_LARGE };
          this.known.push(answer);
          const value = {
            offset: committedOffset,
            leaderEpoch: committedLeaderEpoch,
            metadata: committedMetadata ?? '',
            commitTimestamp: commitTimestamp === -1 ? sim.timestampMs : commitTimestamp,
            expireTimestamp: retentionMs === -1 ? -1 : sim.timestampMs + retentionMs,
          };
          if (value.metadata.length > config.settings['offset.metadata.max.bytes']) return answer;
          this.storable.push(answer);
          this.commits.push({ topic, partition, value, logOffset: -1 });
          return answer;
        },
      ),
    }));
  }

  /** A request that names no existing partition never reaches the coordinator. */
  get isEmpty(): boolean {
    return this.known.length === 0;
  }

  /** The response when the coordinator turns the whole request down. */
  refused(errorCode: number): { topics: OffsetCommitResponseTopic[] } {
    for (const answer of this.known) answer.errorCode = errorCode;
    return { topics: this.topics };
  }

  /** The response once the write has ended. */
  written(errorCode: number): { topics: OffsetCommitResponseTopic[] } {
    for (const answer of this.storable) answer.errorCode = errorCode;
    return { topics: this.topics };
  }
}
