import { formatDuration } from '../../model/duration';
import type { LEGACY_CONSUMER } from '../definitions';
import type { Timers } from './timer';

export const LEGACY_CONSUMER_TIMERS: Timers<typeof LEGACY_CONSUMER> = {
  'zookeeper.session.timeout.ms': {
    summary: 'How long ZooKeeper waits to hear from a consumer before it ends its session.',
    enforcedBy: 'ZooKeeper, which keeps it between 2 and 20 of its ticks.',
    resetBy: 'Each ping or request. A thread of its own sends them, however slow the application is.',
    onExpiry:
      'Its id and owner znodes go, and every other member rebalances. It goes on consuming until it learns of that.',
    meaning: ({ time }) => `The partitions of a consumer that crashes are not read for about ${time}.`,
  },
  'rebalance.backoff.ms': {
    summary: 'How long a consumer waits after an attempt to rebalance has failed.',
    enforcedBy: 'The consumer.',
    resetBy: 'Each failed attempt.',
    onExpiry: 'It tries again, or after its last attempt throws ConsumerRebalanceFailedException.',
    meaning: ({ ms, get, cite }) =>
      `With ${cite('rebalance.max.retries')}, its last attempt comes ${formatDuration(ms * Math.max(0, get('rebalance.max.retries') - 1))} after its first. A crashed member keeps its partitions for ${cite('zookeeper.session.timeout.ms')}.`,
  },
  'auto.commit.interval.ms': {
    summary: 'How often a consumer writes its offsets to ZooKeeper.',
    enforcedBy: 'A thread of the consumer, which does not wait for the application.',
    resetBy: 'Each commit on this schedule. A rebalance and a clean stop also commit.',
    onExpiry: 'It writes the offset after the last message that it handed out, for each partition that has moved.',
    meaning: ({ time, get }) =>
      get('auto.commit.enable')
        ? `After a crash, up to ${time} of messages are processed again.`
        : 'It has no effect, since `auto.commit.enable` is false.',
  },
  'fetch.wait.max.ms': {
    summary: 'How long a broker holds a fetch that has less than `fetch.min.bytes` to return.',
    enforcedBy: 'The broker.',
    resetBy: 'Each fetch.',
    onExpiry: 'The broker answers with what it has, and the consumer asks again.',
    meaning: ({ time }) => `An idle consumer asks each of its leaders every ${time}.`,
  },
  'socket.timeout.ms': {
    summary: 'How long a consumer waits for a broker to answer.',
    enforcedBy: 'The consumer.',
    resetBy: 'Each request has its own timer.',
    onExpiry: 'It closes the connection, and looks for the leader again.',
    meaning: ({ time }) => `A leader that falls silent is noticed after ${time}.`,
  },
  'refresh.leader.backoff.ms': {
    summary: 'How long a consumer waits before it looks again for a leader that it has lost.',
    enforcedBy: 'The consumer.',
    resetBy: 'Each look.',
    onExpiry: 'It asks a broker for metadata.',
    meaning: ({ time }) => `A new leader is found within about ${time} of its election.`,
  },
};
