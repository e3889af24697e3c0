import { MODES, type Mode } from '../modes';
import type { Case } from './case';

/** Why the lab differs from Kafka on purpose. docs/fidelity.md lists each in these words. */
export const REASONS = {
  fewerRequests:
    'ApiVersions lists only what the lab answers. That leaves out security, quotas, share and streams groups, the requests between controllers and brokers, Fetch before version 4, and version 0 of OffsetCommit and OffsetFetch.',
  fewerFeatures:
    'The lab has each of its features at one level, and has no share groups, streams groups, dynamic quorum or version 2 of transactions.',
  oldFormats:
    'Messages in the formats before v2 get UNSUPPORTED_FOR_MESSAGE_FORMAT instead of being converted. Kafka 4 dropped those formats.',
  topicCompression:
    'A batch is stored as its producer compressed it. The `compression.type` of a topic has no effect, as the lab only decompresses.',
  uncompressedCleaning: 'Compaction stores a batch that it rewrites uncompressed. Kafka compresses it again.',
  wholeBatches:
    'A fetch response ends with a whole batch. Kafka fills the limit with the start of the next one, which clients throw away.',
  sessionsEndWithConnections:
    'A fetch session ends with its connection instead of waiting to be evicted. The client starts a new one, as it does after an eviction.',
  noLeftovers:
    'When a topic is deleted during its reassignment, the request leaves `/admin/reassign_partitions` with it. Kafka leaves it there, and can leave a stray log.',
  markersWait:
    'The marker for a partition without a leader waits for one, as in Kafka 3.9. Kafka 4.4.0 takes the partition for deleted and skips it, which leaves a committed transaction open there.',
  namedCauses:
    'Where Kafka lets an exception escape as UNKNOWN_SERVER_ERROR, the lab refuses with INVALID_RECORD or INVALID_CONFIG and names the cause.',
};

/** Declares that the lab differs in this case. `sign` is a piece of the difference, by which the replay knows it. */
export function onPurpose(reason: keyof typeof REASONS, sign: string, declared: Case, only?: Mode): Case {
  const entries = (only ? [only] : MODES).map((mode) => [mode, { reason: REASONS[reason], sign }]);
  return { ...declared, deliberate: { ...Object.fromEntries(entries), ...declared.deliberate } };
}
