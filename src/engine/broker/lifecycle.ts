// How a broker joins the cluster, rejoins it after its session has expired, and leaves it.
import { OFFSETS_TOPIC, TRANSACTIONS_TOPIC } from '../../model/names';
import { spawn, type Flow } from '../sim/flow';
import {
  CLUSTER_ID,
  PERSISTENT_PATHS,
  assignmentOf,
  brokerPath,
  topicPath,
  type TopicZnode,
  type BrokerZnode,
  type ClusterIdZnode,
} from '../zookeeper/paths';
import type { Broker } from './broker';
import { DEFAULT_BROKER_ENTITY } from './config';

/** Where simulated nodes reach a broker. Real clients are given the listener's address instead. */
const PORT = 9092;

export function* startUp(broker: Broker): Flow {
  const { process, zooKeeper, config, candidate, replicas, disk } = broker;
  disk.startAborted = false;
  const patienceMs =
    config.settings['zookeeper.connection.timeout.ms'] ?? config.settings['zookeeper.session.timeout.ms'];
  const giveUp = process.after(patienceMs, () => process.exit('failed'));
  const proposedId: ClusterIdZnode = { version: '1', id: process.random.kafkaUuid() };
  yield* zooKeeper.run([
    ...PERSISTENT_PATHS.map((path) => ({ op: 'create', path, parents: true }) as const),
    { op: 'create', path: CLUSTER_ID, data: proposedId, parents: true },
  ]);
  giveUp.cancel();
  const paths = [CLUSTER_ID, topicPath(OFFSETS_TOPIC), topicPath(TRANSACTIONS_TOPIC)];
  const [cluster, ...internal] = yield* zooKeeper.run(paths.map((path) => ({ op: 'getData', path })));
  const [offsets, transactions] = internal.map(({ data }) =>
    data ? assignmentOf(data as TopicZnode).length : undefined,
  );
  broker.clusterId = (cluster?.data as ClusterIdZnode).id;
  broker.groups.shards.partitionCount = offsets ?? config.settings['offsets.topic.num.partitions'];
  broker.transactions.shards.partitionCount = transactions ?? config.settings['transaction.state.log.num.partitions'];
  yield* config.load([DEFAULT_BROKER_ENTITY, config.ownEntity]);
  config.onChange = () => {
    replicas.applyConfig();
    // Unclean election may just have been allowed.
    candidate.ask(
      (controller) => controller.elections.bringOnline(),
      () => undefined,
    );
  };

  if (!(yield* register(broker))) {
    disk.startAborted = true;
    broker.sim.record({ type: 'startAborted', node: process.name, path: brokerPath(broker.id) });
    yield* zooKeeper.close();
    return process.exit('failed');
  }
  process.server = broker;
  zooKeeper.onExpired = () => {
    candidate.resign();
    spawn(register(broker));
  };
}

/** False if the znode of an earlier session is in the way. */
function* register(broker: Broker): Flow<boolean> {
  const { zooKeeper, process, sim, id } = broker;
  const path = brokerPath(id);
  const data: BrokerZnode = {
    listener_security_protocol_map: { PLAINTEXT: 'PLAINTEXT' },
    endpoints: [`PLAINTEXT://${process.name}:${PORT}`],
    jmx_port: -1,
    features: {},
    host: process.name,
    timestamp: String(sim.timestampMs),
    port: PORT,
    version: 5,
  };
  const [, found] = yield* zooKeeper.run([
    { op: 'create', path, data, mode: 'ephemeral', thenSet: true },
    { op: 'getData', path },
  ]);
  if (found?.stat?.sessionId !== zooKeeper.sessionId) return false;
  broker.epoch = found.stat.czxid;
  sim.record({ type: 'brokerRegistered', broker: id, epoch: broker.epoch });
  process.after(0, () => {
    broker.candidate.campaign();
    spawn(broker.config.follow());
  });
  return true;
}

export function* shutDown(broker: Broker): Flow {
  const { process, zooKeeper, config, replicas } = broker;
  if (process.server && config.settings['controlled.shutdown.enable'])
    yield* broker.controllerLink.controlledShutdown();
  zooKeeper.onExpired = () => undefined;
  broker.candidate.retire();
  for (const connection of [...process.connections]) if (connection.serverName === process.name) connection.reset();
  process.server = undefined;
  for (const partition of replicas.partitions) replicas.stopFetching(partition);
  yield* zooKeeper.close();
  for (const { log } of replicas.partitions) log.close();
  replicas.checkpoint();
  process.exit('stopped');
}
