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

export const TOPIC_TIMERS: Timers<'topic'> = {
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
  'log.roll.ms': brokerDefault(roll, [], '`log.roll.hours`'),
  'log.roll.hours': brokerDefault(roll, ['log.roll.ms']),
  'log.retention.ms': brokerDefault(retention, [], '`log.retention.minutes`, or else `log.retention.hours`'),
  'log.retention.minutes': brokerDefault(retention, ['log.retention.ms'], '`log.retention.hours`'),
  'log.retention.hours': brokerDefault(retention, ['log.retention.ms', 'log.retention.minutes']),
};
