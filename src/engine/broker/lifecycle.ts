// How a broker of ZooKeeper mode joins the cluster, rejoins it after its session has expired, and leaves it.
import { OFFSETS_TOPIC, TRANSACTIONS_TOPIC } from '../../model/names';
import { Api, ErrorCode } from '../../protocol';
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
import { DEFAULT_BROKER_ENTITY } from './config';
import { BROKER_PORT } from './metadata-cache';
import type { ZooKeeperBroker } from './zookeeper-broker';

export function* startUp(broker: ZooKeeperBroker): Flow {
  const { process, zooKeeper, config, configZnodes, candidate, replicas, disk } = broker;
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
  yield* configZnodes.load([DEFAULT_BROKER_ENTITY, config.ownEntity]);
  configZnodes.onChange = () => {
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
function* register(broker: ZooKeeperBroker): Flow<boolean> {
  const { zooKeeper, process, sim, id } = broker;
  const path = brokerPath(id);
  const data: BrokerZnode = {
    listener_security_protocol_map: { PLAINTEXT: 'PLAINTEXT' },
    endpoints: [`PLAINTEXT://${process.name}:${BROKER_PORT}`],
    jmx_port: -1,
    features: {},
    host: process.name,
    timestamp: String(sim.timestampMs),
    port: BROKER_PORT,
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
    spawn(broker.configZnodes.follow());
  });
  return true;
}

export function* shutDown(broker: ZooKeeperBroker): Flow {
  const { process, zooKeeper, config } = broker;
  if (process.server && config.settings['controlled.shutdown.enable']) yield* controlledShutdown(broker);
  zooKeeper.onExpired = () => undefined;
  broker.candidate.retire();
  broker.stopServing();
  yield* zooKeeper.close();
  broker.exit();
}

/** Asks for its leaderships to be moved, until none is left or the tries run out. */
function* controlledShutdown(broker: ZooKeeperBroker): Flow {
  const { id, config, process } = broker;
  for (let triesLeft = config.settings['controlled.shutdown.max.retries']; triesLeft > 0; triesLeft--) {
    const response = yield* broker.askController(Api.ControlledShutdown, { brokerId: id, brokerEpoch: broker.epoch });
    if (response?.errorCode === ErrorCode.NONE && response.remainingPartitions.length === 0) return;
    if (triesLeft > 1) yield* process.sleep(config.settings['controlled.shutdown.retry.backoff.ms']);
  }
}
