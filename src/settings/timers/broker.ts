import { formatDuration } from '../../model/duration';
import { KRAFT_TIMERS } from './kraft';
import { BROKER_LOG_TIMERS } from './log';
import type { Timer, Timers } from './timer';
import { BROKER_TRANSACTION_TIMERS } from './transaction';

function sessionBound(summary: string, side: 'below' | 'above'): Timer<'broker'> {
  return {
    summary,
    enforcedBy: 'The group coordinator, on each JoinGroup.',
    onExpiry: `It is a bound, not a timer. A consumer whose \`session.timeout.ms\` is ${side} it gets INVALID_SESSION_TIMEOUT and cannot join.`,
    differs:
      'It binds classic groups only. For `group.protocol=consumer` the broker has `group.consumer.session.timeout.ms`.',
    meaning: ({ get }) => {
      const [min, max] = [get('group.min.session.timeout.ms'), get('group.max.session.timeout.ms')];
      if (min > max) return 'The lower bound is above the upper one, so no consumer can join.';
      return `Consumers may ask for a session of ${formatDuration(min)} to ${formatDuration(max)}.`;
    },
  };
}

export const BROKER_TIMERS: Timers<'broker'> = {
  ...BROKER_LOG_TIMERS,
  ...KRAFT_TIMERS,
  ...BROKER_TRANSACTION_TIMERS,
  'zookeeper.session.timeout.ms': {
    summary: 'How long a broker may be silent before the cluster counts it as dead.',
    enforcedBy: 'ZooKeeper, which grants between 2 and 20 of its ticks unless it is set otherwise.',
    resetBy: "Every request and ping from the broker's ZooKeeper client.",
    onExpiry:
      "ZooKeeper deletes the broker's ephemeral znodes. The controller's watch fires, and it elects new leaders; if the broker was the controller, another takes over first.",
    meaning: ({ time }) =>
      `The partitions that a crashed broker led are unavailable until about ${time} after ZooKeeper last heard from it. A restart before then is aborted.`,
  },
  'zookeeper.connection.timeout.ms': {
    summary: 'How long a starting broker waits to reach ZooKeeper.',
    enforcedBy: 'The broker.',
    resetBy: 'Nothing: it runs once in each start.',
    onExpiry: 'The start fails, and the process ends.',
    fallback: '`zookeeper.session.timeout.ms`',
    meaning: ({ time }) => `ZooKeeper must answer within ${time} of a broker's start.`,
  },
  'controller.socket.timeout.ms': {
    summary: 'How long the controller and a broker wait for a connection to each other.',
    enforcedBy: 'The side that connects. A broker also waits this long for the answer to an ISR change.',
    resetBy: 'Each new attempt.',
    onExpiry: 'The attempt is dropped and made again. It never marks a broker as dead.',
    meaning: ({ time }) => `One attempt to reach a broker that is off or cut off takes up to ${time}.`,
  },
  'request.timeout.ms': {
    summary: 'How long a broker waits for the answer to a request of its own.',
    enforcedBy: 'The broker that sent it. Clients have their own setting of this name.',
    resetBy: 'Each request has its own timer.',
    onExpiry: 'The connection is closed, and the request is sent again.',
    meaning: ({ time, mode }) =>
      mode === 'kraft'
        ? `A request to another broker that hangs, such as for a transaction's markers, is given up after ${time}.`
        : `The controller's messages to a broker that hangs queue up behind one request for ${time}.`,
  },
  'leader.imbalance.check.interval.seconds': {
    summary: 'How often the controller looks for partitions that are not led by their preferred replica.',
    enforcedBy: 'The controller.',
    resetBy: 'Each check.',
    onExpiry: 'Preferred replicas that are in sync get their leaderships back.',
    differs:
      'With ZooKeeper, only on a broker that is short of more than `leader.imbalance.per.broker.percentage` of them.',
    meaning: ({ time, get }) =>
      get('auto.leader.rebalance.enable')
        ? `A broker that has come back and caught up can wait ${time} to lead again.`
        : 'It has no effect, since `auto.leader.rebalance.enable` is false.',
  },
  'controlled.shutdown.retry.backoff.ms': {
    summary: 'The pause before a stopping broker asks the controller again to move its leaderships.',
    enforcedBy: 'The broker that is stopping.',
    resetBy: 'Each attempt that fails, or that leaves it leading a partition.',
    onExpiry: 'It asks again. After `controlled.shutdown.max.retries` attempts it stops regardless.',
    meaning: ({ ms, get, cite }) => {
      if (!get('controlled.shutdown.enable')) return 'It has no effect, since `controlled.shutdown.enable` is false.';
      const pauses = Math.max(0, get('controlled.shutdown.max.retries') - 1);
      return `With ${cite('controlled.shutdown.max.retries')}, the pauses can add ${formatDuration(pauses * ms)} to a stop.`;
    },
  },
  'replica.lag.time.max.ms': {
    summary: 'How long a follower may stay behind its leader and still count as in sync.',
    enforcedBy: "The partition's leader, which checks at half this interval.",
    resetBy: "Each fetch that shows the follower has caught up with the leader's log.",
    onExpiry:
      'The leader has the follower taken out of the ISR. Below `min.insync.replicas`, sends with `acks=all` then fail.',
    meaning: ({ ms, time }) =>
      `A stuck follower leaves the ISR after ${time} to ${formatDuration(Math.round(1.5 * ms))}. Until then the high watermark and \`acks=all\` wait for it.`,
  },
  'replica.fetch.wait.max.ms': {
    summary: "How long a leader may hold a follower's fetch that has too little data to return.",
    enforcedBy: "The partition's leader.",
    resetBy: 'Each new fetch.',
    onExpiry: 'The leader answers with what it has, even nothing, and the follower fetches again.',
    meaning: ({ time, cite }) =>
      `An idle follower fetches every ${time}. The wait ends sooner once there is ${cite('replica.fetch.min.bytes')} to send.`,
  },
  'replica.fetch.backoff.ms': {
    summary: 'The pause before a follower fetches a partition again after an error.',
    enforcedBy: 'The follower.',
    resetBy: 'Each fetch that fails.',
    onExpiry: 'The follower fetches again.',
    meaning: ({ time }) => `A follower that asks a new leader too early falls behind for ${time}.`,
  },
  'replica.socket.timeout.ms': {
    summary: 'How long a follower waits for its leader to accept a connection or to answer a fetch.',
    enforcedBy: 'The follower.',
    resetBy: 'Each new attempt.',
    onExpiry: 'The follower closes the connection, pauses for `replica.fetch.backoff.ms` and tries again.',
    meaning: ({ time }) => `A fetch from a leader that hangs is given up after ${time}.`,
  },
  'replica.high.watermark.checkpoint.interval.ms': {
    summary: 'How often a broker writes its high watermarks to disk.',
    enforcedBy: 'Each broker.',
    resetBy: 'Each checkpoint.',
    onExpiry: 'The broker rewrites its checkpoint file. No records are flushed by this.',
    meaning: ({ time }) => `After a crash, a broker starts from high watermarks that are up to ${time} old.`,
  },
  'log.retention.check.interval.ms': {
    summary: 'How often a broker looks for segments that are past their retention time or size.',
    enforcedBy: 'Each broker, for its own replicas.',
    resetBy: 'Each check. The first comes 30 s after the start.',
    onExpiry: 'Those segments are deleted, oldest first.',
    meaning: ({ time }) => `A segment can stay readable for ${time} after it is due.`,
  },
  'producer.id.expiration.ms': {
    summary: "How long a partition remembers an idempotent producer's sequence numbers.",
    enforcedBy: 'Each replica, in a periodic sweep.',
    resetBy: 'Each batch that the producer writes to the partition.',
    onExpiry: 'The producer is forgotten, so a later retry of an old batch is not recognised as a duplicate.',
    meaning: ({ time }) =>
      `Retries are recognised for ${time}. Keep every producer's \`delivery.timeout.ms\` within that.`,
  },
  'group.initial.rebalance.delay.ms': {
    summary: 'How long an empty group waits for more members before its first assignment.',
    enforcedBy: 'The group coordinator.',
    resetBy:
      "In a new group, a member that joins during the wait adds another wait, up to the members' `max.poll.interval.ms` in all.",
    onExpiry: 'The join phase ends, and the leader assigns the partitions.',
    differs: 'Groups with `group.protocol=consumer` do not wait.',
    meaning: ({ ms, time }) =>
      ms <= 0
        ? 'The first consumer is assigned everything at once, and each later one starts a rebalance.'
        : `A lone consumer gets its partitions after ${time}. Two that start a new group together get theirs after ${formatDuration(2 * ms)}.`,
  },
  'group.min.session.timeout.ms': sessionBound('The shortest session that a consumer may ask for.', 'below'),
  'group.max.session.timeout.ms': sessionBound('The longest session that a consumer may ask for.', 'above'),
  'offsets.retention.minutes': {
    summary: "How long a group's committed offsets are kept once it has no members.",
    enforcedBy: 'The group coordinator, every `offsets.retention.check.interval.ms`.',
    resetBy:
      'A member that joins. For a topic that the group no longer reads, and for consumers without a group membership, each commit.',
    onExpiry:
      'The offsets are deleted, and then the empty group. Its consumers start again where `auto.offset.reset` says.',
    meaning: ({ time }) => `A group that is down for longer than ${time} loses its place.`,
  },
  'offsets.retention.check.interval.ms': {
    summary: 'How often a coordinator looks for offsets that are past `offsets.retention.minutes`.',
    enforcedBy: 'The group coordinator.',
    resetBy: 'Each check.',
    onExpiry: 'Those offsets are deleted, and so are groups with neither members nor offsets.',
    meaning: ({ time }) => `Expired offsets and empty groups can linger for ${time}.`,
  },
  'offsets.commit.timeout.ms': {
    summary: 'How long a commit may wait for the in-sync replicas of `__consumer_offsets`.',
    enforcedBy: 'The group coordinator.',
    resetBy: 'Each commit has its own timer.',
    onExpiry: 'The commit is answered with REQUEST_TIMED_OUT, though its record stays in the log.',
    meaning: ({ time }) => `While a dead follower is still in the ISR, each commit fails after ${time}.`,
  },
};
