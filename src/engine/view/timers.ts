import type { RunningTimer } from '../../model/activity';
import { ZOOKEEPER } from '../../model/names';
import type { Nodes } from '../nodes';
import { groupTimers } from './group-timers';
import { quorumTimers } from './quorum';
import { transactionTimers } from './transactions';

export function runningTimers(nodes: Nodes): RunningTimer[] {
  const groups = [...nodes.groupWatch.groups.values()].flatMap(({ group }) => groupTimers(nodes, group));
  return [
    ...sessionTimers(nodes),
    ...quorumTimers(nodes),
    ...groups,
    ...transactionTimers(nodes),
    ...nodes.clients.timers(),
  ];
}

export function sessionTimers({ zooKeeper, sim }: Nodes): RunningTimer[] {
  return [...(zooKeeper?.program?.sessions.values() ?? [])].map(({ node, timer: { startMs, dueMs } }) => ({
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
