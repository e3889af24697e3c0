import type { RunningTimer } from '../../model/activity';
import { brokerName } from '../../model/names';
import { serverName, type ObserverState, type QuorumState, type VoterState } from '../../model/quorum';
import { stateMap } from '../../model/state';
import { KraftBroker } from '../kraft/broker/broker';
import type { ControllerServer } from '../kraft/controller/server';
import type { RaftDisk } from '../kraft/raft/replica';
import type { Nodes } from '../nodes';

export const positionOf = ({ epoch, leader, log }: RaftDisk): ObserverState => ({
  epoch,
  leader,
  logEndOffset: log.endOffset,
  highWatermark: log.highWatermark,
});

/** Null in ZooKeeper mode. */
export function quorumState({ quorum, brokers }: Nodes, withLog = true): QuorumState | null {
  if (!quorum) return null;
  const { watch, controllers } = quorum;
  const voters = [...controllers].map(
    ([
      id,
      {
        host: { program },
        disk,
      },
    ]): [number, VoterState] => [
      id,
      {
        role: program?.replica.role ?? null,
        active: program?.active !== undefined,
        votedFor: disk.votedFor,
        ...positionOf(disk),
      },
    ],
  );
  const observers = [...brokers].flatMap(([id, { program }]) =>
    program instanceof KraftBroker ? [[id, positionOf(program.metadataDisk)] as const] : [],
  );
  return {
    leader: watch.leader ?? null,
    epoch: watch.latest?.epoch ?? 0,
    highWatermark: watch.image.endOffset,
    logStartOffset: watch.latest?.disk.log.startOffset ?? 0,
    logEndOffset: watch.latest?.disk.log.endOffset ?? 0,
    voters: stateMap(voters),
    observers: stateMap(observers),
    log: withLog ? watch.records : [],
  };
}

/** Whether the broker is up, and waits for the session of its last process to end. */
export function isRefused({ brokers }: Nodes, id: number): boolean {
  const broker = brokers.get(id)?.program;
  return broker instanceof KraftBroker && broker.lifecycle.refused;
}

export function quorumTimers(nodes: Nodes): RunningTimer[] {
  return [...(nodes.quorum?.controllers.values() ?? [])].flatMap(({ host: { program } }) =>
    program ? [...brokerSessions(nodes, program), ...raftTimers(nodes, program)] : [],
  );
}

const ownedBy = ({ replica }: ControllerServer): Pick<RunningTimer, 'owner' | 'group' | 'member'> => ({
  owner: replica.process.name,
  group: null,
  member: null,
});

function brokerSessions({ sim }: Nodes, server: ControllerServer): RunningTimer[] {
  if (!server.active) return [];
  const { sessions, image, process } = server.active;
  return [...sessions.sessions].flatMap(([id, { lastContactMs: startMs, rival }]): RunningTimer | [] => {
    // The session of a broker that has left matters only to its next process.
    if (startMs === undefined || (image.brokers.get(id)?.fenced && rival === undefined)) return [];
    const node = brokerName(id);
    const neglected = sim.network.silencedBy(node, process.name, startMs) !== null;
    const times = { startMs, dueMs: startMs + sessions.timeoutMs };
    return {
      kind: 'brokerSession',
      setting: 'broker.session.timeout.ms',
      ...ownedBy(server),
      node,
      ...times,
      neglected,
    };
  });
}

/** Fetches reset these twice a second, so they are shown only while nothing will. */
function raftTimers({ sim: { network } }: Nodes, server: ControllerServer): RunningTimer[] {
  const { role, disk, voter, leadership, process, setup, otherVoters, majority } = server.replica;
  const setting = 'controller.quorum.fetch.timeout.ms';
  const common = { setting, ...ownedBy(server), neglected: true };
  if (leadership) {
    const { dueMs } = leadership.checkQuorum;
    const reachable = otherVoters.filter((id) => network.silencedBy(serverName(id), process.name) === null);
    if (dueMs === Infinity || reachable.length + 1 >= majority) return [];
    return [{ kind: 'checkQuorum', ...common, node: null, startMs: dueMs - leadership.checkQuorumMs, dueMs }];
  }
  const dueMs = voter?.deadline.dueMs ?? Infinity;
  if (role !== 'Follower' || disk.leader === null || dueMs === Infinity) return [];
  const [node, startMs] = [serverName(disk.leader), dueMs - setup.settings[setting]];
  return network.silencedBy(node, process.name, startMs) === null
    ? []
    : [{ kind: 'quorumFetch', ...common, node, startMs, dueMs }];
}
