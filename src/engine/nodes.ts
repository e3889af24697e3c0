import { ZOOKEEPER, brokerName, partitionName } from '../model/names';
import type { ClusterHeader, Config } from '../model/steps';
import { sizeBytes } from '../model/storage';
import { Broker } from './broker/broker';
import { Clients } from './clients';
import type { ClusterOptions } from './cluster';
import { GroupWatch } from './group/watch';
import { Ledger } from './ledger/ledger';
import { Disk } from './log/disk';
import type { Log } from './log/log';
import { MemoryAccount } from './log/memory-account';
import { DEFAULT_PAGE_CACHE_BYTES, PageCache } from './log/page-cache';
import { Host } from './sim/host';
import { Process } from './sim/process';
import { Sim } from './sim/sim';
import { TransactionWatch } from './transaction/watch';
import type { World } from './world';
import {
  CONTROLLER,
  TOPICS,
  assignmentOf,
  statePath,
  topicPath,
  type ControllerZnode,
  type StateZnode,
  type TopicZnode,
} from './zookeeper/paths';
import { ZooKeeperServer } from './zookeeper/server';
import { ZnodeTree } from './zookeeper/tree';

/** With its space, no step's client can have this name. */
const ADMIN_TOOL = 'admin tool';

/** Kafka would never create its internal topics with fewer brokers than replicas. */
function internalTopicsFor(brokers: number): Config {
  if (brokers >= 3) return {};
  const replication = {
    'offsets.topic.replication.factor': brokers,
    'transaction.state.log.replication.factor': brokers,
  };
  return brokers === 1 ? { ...replication, 'transaction.state.log.min.isr': 1 } : replication;
}

/** Every node of one cluster, and what an all-seeing observer can say of them. No node has this view. */
export class Nodes implements World {
  readonly sim: Sim;
  readonly startOffsets = new Map<string, number>();
  readonly ledger: Ledger;
  readonly groupWatch: GroupWatch;
  readonly transactionWatch: TransactionWatch;
  readonly refusedProducers = new Set<string>();
  readonly memory: MemoryAccount;
  readonly brokerIds: readonly number[];
  /** The settings that every broker starts with. */
  readonly config: Config;
  readonly znodes = new ZnodeTree();
  readonly zooKeeper: Host<ZooKeeperServer>;
  readonly brokers = new Map<number, Host<Broker>>();
  readonly disks = new Map<number, Disk>();
  readonly clients: Clients;
  /** The tool that topic steps are sent from. It is not a node: no fault can reach it. */
  readonly admin: Process;
  /** By topic, while the tool works on a step for it: the later steps that wait their turn. */
  readonly adminQueues = new Map<string, (() => void)[]>();
  /** Brokers that are down, and start once their old session has expired. */
  readonly awaitingExpiry = new Set<number>();

  constructor({ seed = 1, brokers = 3, config, pageCache }: ClusterHeader, options: ClusterOptions) {
    const sim = (this.sim = new Sim(seed));
    sim.epochMs = options.epochMs ?? sim.epochMs;
    sim.network.lazyPolls = options.lazyPolls ?? true;
    this.ledger = new Ledger(this);
    this.groupWatch = new GroupWatch(sim);
    this.transactionWatch = new TransactionWatch(sim);
    this.memory = new MemoryAccount(options.memoryLimitBytes);
    this.brokerIds = Array.from({ length: brokers }, (_, index) => index + 1);
    this.config = { ...internalTopicsFor(brokers), ...config };
    this.zooKeeper = new Host(sim, ZOOKEEPER, 'zookeeper', (process) => new ZooKeeperServer(process, this.znodes));
    for (const id of this.brokerIds) {
      const disk = new Disk(this, id, new PageCache(pageCache ? sizeBytes(pageCache) : DEFAULT_PAGE_CACHE_BYTES));
      this.disks.set(id, disk);
      this.brokers.set(
        id,
        new Host(sim, brokerName(id), 'broker', (process) => new Broker(this, process, id, disk, this.config)),
      );
    }
    this.clients = new Clients(this);
    const tool = new Host(sim, ADMIN_TOOL, 'producer', (process) => ({ stop: () => process.exit('stopped') }));
    sim.network.hosts.delete(ADMIN_TOOL);
    this.admin = new Process(tool);
    this.boot();
  }

  /** The broker that holds `/controller`. */
  get controllerId(): number | undefined {
    return (this.znodes.data(CONTROLLER) as ControllerZnode | undefined)?.brokerid;
  }

  get topics(): string[] {
    return [...(this.znodes.znodes.get(TOPICS)?.children ?? [])];
  }

  /** Each partition's replicas; empty for an unknown topic. */
  replicasOf(topic: string): (readonly number[])[] {
    const znode = topic.includes('/') ? undefined : this.znodes.data(topicPath(topic));
    return znode ? assignmentOf(znode as TopicZnode) : [];
  }

  leadership(topic: string, partition: number): StateZnode | undefined {
    return this.znodes.data(statePath(topic, partition)) as StateZnode | undefined;
  }

  /** The leader's log or, while there is no leader, that of the replica that the partition waits for. */
  leadingLog(topic: string, partition: number): Log | undefined {
    const { leader = -1, isr = [] } = this.leadership(topic, partition) ?? {};
    return this.disks.get(leader >= 0 ? leader : (isr[0] ?? -1))?.logs.get(partitionName(topic, partition));
  }

  replicaLogs(topic: string, partition: number): Log[] {
    return [...this.disks.values()].flatMap(({ logs }) => logs.get(partitionName(topic, partition)) ?? []);
  }

  /** Starts ZooKeeper and the brokers in no time. */
  private boot(): void {
    const { scheduler, network } = this.sim;
    network.setInstant(true);
    for (const host of [this.zooKeeper, ...this.brokers.values()]) host.start();
    scheduler.advance(0);
    network.setInstant(false);
    this.sim.booting = false;
    this.sim.cause = null;
  }
}
