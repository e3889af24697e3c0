// A topic's timers. The broker has each of them too, as the default for its topics.
import type { Reading, Timer, TimerFacts, Timers } from './timer';

type LogTimer = TimerFacts & { meaning: (reading: Pick<Reading<'topic'>, 'ms' | 'time'>) => string };

const roll: LogTimer = {
  summary: 'How much time one log segment may span.',
  enforcedBy: 'Each replica, when it appends a batch.',
  resetBy: "Each new segment. It is measured by the records' timestamps, from the segment's first batch.",
  onExpiry: 'The next append starts a new segment. Retention deletes whole segments only.',
  meaning: ({ time }) =>
    `A segment spans up to ${time}, so its first records can outlive the retention time by that much.`,
};

const retention: LogTimer & { unlimited: true } = {
  summary: 'How long records are kept, whether or not anyone has read them.',
  enforcedBy: 'Each replica, every `log.retention.check.interval.ms`.',
  resetBy: "Each newer record in the same segment: a segment's age is that of its newest timestamp.",
  onExpiry:
    'The whole segment is deleted. A consumer that was still in it starts again where `auto.offset.reset` says.',
  unlimited: true,
  meaning: ({ ms, time }) =>
    ms < 0
      ? 'Records are never deleted for their age.'
      : `A consumer that falls more than ${time} behind can miss records.`,
};

const CLEANER = "Each replica's log cleaner.";

const fileDelay: LogTimer = {
  summary: "How long a deleted segment's files stay, renamed to `.deleted`.",
  enforcedBy: 'Each replica.',
  resetBy: 'Nothing: it runs once for each segment that is deleted or compacted.',
  onExpiry: 'The files are removed, and their space is free. A read that is still sending from them fails.',
  meaning: ({ time }) => `A read that began before the deletion has ${time} to finish.`,
};

const tombstones: LogTimer = {
  summary: 'How long a compacted topic keeps a tombstone.',
  enforcedBy: CLEANER,
  resetBy: 'Nothing: it starts at the first cleaning that meets the tombstone.',
  onExpiry: 'The next cleaning removes the tombstone. Without new records there is no next cleaning.',
  meaning: ({ time }) =>
    `A consumer that takes longer than ${time} to read the topic from its start can miss a deletion.`,
};

const minLag: LogTimer = {
  summary: 'How long a record is safe from compaction.',
  enforcedBy: CLEANER,
  resetBy: "Each newer record in the same segment: a segment's age is that of its newest timestamp.",
  onExpiry: 'The segment may be cleaned, once it is no longer the active one.',
  meaning: ({ ms, time }) =>
    ms === 0
      ? 'Any segment but the active one may be cleaned.'
      : `A consumer that stays within ${time} of the end sees every value.`,
};

const maxLag: LogTimer = {
  summary: 'How long a record may wait for compaction.',
  enforcedBy: CLEANER,
  resetBy: "Nothing: it is measured from the timestamp of a segment's first batch.",
  onExpiry: 'The log is cleaned, however little of it is dirty. The active segment rolls with its next append.',
  meaning: ({ time }) => `While records keep coming, a replaced value can stay for about ${time}.`,
};

const skew = (side: 'behind' | 'ahead of'): LogTimer => ({
  summary: `How far a record's own timestamp may be ${side} the broker's clock.`,
  enforcedBy: "The partition's leader, on each send, unless the topic has `message.timestamp.type=LogAppendTime`.",
  onExpiry: 'It is a bound, not a timer. A batch with such a record is refused with INVALID_TIMESTAMP.',
  meaning: ({ time }) => `A producer's clock may be ${time} ${side} the broker's.`,
});

export const TOPIC_TIMERS: Timers<'topic'> = {
  'message.timestamp.before.max.ms': skew('behind'),
  'message.timestamp.after.max.ms': skew('ahead of'),
  'file.delete.delay.ms': fileDelay,
  'delete.retention.ms': tombstones,
  'min.compaction.lag.ms': minLag,
  'max.compaction.lag.ms': maxLag,
  'segment.ms': roll,
  'retention.ms': {
    ...retention,
    meaning: (reading) =>
      reading.get('cleanup.policy').includes('delete')
        ? retention.meaning(reading)
        : `It has no effect with ${reading.cite('cleanup.policy')}.`,
  },
};

type Stronger = 'log.roll.ms' | 'log.retention.ms' | 'log.retention.minutes';

/** `stronger` lists the settings, in a finer unit, that win over this one. */
function brokerDefault(timer: LogTimer, stronger: Stronger[], fallback?: string): Timer<'broker'> {
  return {
    ...timer,
    summary: `${timer.summary} A topic's own setting wins.`,
    fallback,
    meaning: (reading) => {
      const winner = stronger.find((name) => reading.get(name) !== null);
      return winner ? `It has no effect, since ${reading.cite(winner)} is set too.` : timer.meaning(reading);
    },
  };
}

export const BROKER_LOG_TIMERS = {
  'log.message.timestamp.before.max.ms': brokerDefault(skew('behind'), []),
  'log.message.timestamp.after.max.ms': brokerDefault(skew('ahead of'), []),
  'log.segment.delete.delay.ms': brokerDefault(fileDelay, []),
  'log.cleaner.delete.retention.ms': brokerDefault(tombstones, []),
  'log.cleaner.min.compaction.lag.ms': brokerDefault(minLag, []),
  'log.cleaner.max.compaction.lag.ms': brokerDefault(maxLag, []),
  'log.cleaner.backoff.ms': {
    summary: 'How long the log cleaner sleeps when no log is due.',
    enforcedBy: CLEANER,
    resetBy: 'Each look that finds nothing to clean.',
    onExpiry: 'It looks again, and compacts the logs that are dirty enough.',
    meaning: ({ time }) => `A log that becomes due is compacted within about ${time}.`,
  } satisfies Timer<'broker'>,
  'log.roll.ms': brokerDefault(roll, [], '`log.roll.hours`'),
  'log.roll.hours': brokerDefault(roll, ['log.roll.ms']),
  'log.retention.ms': brokerDefault(retention, [], '`log.retention.minutes`, or else `log.retention.hours`'),
  'log.retention.minutes': brokerDefault(retention, ['log.retention.ms'], '`log.retention.hours`'),
  'log.retention.hours': brokerDefault(retention, ['log.retention.ms', 'log.retention.minutes']),
};
