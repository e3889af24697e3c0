import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { durationMs } from '../../../src/model/duration';
import { OFFSETS_TOPIC, brokerIdOf, partitionName } from '../../../src/model/names';
import { controllerIdOf } from '../../../src/model/quorum';
import { named, type CreateTopic, type NodeRef, type Step } from '../../../src/model/steps';
import { readSegments } from '../answers/kafka-storage';
import type { JavaProcess } from '../java-process';
import type { RealKafka } from '../kafka';
import { Chronicle, type Tracks } from './chronicle';
import { readMetadataLog } from './metadata-log';
import { readOffsetsLog } from './offsets-log';
import { RealAdmin } from './real-admin';
import { RealClient } from './real-client';
import { RealClock } from './real-clock';
import { dumpMetadataLog, logLines, readBrokerLogs, readZnodeHistory } from './real-logs';
import { startsOf, type Role } from './roles';
import type { Story } from './story';

/** The line from which a server's start counts. A controller's goes on until there is a quorum, as in the lab. */
const STARTED =
  /^\[KafkaServer id=\d+\] started|^\[KafkaRaftServer nodeId=\d\] Kafka Server started|\d{4}-raft-io-thread\]: Starting/;
const REFUSED = /DUPLICATE_BROKER_REGISTRATION/;

/** Plays one story on real processes: `prepare`, `play`, `tracks`, and in any case `close`. */
export class RealPlayer {
  private readonly admin: RealAdmin;
  private readonly chronicle: Chronicle;
  private readonly starts: Map<Step, Role[]>;
  private readonly warm = new Map<Role, RealClient>();
  private readonly started: RealClient[] = [];
  private readonly partitions = new Map<string, number>();
  private clock = new RealClock();

  constructor(
    private readonly kafka: RealKafka,
    readonly story: Story,
  ) {
    this.admin = new RealAdmin(kafka);
    this.chronicle = new Chronicle(story);
    this.starts = startsOf(story);
  }

  /** Holds a JVM ready for each start of a client. */
  async prepare(): Promise<void> {
    for (const topic of this.story.topics) await this.createTopic(topic);
    const roles = [...this.starts.values()].flat();
    await Promise.all(roles.map(async (role) => this.warm.set(role, await RealClient.prepare(this.kafka, role))));
  }

  async play(): Promise<void> {
    this.clock = new RealClock();
    for (const step of this.story.steps) await this.take(step);
    this.clock.end();
    await this.admin.readOffsets(this.story, this.chronicle);
  }

  async tracks(): Promise<Tracks> {
    const { chronicle, kafka } = this;
    const { toStoryTime } = this.clock;
    readBrokerLogs(kafka, chronicle, toStoryTime);
    for (const { role, reports } of this.started) {
      for (const { wallMs, kind, detail } of reports) {
        const timeMs = toStoryTime(wallMs);
        if (timeMs === undefined) break;
        if (kind === 'received' || kind === 'error') chronicle[kind](timeMs, role.name, detail);
        else if (kind === 'acked') chronicle.acked(timeMs, role.name);
        else chronicle.ownership(timeMs, role.name, kind, detail.split(' ').filter(Boolean));
      }
    }
    await (kafka.mode === 'kraft' ? this.readKraftLogs() : readZnodeHistory(kafka, chronicle, toStoryTime));
    return chronicle.tracks;
  }

  async close(): Promise<void> {
    await Promise.all([...this.warm.values()].map(({ jvm }) => jvm.kill()));
  }

  private async take(given: Step): Promise<void> {
    const step = named(given);
    const roles = this.starts.get(given) ?? [];
    switch (step.name) {
      case 'wait':
        return this.clock.wait(durationMs(step.args));
      case 'createTopic':
        return this.createTopic(step.args);
      case 'startConsumer':
      case 'startProducer':
        return roles.forEach((role) => this.start(role));
      case 'produce':
        return this.latest(step.args.producer).produce(step.args, this.partitions.get(step.args.topic) ?? 0);
      case 'addPartitions':
        this.partitions.set(step.args.topic, step.args.total);
        return this.admin.addPartitions(step.args.topic, step.args.total);
      case 'deleteTopic':
      case 'electPreferred':
        return this.admin[step.name](step.args);
      case 'stop':
        return void (await this.processOf(step.args)).stop();
      case 'crash':
        return (await this.processOf(step.args)).kill();
      case 'restart':
        return roles.length > 0 ? this.restartClients(roles) : this.restartServer(await this.processOf(step.args));
      case 'restartWith':
        return this.restartClients(roles);
      case 'rollingRestart': {
        const { down = '0s', pause = '10s' } = step.args;
        return void this.restartClients(roles, durationMs(down), durationMs(pause));
      }
      case 'stall':
        return this.latest(step.args.consumer).stall(durationMs(step.args.for));
      case 'freeze': {
        const process = await this.processOf(step.args.node);
        process.pause();
        return void sleep(durationMs(step.args.for)).then(() => process.resume());
      }
      default:
        throw new Error(`${step.name} cannot be played on real processes at this place`);
    }
  }

  private async createTopic(topic: CreateTopic): Promise<void> {
    await this.admin.createTopic(topic);
    this.partitions.set(topic.name, topic.assignment?.length ?? 0);
  }

  private start(role: Role): void {
    const client = this.warm.get(role) as RealClient;
    this.started.push(client);
    client.start();
  }

  private async restartClients(roles: readonly Role[], downMs = 0, pauseMs = 0): Promise<void> {
    for (const role of roles) {
      await Promise.all([this.latest(role.name).jvm.stop(), sleep(downMs)]);
      this.start(role);
      await sleep(pauseMs);
    }
  }

  private async restartServer(server: JavaProcess): Promise<void> {
    const fromMs = Date.now();
    await server.stop();
    // A start that is aborted or refused races a timer, so the story's clock runs on through it.
    for (server.start(); server.running; await sleep(300)) {
      const lines = logLines(server).filter(({ wallMs }) => wallMs > fromMs);
      if (lines.some(({ message }) => REFUSED.test(message))) return;
      const ready = lines.find(({ message }) => STARTED.test(message));
      if (ready) return this.clock.skip(fromMs, ready.wallMs);
    }
  }

  private async processOf(node: NodeRef): Promise<JavaProcess> {
    const controllerId = node === 'controller' ? await this.admin.activeController() : controllerIdOf(String(node));
    if (controllerId !== undefined) return this.kafka.controller(controllerId);
    const brokerId = brokerIdOf(String(node));
    return brokerId === undefined ? this.latest(node).jvm : this.kafka.broker(brokerId);
  }

  private async readKraftLogs(): Promise<void> {
    const { admin, chronicle, kafka } = this;
    const { toStoryTime } = this.clock;
    const topicNames = readMetadataLog(await dumpMetadataLog(kafka, admin.liveBroker, toStoryTime), chronicle);
    const [coordinator = -1] = await admin.leaders(OFFSETS_TOPIC);
    const segments = readSegments(join(kafka.logFolderOf(coordinator), partitionName(OFFSETS_TOPIC, 0)));
    const log = segments.flatMap((segment) => segment.log);
    readOffsetsLog(log, topicNames, chronicle, toStoryTime);
  }

  private latest(name: NodeRef | undefined): RealClient {
    const found = this.started.findLast(({ role }) => role.name === name);
    if (!found) throw new Error(`a story names a broker or a client that it has started, not ${JSON.stringify(name)}`);
    return found;
  }
}
