import { resolveSettings, type LEGACY_CONSUMER, type Settings } from '../../../settings';

export type LegacySettings = Settings<typeof LEGACY_CONSUMER>;

/** The settings with which the fetching code of today's consumer behaves as 0.8's did. */
export function asFetchSettings(legacy: LegacySettings): Settings<'consumer'> {
  return {
    ...resolveSettings('consumer'),
    // Its iterator hands out one message at a time, and that is what moves the offset to commit.
    'max.poll.records': 1,
    'allow.auto.create.topics': false,
    'enable.auto.commit': legacy['auto.commit.enable'],
    'auto.offset.reset': legacy['auto.offset.reset'] === 'smallest' ? 'earliest' : 'latest',
    'fetch.min.bytes': legacy['fetch.min.bytes'],
    'fetch.max.wait.ms': legacy['fetch.wait.max.ms'],
    'max.partition.fetch.bytes': legacy['fetch.message.max.bytes'],
    'request.timeout.ms': legacy['socket.timeout.ms'],
    'retry.backoff.ms': legacy['refresh.leader.backoff.ms'],
    'retry.backoff.max.ms': legacy['refresh.leader.backoff.ms'],
  };
}
