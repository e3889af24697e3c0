// A real Apache Kafka cluster with its ZooKeeper or its KRaft controllers, on loopback and in a temporary folder.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { brokerName } from '../../src/model/names';
import { controllerIds, serverName } from '../../src/model/quorum';
import type { Config } from '../../src/model/steps';
import { Api, type MetadataResponse } from '../../src/protocol';
import type { JavaProcess } from './java-process';
import type { Mode } from './modes';
import { freePort, freePorts } from './ports';
import { Proxy } from './proxy';
import { server, serverArchive, type ServerOptions } from './servers';
import { ConnectionClosed, SocketClient } from './socket-client';

export interface RealKafkaOptions extends ServerOptions {
  /** Default 3. Their ids start at 1. */
  brokers?: number;
  /** In KRaft mode. Default 1. */
  controllers?: number;
  /** Settings for every broker and controller. */
  config?: Config;
  /** Settings for one broker, given the port of its plaintext listener. */
  brokerConfig?: (id: number, port: number) => Config;
  /** Puts a proxy between each broker and ZooKeeper. */
  cuttable?: boolean;
}

const START_TIMEOUT_MS = 300_000;

function nth<T>(values: readonly T[], number: number): T {
  const value = values[number - 1];
  if (value === undefined) throw new Error(`there is no node ${number} of that kind`);
  return value;
}

