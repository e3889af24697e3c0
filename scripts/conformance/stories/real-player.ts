import { setTimeout as sleep } from 'node:timers/promises';
import { durationMs } from '../../../src/model/duration';
import { brokerIdOf } from '../../../src/model/names';
import { named, type NodeRef, type Step } from '../../../src/model/steps';
import type { JavaProcess } from '../java-process';
import type { RealKafka } from '../kafka';
import { Chronicle, type Tracks } from './chronicle';
import { RealAdmin } from './real-admin';
import { RealClient, type Role } from './real-client';
import { RealClock } from './real-clock';
import { brokerLogLines, readBrokerLogs, readZnodeHistory } from './real-logs';
import type { Story } from './story';

/** One for each start of a client, restarts included. */
function rolesOf({ steps }: Story): Role[] {
  const roles: Role[] = [];
  for (const step of steps) {
    if ('startConsumer' in step) roles.push(step.startConsumer);
    if ('startProducer' in step) roles.push(step.startProducer);
    if ('restart' in step) roles.push(...roles.filter(({ name }) => name === step.restart).slice(0, 1));
  }
  return roles;
}

/** Plays one story on real processes: `prepare`, `play`, `tracks`, and in any case `close`. */
export class RealPlayer {
  private readonly admin: RealAdmin;
  private readonly chronicle: Chronicle;
  private readonly warm: RealClient[] = [];
  private readonly started: RealClient[] = [];
  private readonly partitions = new Map<string, number>();
  private clock = new RealClock();

  constructor(
    private readonly kafka: RealKafka,
    readonly story: Story,
  ) {
    this.admin = new RealAdmin(kafka);
    this.chronicle = new Chronicle(story);
  }

  /** Holds a JVM ready for each start of a client. */
  async prepare(): Promise<void> {
    for (const topic of this.story.topics) {
      await this.admin.createTopic(topic);
      this.partitions.set(topic.name, topic.assignment?.length ?? 0);
    }
    await Promise.all(
      rolesOf(this.story).map(async (role) => this.warm.push(await RealClient.prepare(this.kafka, role))),
    );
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
    await readZnodeHistory(kafka, chronicle, toStoryTime);
    return chronicle.tracks;
  }

  async close(): Promise<void> {
    await Promise.all([...this.warm, ...this.started].map(({ jvm }) => jvm.kill()));
  }

  private async take(given: Step): Promise<void> {
    const step = named(given);
    switch (step.name) {
      case 'wait':
        return this.clock.wait(durationMs(step.args));
      case 'startConsumer':
      case 'startProducer':
        return this.start(step.args.name);
      case 'produce':
        return this.latest(step.args.producer).produce(step.args, this.partitions.get(step.args.topic) ?? 0);
      case 'addPartitions':
        this.partitions.set(step.args.topic, step.args.total);
        return this.admin.addPartitions(step.args.topic, step.args.total);
      case 'deleteTopic':
      case 'electPreferred':
        return this.admin[step.name](step.args);
      case 'stop':
        return void this.processOf(step.args).stop();
      case 'crash':
        return this.processOf(step.args).kill();
      case 'restart':
        return this.restart(step.args);
      case 'stall':
        return this.latest(step.args.consumer).stall(durationMs(step.args.for));
      case 'freeze': {
        const process = this.processOf(step.args.node);
        process.pause();
        return void sleep(durationMs(step.args.for)).then(() => process.resume());
      }
      default:
        throw new Error(`${step.name} cannot be played on real processes at this place`);
    }
  }

  private start(name: NodeRef): void {
    for (const client of this.warm.splice(
      this.warm.findIndex(({ role }) => role.name === name),
      1,
    )) {
      this.started.push(client);
      client.start();
    }
  }

  private async restart(node: NodeRef): Promise<void> {
    const fromMs = Date.now();
    const process = this.processOf(node);
    const brokerId = brokerIdOf(String(node));
    await process.stop();
    if (brokerId === undefined) return this.start(node);
    // A start that is aborted races a timer, so the story's clock runs on through it.
    for (process.start(); process.running; await sleep(300)) {
      const ready = brokerLogLines(this.kafka).find(
        ({ wallMs, message }) => wallMs > fromMs && message === `[KafkaServer id=${brokerId}] started`,
      );
      if (ready) return this.clock.skip(fromMs, ready.wallMs);
    }
  }

  private processOf(node: NodeRef): JavaProcess {
    const brokerId = brokerIdOf(String(node));
    return brokerId === undefined ? this.latest(node).jvm : this.kafka.broker(brokerId);
  }

  private latest(name: NodeRef | undefined): RealClient {
    const found = this.started.findLast(({ role }) => role.name === name);
    if (!found) throw new Error(`a story names a broker or a client that it has started, not ${JSON.stringify(name)}`);
    return found;
  }
}
