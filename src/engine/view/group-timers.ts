import type { RunningTimer } from '../../model/activity';
import { AWAY_EPOCH } from '../../model/consumer-protocol';
import type { ConsumerGroup } from '../group/consumer/group';
import type { Group } from '../group/group';
import type { AnyGroup } from '../group/shard';
import type { Watchable } from '../group/watch';
import type { Nodes } from '../nodes';
import type { Timer } from '../sim/timer';

type Kind = Pick<RunningTimer, 'kind' | 'setting'>;

const SESSION: Kind = { kind: 'session', setting: 'session.timeout.ms' };
const BROKERS_SESSION: Kind = { kind: 'session', setting: 'group.consumer.session.timeout.ms' };
const REBALANCE: Kind = { kind: 'rebalance', setting: 'max.poll.interval.ms' };
const INITIAL_DELAY: Kind = { kind: 'initialDelay', setting: 'group.initial.rebalance.delay.ms' };

interface Watched {
  kind: Kind;
  timer: Timer;
  member?: Watchable;
  /** Default: whether a fault keeps the member's heartbeats away. */
  neglected?: true;
}

export function groupTimers({ groupWatch }: Nodes, group: AnyGroup): RunningTimer[] {
  const { process } = group.shard.broker;
  if (!process.alive || !group.isLive) return [];
  return (group.protocol === 'classic' ? classicTimers(group) : consumerTimers(group))
    .filter(({ timer }) => timer.running)
    .map(({ kind, timer: { startMs, dueMs }, member, neglected }) => {
      const { key = null, node = null } = member ? groupWatch.label(member) : {};
      const place = { owner: process.name, group: group.id, node, member: key };
      const isSilent = member !== undefined && groupWatch.silenceOf(group, member) !== null;
      return { ...kind, ...place, startMs, dueMs, neglected: neglected ?? isSilent };
    });
}

function classicTimers({ all, rebalancer: { joinTimer, initialDelay } }: Group): Watched[] {
  const sessions = all
    .filter(({ heldJoin, heldSync }) => !heldJoin && !heldSync)
    .map((member) => ({ kind: SESSION, timer: member.sessionTimer, member }));
  return [...sessions, { kind: initialDelay ? INITIAL_DELAY : REBALANCE, timer: joinTimer, neglected: true }];
}

function consumerTimers(group: ConsumerGroup): Watched[] {
  return group.all.flatMap((member): Watched[] => [
    {
      kind: group.isClassic(member.id) ? SESSION : BROKERS_SESSION,
      timer: member.sessionTimer,
      member,
      neglected: group.progressOf(member.id).epoch === AWAY_EPOCH || undefined,
    },
    { kind: REBALANCE, timer: member.rebalanceTimer, member, neglected: true },
  ]);
}
