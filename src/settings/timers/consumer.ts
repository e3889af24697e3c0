import { formatDuration } from '../../model/duration';
import { resolveSettings } from '../resolve';
import { timeRange } from '../units';
import { NETWORK_TIMERS } from './network';
import type { Reading, Timers } from './timer';

const BROKER_DECIDES =
  'This config has `group.protocol=consumer`. There the broker decides, by `group.consumer.session.timeout.ms` and `group.consumer.heartbeat.interval.ms`.';

const isClassic = ({ written }: Reading<'consumer'>): boolean =>
  written('group.protocol')?.toLowerCase() !== 'consumer';

/** `gap` gives the time between heartbeats, for a client where that is not just the interval. */
export function sessionMeaning(
  reading: Reading<'consumer'>,
  gap?: (reading: Reading<'consumer'>) => { ms: number; because: string },
): string {
  if (!isClassic(reading)) return BROKER_DECIDES;
  const { ms, get, cite, broker } = reading;
  const { 'group.min.session.timeout.ms': min, 'group.max.session.timeout.ms': max } =
    broker ?? resolveSettings('broker');
  if (ms < min || ms > max) {
    const who = broker ? 'These brokers accept' : 'A broker with default settings accepts';
    return `${who} ${formatDuration(min)} to ${formatDuration(max)}, so the consumer cannot join: INVALID_SESSION_TIMEOUT.`;
  }
  const interval = gap?.(reading) ?? { ms: get('heartbeat.interval.ms'), because: cite('heartbeat.interval.ms') };
  if (interval.ms >= ms) return `With ${interval.because}, the session runs out between two heartbeats.`;
  return `With ${interval.because}, a crash is noticed after ${timeRange(ms - interval.ms, ms)}. Until then nobody reads its partitions.`;
}

export const CONSUMER_TIMERS: Timers<'consumer'> = {
  ...NETWORK_TIMERS,
  'session.timeout.ms': {
    summary: 'How long a consumer may be silent before its group counts it as dead.',
    enforcedBy: 'The group coordinator, on a broker.',
    resetBy: 'Each heartbeat and offset commit, and the answers to JoinGroup and SyncGroup.',
    onExpiry: 'The coordinator removes the member, and the group rebalances. A closed connection alone removes nobody.',
    differs:
      "Under `group.protocol=consumer` it must not be set: the broker's `group.consumer.session.timeout.ms` applies.",
    alone: (time) => `A crash is noticed within ${time}. Until then nobody reads its partitions.`,
    meaning: sessionMeaning,
  },
  'heartbeat.interval.ms': {
    summary: 'How often a consumer tells its coordinator that it is alive, and learns whether it must rejoin.',
    enforcedBy: "The consumer's heartbeat thread, which runs even while the application is busy.",
    resetBy: 'Each heartbeat that it sends.',
    onExpiry: 'It sends the next heartbeat. Nothing fails until `session.timeout.ms` passes without one.',
    differs:
      "Under `group.protocol=consumer` it must not be set: the broker's `group.consumer.heartbeat.interval.ms` applies.",
    meaning: (reading) => {
      if (!isClassic(reading)) return BROKER_DECIDES;
      const { ms, time, get, cite } = reading;
      if (ms <= 0) return 'Heartbeats follow each other without a pause.';
      const chances = Math.ceil(get('session.timeout.ms') / ms) - 1;
      const due = chances === 1 ? 'only 1 heartbeat falls' : `${chances} heartbeats fall`;
      return `The consumer hears of a rebalance within ${time}. With ${cite('session.timeout.ms')}, ${due} due before a session ends.`;
    },
  },
  'max.poll.interval.ms': {
    summary: 'How long the application may take between two calls of `poll()`.',
    enforcedBy:
      "The consumer's own heartbeat thread. The coordinator sees no polls; it uses this value as the time that members get to rejoin.",
    resetBy: 'Each call of `poll()`.',
    alone: (time) => `Whatever one poll returns must be processed within ${time}.`,
    onExpiry:
      'The consumer leaves the group, which rebalances. Its next commit fails, so its records are processed again. A static member only stops its heartbeats, and is removed when its session ends.',
    differs:
      'Under `group.protocol=consumer` the group does not wait for a busy member; only the partitions that it must give up do.',
    meaning: (reading) => {
      const { ms, time, get, cite } = reading;
      const each = Math.floor(ms / get('max.poll.records'));
      const budget = each < 1 ? 'less than 1 ms' : formatDuration(each);
      return `With ${cite('max.poll.records')}, a full batch may take ${budget} per record. A busy member can hold up ${isClassic(reading) ? 'a rebalance' : 'the partitions that it must give up'} for ${time}.`;
    },
  },
  'rebalance.timeout.ms': {
    summary: 'How long the group waits for this member to rejoin once a rebalance has begun.',
    enforcedBy: 'The group coordinator, which takes the longest value among the members.',
    resetBy: 'Each new rebalance. Outside a rebalance it does not run, so it does not limit processing.',
    onExpiry: 'Members that have not rejoined are removed, and the others go on without them.',
    meaning: ({ time }) => `A member that is busy, but still sends heartbeats, can hold up a rebalance for ${time}.`,
  },
  'auto.commit.interval.ms': {
    summary: 'How often a consumer commits its position by itself.',
    enforcedBy: 'The consumer, inside `poll()`. No background thread commits.',
    resetBy: 'Each automatic commit, and each new assignment.',
    onExpiry: 'The next `poll()` commits the offsets after the records that it has already returned.',
    meaning: ({ time, get }) =>
      get('enable.auto.commit')
        ? `After a crash, about the last ${time} of records are processed again; more if a batch takes longer than that.`
        : 'It has no effect, since `enable.auto.commit` is false.',
  },
  'fetch.max.wait.ms': {
    summary: 'How long a broker may hold a fetch that has too little data to return.',
    enforcedBy: "The partition's leader.",
    resetBy: 'Each new fetch.',
    onExpiry: 'The broker answers with what it has, even nothing, and the consumer fetches again.',
    meaning: ({ ms, time, get, cite }) => {
      if (ms >= get('request.timeout.ms'))
        return `This is not below ${cite('request.timeout.ms')}, so idle fetches time out.`;
      return get('fetch.min.bytes') <= 1
        ? `With ${cite('fetch.min.bytes')}, a new record ends the wait at once. An idle consumer fetches every ${time}.`
        : `With ${cite('fetch.min.bytes')}, records on a quiet topic can wait ${time}.`;
    },
  },
  'default.api.timeout.ms': {
    summary: 'How long a blocking call such as `commitSync()` or `position()` may take when it is given no timeout.',
    enforcedBy: 'The consumer, on the thread that calls.',
    resetBy: 'Each call. Retries inside a call do not reset it.',
    onExpiry: 'The call throws TimeoutException. A commit may have been stored all the same.',
    meaning: ({ time }) => `While the coordinator is away, a synchronous commit keeps trying for ${time}.`,
  },
  'request.timeout.ms': {
    summary: 'How long a consumer waits for the answer to one request.',
    enforcedBy: 'The consumer.',
    resetBy: 'Each request has its own timer.',
    onExpiry: 'The consumer closes the connection, finds the leader or the coordinator again, and retries.',
    meaning: (reading) => {
      const { ms, time, get, cite } = reading;
      if (!isClassic(reading)) return `A broker that hangs is given up on after ${time}.`;
      const join = formatDuration(Math.max(ms, get('max.poll.interval.ms') + 5000));
      return `A broker that hangs is given up on after ${time}. With ${cite('max.poll.interval.ms')}, JoinGroup gets ${join}.`;
    },
  },
};
