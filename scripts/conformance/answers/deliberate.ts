import type { Case } from './case';

/** Why the lab differs from Kafka on purpose. docs/fidelity.md lists each in these words. */
export const REASONS = {
  fewerRequests:
    'ApiVersions lists only what the lab answers. That leaves out security, quotas, KRaft and the requests between controller and brokers, Fetch before version 4, and version 0 of OffsetCommit and OffsetFetch.',
  oldFormats:
    'Messages in the formats before v2 get UNSUPPORTED_FOR_MESSAGE_FORMAT instead of being converted. Kafka 4 dropped those formats.',
  topicCompression:
    'A batch is stored as its producer compressed it. The `compression.type` of a topic has no effect, as the lab only decompresses.',
  uncompressedCleaning: 'Compaction stores a batch that it rewrites uncompressed. Kafka compresses it again.',
  timestampBounds:
    'A record is taken whatever its timestamp: `message.timestamp.before.max.ms` and `message.timestamp.after.max.ms` have no effect. In Kafka 3.9 both are off by default.',
  wholeBatches:
    'A fetch response ends with a whole batch. Kafka fills the limit with the start of the next one, which clients throw away.',
  sessionsEndWithConnections:
    'A fetch session ends with its connection instead of waiting to be evicted. The client starts a new one, as it does after an eviction.',
  noLeftovers:
    'When a topic is deleted during its reassignment, the request leaves `/admin/reassign_partitions` with it. Kafka leaves it there, and can leave a stray log.',
  namedCauses:
    'Where Kafka lets an exception escape as UNKNOWN_SERVER_ERROR, the lab refuses with INVALID_RECORD or INVALID_CONFIG and names the cause.',
};

/** Declares that the lab differs in this case. `sign` is a piece of the difference, by which the replay knows it. */
export const onPurpose = (reason: keyof typeof REASONS, sign: string, declared: Case): Case => ({
  ...declared,
  deliberate: { reason: REASONS[reason], sign },
});
