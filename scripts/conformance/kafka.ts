// A real Apache Kafka cluster with its ZooKeeper, on loopback and in a temporary folder.
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { Config } from '../../src/model/steps';
import { Api, type MetadataResponse } from '../../src/protocol';
import { kafkaJars } from '../lib/maven';
import { JavaProcess, QUICK_JVM } from './java-process';
import { Proxy } from './proxy';
import { ConnectionClosed, SocketClient } from './socket-client';

export interface RealKafkaOptions {
  /** Default 3. Their ids start at 1. */
  brokers?: number;
  /** Settings for every broker. */
  config?: Config;
  /** Default: `QUICK_JVM`. */
  jvmOptions?: readonly string[];
  /** Puts a proxy between each broker and ZooKeeper. */
  cuttable?: boolean;
  /** Default WARN. */
  logLevel?: 'WARN' | 'INFO' | 'DEBUG';
}

const START_TIMEOUT_MS = 300_000;
const portsTaken = new Set<number>();

/** Below the range that systems use for outgoing connections, so that nothing takes a port while its broker is down. */
async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(20_000, 32_000);
    if (portsTaken.has(port)) continue;
    portsTaken.add(port);
    const probe = createServer().listen(port, '127.0.0.1');
    try {
      await once(probe, 'listening');
      await once(probe.close(), 'close');
      return port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
}

export class RealKafka {
  readonly folder = mkdtempSync(join(tmpdir(), 'kafka-lab-real-'));
  readonly zookeeper: JavaProcess;
  readonly brokerIds: readonly number[];
  private readonly brokers: readonly JavaProcess[];
  private readonly removeFolder = (): void => rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });

  /** Resolves once every broker knows every other. Broker 1 is the controller. */
  static async start(options: RealKafkaOptions = {}): Promise<RealKafka> {
    const ports = await Promise.all(Array.from({ length: options.brokers ?? 3 }, freePort));
    const zookeeperPort = await freePort();
    const proxies = await Promise.all(ports.map(async () => new Proxy(await freePort(), zookeeperPort)));
    const kafka = new RealKafka(zookeeperPort, ports, options.cuttable ? proxies : [], options);
    try {
      await Promise.all(kafka.proxies.map((proxy) => proxy.listen()));
      kafka.zookeeper.start();
      await kafka.startBroker(1);
      await Promise.all(kafka.brokerIds.slice(1).map((id) => kafka.startBroker(id)));
      for (const id of kafka.brokerIds) await kafka.awaitMetadata(id, ({ brokers }) => brokers.length === ports.length);
      return kafka;
    } catch (error) {
      await kafka.close();
      throw error;
    }
  }

  private constructor(
    readonly zookeeperPort: number,
    private readonly ports: readonly number[],
    private readonly proxies: readonly Proxy[],
    private readonly options: RealKafkaOptions,
  ) {
    process.on('exit', this.removeFolder);
    this.brokerIds = ports.map((_, index) => index + 1);
    this.zookeeper = this.program('zookeeper', 'org.apache.zookeeper.server.ZooKeeperServerMain', {
      dataDir: join(this.folder, 'zookeeper'),
      clientPort: zookeeperPort,
      clientPortAddress: '127.0.0.1',
      maxClientCnxns: 0,
      'admin.enableServer': false,
      forceSync: 'no',
    });
    this.brokers = this.brokerIds.map((id) =>
      this.program(`broker-${id}`, 'kafka.Kafka', {
        'broker.id': id,
        listeners: `PLAINTEXT://127.0.0.1:${this.portOf(id)}`,
        'log.dirs': this.logFolderOf(id),
        'zookeeper.connect': `127.0.0.1:${proxies[id - 1]?.port ?? zookeeperPort}`,
        // This would follow a shortened session timeout, and ZooKeeper may be slower than that to start.
        'zookeeper.connection.timeout.ms': START_TIMEOUT_MS,
        'log.cleaner.dedupe.buffer.size': 4 * 1024 * 1024,
        ...options.config,
      }),
    );
  }

  /** The value for a client's `bootstrap.servers`. */
  get bootstrap(): string {
    return this.ports.map((port) => `127.0.0.1:${port}`).join(',');
  }

  portOf(brokerId: number): number {
    return this.ofBroker(this.ports, brokerId);
  }

  logFolderOf(brokerId: number): string {
    return join(this.folder, `broker-${brokerId}`);
  }

  /** A `cuttable` cluster's way from that broker to ZooKeeper. */
  proxyOf(brokerId: number): Proxy {
    return this.ofBroker(this.proxies, brokerId);
  }

  /** The process, to kill, stop, pause or resume. */
  broker(brokerId: number): JavaProcess {
    return this.ofBroker(this.brokers, brokerId);
  }

  /** Resolves once the controller has told the broker about itself. Rejects if the broker gives up its start. */
  async startBroker(brokerId: number): Promise<void> {
    this.broker(brokerId).start();
    await this.awaitMetadata(brokerId, ({ brokers }) => brokers.some(({ nodeId }) => nodeId === brokerId));
  }

  /** Kills every process and removes the folder. The same happens when this process ends. */
  async close(): Promise<void> {
    await Promise.all([this.zookeeper, ...this.brokers].map((node) => node.kill()));
    for (const proxy of this.proxies) proxy.close();
    process.off('exit', this.removeFolder);
    this.removeFolder();
  }

  private ofBroker<T>(values: readonly T[], brokerId: number): T {
    const value = values[brokerId - 1];
    if (value === undefined) throw new Error(`there is no broker ${brokerId}`);
    return value;
  }

  private program(name: string, mainClass: string, settings: Config): JavaProcess {
    const logging = this.writeProperties('log4j', {
      'log4j.rootLogger': `${this.options.logLevel ?? 'WARN'}, out`,
      'log4j.appender.out': 'org.apache.log4j.ConsoleAppender',
      'log4j.appender.out.layout': 'org.apache.log4j.PatternLayout',
      'log4j.appender.out.layout.ConversionPattern': '%d %p %m (%c)%n',
    });
    const args = [
      ...(this.options.jvmOptions ?? QUICK_JVM),
      `-Dlog4j.configuration=${pathToFileURL(logging).href}`,
      ...['-cp', join(kafkaJars(), '*'), mainClass, this.writeProperties(name, settings)],
    ];
    return new JavaProcess(name, args, join(this.folder, `${name}.log`));
  }

  private writeProperties(name: string, settings: Config): string {
    const file = join(this.folder, `${name}.properties`);
    const lines = Object.entries(settings).map(([key, value]) => `${key}=${String(value).replaceAll('\\', '\\\\')}\n`);
    writeFileSync(file, lines.join(''));
    return file;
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
