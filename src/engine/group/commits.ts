// What OffsetCommit and TxnOffsetCommit have in common: which partitions count, and the answer for each.
import { ErrorCode, type OffsetCommitResponsePartition, type OffsetCommitResponseTopic } from '../../protocol';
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

  /** The newest versions name a topic by its id alone. */
  constructor(
    { metadata, config, sim, world }: Broker,
    topics: readonly { name: string; topicId?: string; partitions: readonly Asked[] }[],
    retentionMs = -1,
  ) {
    this.topics = topics.map(({ partitions, ...named }) => {
      const topic =
        named.topicId === undefined ? metadata.topics.get(named.name) : metadata.topicsById.get(named.topicId);
      const answerFor = (asked: Asked): OffsetCommitResponsePartition => {
        const { partitionIndex, commitTimestamp = -1 } = asked;
        if (!topic && named.topicId !== undefined) return { partitionIndex, errorCode: ErrorCode.UNKNOWN_TOPIC_ID };
        if (!topic?.partitions.has(partitionIndex))
          return { partitionIndex, errorCode: ErrorCode.UNKNOWN_TOPIC_OR_PARTITION };
        const answer = { partitionIndex, errorCode: ErrorCode.OFFSET_METADATA_TOO_LARGE };
        this.known.push(answer);
        const value = {
          offset: asked.committedOffset,
          leaderEpoch: asked.committedLeaderEpoch,
          metadata: asked.committedMetadata ?? '',
          commitTimestamp: commitTimestamp === -1 ? sim.timestampMs : commitTimestamp,
          expireTimestamp: retentionMs === -1 ? -1 : sim.timestampMs + retentionMs,
          topicId: world.mode === 'kraft' ? topic.id : undefined,
        };
        if (value.metadata.length > config.settings['offset.metadata.max.bytes']) return answer;
        this.storable.push(answer);
        this.commits.push({ topic: topic.name, partition: partitionIndex, value, logOffset: -1 });
        return answer;
      };
      return { ...named, partitions: partitions.map(answerFor) };
    });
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
