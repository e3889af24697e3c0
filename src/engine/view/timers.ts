import type { RunningTimer } from '../../model/activity';
import { ZOOKEEPER } from '../../model/names';
import type { Group } from '../group/group';
import type { Nodes } from '../nodes';
import { transactionTimers } from './transactions';

export function runningTimers(nodes: Nodes): RunningTimer[] {
  const groups = [...nodes.groupWatch.groups.values()].flatMap(({ group }) => groupTimers(nodes, group));
  return [...sessionTimers(nodes), ...groups, ...transactionTimers(nodes), ...nodes.clients.timers()];
}

export function sessionTimers({ zooKeeper, sim }: Nodes): RunningTimer[] {
  return [...(zooKeeper.program?.sessions.values() ?? [])].map(({ node, timer: { startMs, dueMs } }) => ({
    kind: 'zookeeperSession',
    setting: 'zookeeper.session.timeout.ms',
    owner: ZOOKEEPER,
    node,
    group: null,
    member: null,
    startMs,
    dueMs,
    neglected: sim.network.silencedBy(node, ZOOKEEPER, startMs) !== null,
  }));
}

export function groupTimers({ groupWatch }: Nodes, group: Group): RunningTimer[] {
  const { process } = group.shard.broker;
  if (!process.alive || !group.isLive) return [];
  const place = { owner: process.name, group: group.id };
  const { joinTimer, initialDelay } = group.rebalancer;
  const timers = group.all
    .filter(({ sessionTimer, heldJoin, heldSync }) => sessionTimer.running && !heldJoin && !heldSync)
    .map((member): RunningTimer => {
      const { key, node } = groupWatch.label(member);
      const { startMs, dueMs } = member.sessionTimer;
      const neglected = groupWatch.silenceOf(group, member) !== null;
      return { kind: 'session', setting: 'session.timeout.ms', ...place, node, member: key, startMs, dueMs, neglected };
    });
  if (!joinTimer.running) return timers;
  const { startMs, dueMs } = joinTimer;
  const which = initialDelay
    ? ({ kind: 'initialDelay', setting: 'group.initial.rebalance.delay.ms' } as const)
    : ({ kind: 'rebalance', setting: 'max.poll.interval.ms' } as const);
  return [...timers, { ...which, ...place, node: null, member: null, startMs, dueMs, neglected: true }];
}
