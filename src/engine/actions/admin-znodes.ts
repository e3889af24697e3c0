// Topic steps as the old `--zookeeper` tools did them: by writing a znode under `/admin` that the controller watches.
import type { Json } from '../../model/state';
import type { Reassign } from '../../model/steps';
import type { Nodes } from '../nodes';
import type { Process } from '../sim/process';
import { ZooKeeperClient } from '../zookeeper/client';
import {
  PREFERRED_REPLICA_ELECTION,
  REASSIGN_PARTITIONS,
  deleteMarkerPath,
  type ElectionZnode,
  type ReassignZnode,
} from '../zookeeper/paths';
import type { AdminFlow } from './admin';

const SESSION_TIMEOUT_MS = 30_000;

function* create(process: Process, path: string, data?: Json): AdminFlow {
  const { cause } = process.sim;
  const zooKeeper = new ZooKeeperClient(process, SESSION_TIMEOUT_MS);
  const { code } = yield* zooKeeper.one({ op: 'create', path, data });
  yield* zooKeeper.close();
  process.sim.cause = cause;
  return code === 'OK' ? undefined : `${path} exists: the last request is not done yet.`;
}

export function deleteTopic(_: Nodes, process: Process, topic: string): AdminFlow {
  return create(process, deleteMarkerPath(topic));
}

export function electPreferred(nodes: Nodes, process: Process, topic: string): AdminFlow {
  const partitions = nodes.replicasOf(topic).map((_, partition) => ({ topic, partition }));
  return create(process, PREFERRED_REPLICA_ELECTION, { version: 1, partitions } satisfies ElectionZnode);
}

export function reassign(process: Process, { topic, partition, replicas }: Reassign): AdminFlow {
  return create(process, REASSIGN_PARTITIONS, {
    version: 1,
    partitions: [{ topic, partition, replicas }],
  } satisfies ReassignZnode);
}
