import { OFFSETS_TOPIC, TRANSACTIONS_TOPIC } from '../../model/names';
import type { Config } from '../../model/steps';
import { ErrorCode } from '../../protocol';
import { resolveSettings } from '../../settings';
import { ControllerCandidate } from '../controller/candidate';
import { GroupCoordinator } from '../group/coordinator';
import type { Disk } from '../log/disk';
import type { Call } from '../sim/call';
import type { Connection, Server } from '../sim/connection';
import { spawn } from '../sim/flow';
import type { Program } from '../sim/host';
import type { Process } from '../sim/process';
import type { Sim } from '../sim/sim';
import { TransactionCoordinator } from '../transaction/coordinator';
import type { World } from '../world';
import { ZooKeeperClient } from '../zookeeper/client';
import { BrokerConfig } from './config';
import { ControllerLink } from './controller-link';
import { FetchSessions } from './fetch-session';
import { handlerFor } from './handlers';
import type { InternalShard, Shards } from './internal-topic';
import { shutDown, startUp } from './lifecycle';
import { MetadataCache } from './metadata-cache';
import { ReplicaManager } from './replica-manager';

/** One start of a Kafka broker: its parts, and the door through which requests reach them. */
export class Broker implements Program, Server {
  readonly sim: Sim;
  readonly zooKeeper: ZooKeeperClient;
  readonly config: BrokerConfig;
  readonly metadata: MetadataCache;
  readonly replicas: ReplicaManager;
  readonly fetchSessions: FetchSessions;
  readonly groups: GroupCoordinator;
  readonly transactions: TransactionCoordinator;
  readonly candidate = new ControllerCandidate(this);
  readonly controllerLink = new ControllerLink(this);
  /** The internal topics that it has reported it cannot create. */
  readonly refusedTopics = new Set<string>();
  clusterId = '';
  /** The transaction that created its znode, and so new with each registration. */
  epoch = -1;
  private controllerEpoch = 0;

  constructor(
    readonly world: World,
    readonly process: Process,
    readonly id: number,
    readonly disk: Disk,
    fixedConfig: Config,
  ) {
    const settings = resolveSettings('broker', fixedConfig);
    this.sim = world.sim;
    this.zooKeeper = new ZooKeeperClient(process, settings['zookeeper.session.timeout.ms']);
    this.config = new BrokerConfig(id, fixedConfig, this.zooKeeper);
    this.metadata = new MetadataCache(process);
    this.replicas = new ReplicaManager(this);
    this.fetchSessions = new FetchSessions(settings['max.incremental.fetch.session.cache.slots']);
    this.groups = new GroupCoordinator(this);
    this.transactions = new TransactionCoordinator(this);
    spawn(startUp(this));
  }

  stop(): void {
    spawn(shutDown(this));
  }

  handle(call: Call): void {
    handlerFor(call.name).serve(call, this);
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

  /** The error for a controller's request that was meant for an earlier registration, or comes from a deposed one. */
  fence({ brokerEpoch, controllerEpoch }: { brokerEpoch: number; controllerEpoch: number }): number {
    if (brokerEpoch < this.epoch) return ErrorCode.STALE_BROKER_EPOCH;
    if (controllerEpoch < this.controllerEpoch) return ErrorCode.STALE_CONTROLLER_EPOCH;
    this.controllerEpoch = controllerEpoch;
    return ErrorCode.NONE;
  }
}