export class RealKafka {
  readonly folder = mkdtempSync(join(tmpdir(), 'kafka-lab-real-'));
  readonly mode: Mode;
  readonly brokerIds: readonly number[];
  /** Empty with ZooKeeper. */
  readonly controllerIds: readonly number[];
  /** ZooKeeper, or the controllers. */
  readonly keepers: readonly JavaProcess[];
  private readonly brokers: readonly JavaProcess[];
  private readonly removeFolder = (): void => rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });

  /** Resolves once every broker knows every other. With ZooKeeper, broker 1 is the controller. */
  static async start(options: RealKafkaOptions): Promise<RealKafka> {
    const ports = await freePorts(options.brokers ?? 3);
    const keeperPorts = await freePorts(options.mode === 'kraft' ? (options.controllers ?? 1) : 1);
    const proxies = await Promise.all(ports.map(async () => new Proxy(await freePort(), nth(keeperPorts, 1))));
    const kafka = new RealKafka(keeperPorts, ports, options.cuttable ? proxies : [], options);
    try {
      await Promise.all(kafka.proxies.map((proxy) => proxy.listen()));
      for (const keeper of kafka.keepers) keeper.start();
      if (options.mode === 'zookeeper') await kafka.startBroker(1);
      await Promise.all(kafka.brokerIds.map((id) => kafka.broker(id).running || kafka.startBroker(id)));
      for (const id of kafka.brokerIds) await kafka.awaitMetadata(id, ({ brokers }) => brokers.length === ports.length);
      return kafka;
    } catch (error) {
      await kafka.close();
      throw error;
    }
  }

  private constructor(
    private readonly keeperPorts: readonly number[],
    private readonly ports: readonly number[],
    private readonly proxies: readonly Proxy[],
    private readonly options: RealKafkaOptions,
  ) {
    process.on('exit', this.removeFolder);
    this.mode = options.mode;
    this.brokerIds = ports.map((_, index) => index + 1);
    this.controllerIds = this.mode === 'kraft' ? controllerIds(keeperPorts.length) : [];
    this.keepers = keeperPorts.map((port, index) =>
      this.mode === 'kraft' ? this.newController(nth(this.controllerIds, index + 1), port) : this.newZooKeeper(port),
    );
    this.brokers = this.brokerIds.map((id) => this.newBroker(id));
  }

  /** The value for a client's `bootstrap.servers`. */
  get bootstrap(): string {
    return this.ports.map((port) => `127.0.0.1:${port}`).join(',');
  }

  get zookeeperPort(): number {
    return nth(this.keeperPorts, 1);
  }

  portOf(brokerId: number): number {
    return nth(this.ports, brokerId);
  }

  logFolderOf(brokerId: number): string {
    return join(this.folder, brokerName(brokerId));
  }

  /** A `cuttable` cluster's way from that broker to ZooKeeper. */
  proxyOf(brokerId: number): Proxy {
    return nth(this.proxies, brokerId);
  }

  /** The process, to kill, stop, pause or resume. */
  broker(brokerId: number): JavaProcess {
    return nth(this.brokers, brokerId);
  }

  controller(nodeId: number): JavaProcess {
    return nth(this.keepers, this.controllerIds.indexOf(nodeId) + 1);
  }

  /** Resolves once the controller has told the broker about itself. Rejects if the broker gives up its start. */
  async startBroker(brokerId: number): Promise<void> {
    this.broker(brokerId).start();
    await this.awaitMetadata(brokerId, ({ brokers }) => brokers.some(({ nodeId }) => nodeId === brokerId));
  }

  /** Kills every process and removes the folder. The same happens when this process ends. */
  async close(): Promise<void> {
    await Promise.all([...this.keepers, ...this.brokers].map((node) => node.kill()));
    for (const proxy of this.proxies) proxy.close();
    process.off('exit', this.removeFolder);
    this.removeFolder();
  }

  private newZooKeeper(clientPort: number): JavaProcess {
    const settings = {
      dataDir: join(this.folder, 'zookeeper'),
      clientPort,
      clientPortAddress: '127.0.0.1',
      maxClientCnxns: 0,
      'admin.enableServer': false,
      forceSync: 'no',
    };
    return server(this.folder, 'zookeeper', 'zookeeper', settings, this.options);
  }

  private newController(id: number, port: number): JavaProcess {
    const name = serverName(id);
    const settings = {
      ...this.quorumSettings('controller', id),
      listeners: `CONTROLLER://127.0.0.1:${port}`,
      'log.dirs': join(this.folder, name),
      ...this.options.config,
    };
    return server(this.folder, 'controller', name, settings, this.options);
  }

  private newBroker(id: number): JavaProcess {
    const zookeeperSettings = {
      'broker.id': id,
      'zookeeper.connect': `127.0.0.1:${this.proxies[id - 1]?.port ?? this.zookeeperPort}`,
      // This would follow a shortened session timeout, and ZooKeeper may be slower than that to start.
      'zookeeper.connection.timeout.ms': START_TIMEOUT_MS,
    };
    const settings = {
      ...(this.mode === 'kraft' ? this.quorumSettings('broker', id) : zookeeperSettings),
      listeners: `PLAINTEXT://127.0.0.1:${this.portOf(id)}`,
      'log.dirs': this.logFolderOf(id),
      'log.cleaner.dedupe.buffer.size': 4 * 1024 * 1024,
      ...this.options.config,
      ...this.options.brokerConfig?.(id, this.portOf(id)),
    };
    return server(this.folder, 'broker', brokerName(id), settings, this.options);
  }

  private quorumSettings(role: string, nodeId: number): Config {
    const voters = this.keeperPorts.map((port, index) => `${this.controllerIds[index]}@127.0.0.1:${port}`);
    return {
      'process.roles': role,
      'node.id': nodeId,
      'controller.listener.names': 'CONTROLLER',
      'controller.quorum.voters': voters.join(),
      'initial.broker.registration.timeout.ms': START_TIMEOUT_MS,
    };
  }

  private async awaitMetadata(brokerId: number, holds: (metadata: MetadataResponse) => boolean): Promise<void> {
    const broker = this.broker(brokerId);
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (broker.running && Date.now() < deadline) {
      const client = new SocketClient(this.portOf(brokerId), 'readiness');
      // A starting broker accepts connections some time before it reads from them.
      const giveUp = setTimeout(() => client.close(), 5000);
      try {
        const metadata = await client.request(Api.Metadata, 4, {
          topics: [],
          allowAutoTopicCreation: false,
          includeClusterAuthorizedOperations: false,
          includeTopicAuthorizedOperations: false,
        });
        if (holds(metadata)) return;
      } catch (error) {
        if (!(error instanceof ConnectionClosed)) throw error;
      } finally {
        clearTimeout(giveUp);
        client.close();
      }
      await sleep(200);
    }
    throw new Error(`${broker.name} did not come up. Its log ends:\n${broker.lastLogLines()}`);
  }
}

/** Runs `use` on a new cluster, and closes the cluster whatever happens. */
export async function withKafka<T>(options: RealKafkaOptions, use: (kafka: RealKafka) => Promise<T>): Promise<T> {
  const kafka = await RealKafka.start(options);
  try {
    return await use(kafka);
  } finally {
    await kafka.close();
  }
}

/** Runs a small cluster once and stops it cleanly, so that its servers archive their classes. */
export async function archiveServers(mode: Mode, exercise: (kafka: RealKafka) => Promise<void>): Promise<void> {
  if (existsSync(serverArchive(mode, 'broker'))) return;
  const config = { 'offsets.topic.num.partitions': 1 };
  await withKafka({ mode, brokers: 1, config, logLevel: 'INFO', archives: true }, async (kafka) => {
    await exercise(kafka);
    for (const node of [kafka.broker(1), ...kafka.keepers]) await node.stop();
  });
}
