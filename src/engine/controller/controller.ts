import type { ZooKeeperBroker } from '../broker/zookeeper-broker';
import type { Flow } from '../sim/flow';
import type { Timer } from '../sim/timer';
import {
  BROKER_IDS,
  FEATURE,
  PREFERRED_REPLICA_ELECTION,
  brokerPath,
  type BrokerZnode,
  type ElectionZnode,
} from '../zookeeper/paths';
import { ControllerContext } from './context';
import { Elections } from './elections';
import { Messenger } from './messenger';
import { Reassignments } from './reassignments';
import type { ControllerStore } from './store';
import { TopicChanges } from './topic-changes';

const FIRST_BALANCE_CHECK_MS = 5000;

/** One term of one broker as the controller. It handles one event at a time, through `enqueue`. */
export class Controller {
  readonly context = new ControllerContext();
  readonly messenger: Messenger;
  readonly elections: Elections;
  readonly topicChanges = new TopicChanges(this);
  readonly reassignments = new Reassignments(this);
  private balanceTimer: Timer | undefined;

  constructor(
    readonly broker: ZooKeeperBroker,
    readonly store: ControllerStore,
    /** Queues an event. It is dropped if the term is over by its turn. */
    readonly enqueue: (event: () => Flow) => void,
  ) {
    const sender = { controllerId: broker.id, controllerEpoch: store.epoch, isKRaftController: false } as const;
    this.messenger = new Messenger(
      broker.process,
      this.context,
      sender,
      broker.config.settings['controller.socket.timeout.ms'],
    );
    this.elections = new Elections(broker, this.context, store, this.messenger);
  }

  /** Loads the cluster from ZooKeeper, then catches up with whatever happened while there was no controller. */
  *takeOver(): Flow {
    const { context, messenger, elections, broker } = this;
    yield* this.store.write([{ op: 'create', path: FEATURE, data: { version: 2, features: {}, status: 1 } }]);
    for (const [id, registration] of yield* this.readBrokers()) context.brokers.set(id, registration);
    yield* this.topicChanges.load();

    const partitions = context.partitions();
    for (const partition of partitions) partition.offline = !context.isLive(partition.state?.leader ?? -1);
    const dead = [...new Set(partitions.flatMap(({ replicas }) => replicas))]
      .filter((id) => !context.isLive(id))
      .sort((a, b) => a - b);
    if (dead.length > 0) this.report(dead, []);
    messenger.updateMetadata([]);
    messenger.announce(partitions, context.isLive);
    // Replicas come before partitions here, so a dead leader's partition is first written without a leader.
    for (const id of dead) yield* elections.removeFromIsr(id, context.partitionsOn(id));
    yield* elections.bringOnline();
    yield* this.reassignments.resume();
    yield* this.reassignments.readRequests();
    yield* this.topicChanges.resumeDeletions([...context.brokers.keys()]);
    yield* this.readElectionRequest();

    const { settings } = broker.config;
    if (!settings['auto.leader.rebalance.enable']) return;
    const check = (): void => this.enqueue(() => elections.restoreBalance());
    this.balanceTimer = broker.process.every(
      1000 * settings['leader.imbalance.check.interval.seconds'],
      check,
      FIRST_BALANCE_CHECK_MS,
    );
  }

  resign(): void {
    this.store.active = false;
    this.balanceTimer?.cancel();
    this.messenger.close();
  }

  /** Holds the elections that `/admin/preferred_replica_election` asks for, and deletes it. */
  private *readElectionRequest(): Flow {
    const { store, context, enqueue } = this;
    const [znode] = yield* store.watch('data', [PREFERRED_REPLICA_ELECTION], () =>
      enqueue(() => this.readElectionRequest()),
    );
    if (!znode?.stat) return;
    const asked = (znode.data as ElectionZnode).partitions.flatMap(
      ({ topic, partition }) => context.topics.get(topic)?.partitions[partition] ?? [],
    );
    this.broker.sim.record({ type: 'preferredElection', trigger: 'znode', partitions: asked.length });
    yield* this.elections.electPreferred(
      asked.filter(({ topic, state, replicas }) => !topic.undeleted && state?.leader !== replicas[0]),
    );
    yield* store.write([{ op: 'delete', path: PREFERRED_REPLICA_ELECTION }]);
  }

  private *readBrokers(): Flow<ControllerContext['brokers']> {
    const [listing] = yield* this.store.watch('children', [BROKER_IDS], () =>
      this.enqueue(() => this.onBrokerChange()),
    );
    const ids = (listing?.children ?? []).map(Number).sort((a, b) => a - b);
    const results = yield* this.store.read(ids.map(brokerPath));
    const brokers: ControllerContext['brokers'] = new Map();
    results.forEach(({ data, stat }, index) => {
      if (!stat) return;
      const { host, port } = data as BrokerZnode;
      brokers.set(ids[index] as number, { host, port, epoch: stat.czxid });
    });
    return brokers;
  }

  private *onBrokerChange(): Flow {
    const known = this.context.brokers;
    const current = yield* this.readBrokers();
    const started = [...current.keys()].filter((id) => !known.has(id));
    const dead = [...known.keys()].filter((id) => !current.has(id));
    const bounced = [...current].filter(([id, { epoch }]) => epoch > (known.get(id)?.epoch ?? epoch)).map(([id]) => id);
    if (started.length + dead.length + bounced.length === 0) return;
    this.report([...dead, ...bounced], [...started, ...bounced]);

    yield* this.onBrokersStarted(started, current);
    yield* this.onBrokersFailed(bounced);
    yield* this.onBrokersStarted(bounced, current);
    yield* this.onBrokersFailed(dead);
  }

  private *onBrokersStarted(ids: readonly number[], registrations: ControllerContext['brokers']): Flow {
    if (ids.length === 0) return;
    const { context, messenger } = this;
    const others = [...context.brokers.keys()];
    for (const [id, registration] of registrations) if (ids.includes(id)) context.brokers.set(id, registration);
    messenger.updateMetadata([], others);
    messenger.updateMetadata(
      [...context.topics.values()].flatMap(({ partitions }) => partitions),
      ids,
    );
    const isNew = (id: number): boolean => ids.includes(id);
    messenger.announce(
      context.partitions().filter(({ replicas }) => replicas.some(isNew)),
      isNew,
    );
    yield* this.elections.bringOnline();
    yield* this.reassignments.resume(ids);
    yield* this.topicChanges.resumeDeletions(ids);
  }

  private *onBrokersFailed(ids: readonly number[]): Flow {
    if (ids.length === 0) return;
    const { context, messenger, elections } = this;
    for (const id of ids) {
      context.brokers.delete(id);
      context.stopping.delete(id);
      messenger.forget(id);
    }
    for (const partition of context.partitions()) partition.offline ||= !context.isLive(partition.state?.leader ?? -1);
    yield* elections.bringOnline();
    for (const id of ids) yield* elections.removeFromIsr(id, context.partitionsOn(id));
    messenger.updateMetadata([]);
  }

  private report(dead: readonly number[], started: readonly number[]): void {
    const affected = this.context
      .partitions()
      .filter(({ replicas }) => replicas.some((id) => dead.includes(id))).length;
    this.broker.sim.record({ type: 'brokersChanged', controller: this.broker.id, dead, started, affected });
  }
}
