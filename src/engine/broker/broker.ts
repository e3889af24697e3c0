import { OFFSETS_TOPIC, TRANSACTIONS_TOPIC } from '../../model/names';
import type { Config } from '../../model/steps';
import { GroupCoordinator } from '../group/coordinator';
import type { Disk } from '../log/disk';
import type { Call, Rpc } from '../sim/call';
import type { Connection, Server } from '../sim/connection';
import type { Flow } from '../sim/flow';
import type { Program } from '../sim/host';
import type { Process } from '../sim/process';
import type { Sim } from '../sim/sim';
import { TransactionCoordinator } from '../transaction/coordinator';
import type { World } from '../world';
import { BrokerConfig } from './config';
import { ControllerLink } from './controller-link';
import { FetchSessions } from './fetch-session';
import type { Follower } from './follower';
import { handlerFor } from './handlers';
import type { InternalShard, Shards } from './internal-topic';
import { MetadataCache } from './metadata-cache';
import { ReplicaManager } from './replica-manager';

/**
 * One start of a Kafka broker: its parts, and the door through which requests reach them. Each mode adds how it
 * joins the cluster, learns the metadata and reaches the controller.
 */
export abstract class Broker implements Program, Server {
  readonly sim: Sim;
  readonly config: BrokerConfig;
  readonly metadata: MetadataCache;
  readonly replicas: ReplicaManager;
  readonly fetchSessions: FetchSessions;
  readonly groups: GroupCoordinator;
  readonly transactions: TransactionCoordinator;
  readonly controllerLink = new ControllerLink(this);
  /** The internal topics that it has reported it cannot create. */
  readonly refusedTopics = new Set<string>();
  clusterId = '';
  /** New with each registration: the transaction that created its znode, or the offset of its record. */
  epoch = -1;

  constructor(
    readonly world: World,
    readonly process: Process,
    readonly id: number,
    readonly disk: Disk,
    fixedConfig: Config,
  ) {
    this.sim = world.sim;
    this.config = new BrokerConfig(id, fixedConfig, world.mode);
    this.metadata = new MetadataCache(process);
    this.replicas = new ReplicaManager(this);
    this.fetchSessions = new FetchSessions(this.config.settings['max.incremental.fetch.session.cache.slots']);
    this.groups = new GroupCoordinator(this);
    this.transactions = new TransactionCoordinator(this);
  }

  abstract stop(): void;

  /** Gives undefined if no controller answers. */
  abstract askController<Request, Response>(api: Rpc<Request, Response>, request: Request): Flow<Response | undefined>;

  /** The broker that admin clients are told to send their requests to; −1 for none. */
  abstract controllerForClients(): number;

  abstract mayJoinIsr(follower: Follower): boolean;

  /** Starts to create a topic that a client has asked about. Gives the error to answer with, as it has no leaders yet. */
  abstract autoCreateTopic(name: string): Flow<number>;

  /** Makes sure that `config` has these entities, for a broker that does not hear of them all. */
  abstract refreshConfig(entities: readonly string[]): Flow;

  handle(call: Call): void {
    handlerFor(this.world.mode, call.name).serve(call, this);
  }

  onClosed(connection: Connection): void {
    this.fetchSessions.onConnectionClosed(connection);
  }

  /** The coordinator's shards, if the topic is an internal one. */
  shardsOf(topic: string): Shards<InternalShard> | undefined {
    return topic === OFFSETS_TOPIC
      ? this.groups.shards
      : topic === TRANSACTIONS_TOPIC
        ? this.transactions.shards
        : undefined;
  }

  /** The first half of a clean stop. */
  stopServing(): void {
    const { process, replicas } = this;
    for (const connection of [...process.connections]) if (connection.serverName === process.name) connection.reset();
    process.server = undefined;
    for (const partition of replicas.partitions) replicas.stopFetching(partition);
  }

  /** The second half. */
  exit(): void {
    for (const { log } of this.replicas.partitions) log.close();
    this.replicas.checkpoint();
    this.process.exit('stopped');
  }
}
