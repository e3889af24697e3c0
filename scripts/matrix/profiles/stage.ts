// A cluster with one client under trial, which is either a real program or its simulated profile.
import { setTimeout as sleep } from 'node:timers/promises';
import { PROFILES } from '../../../src/engine/clients/profile';
import type { Cluster } from '../../../src/engine/cluster';
import type { SimulatedClient } from '../../../src/model/client-steps';
import type { EventTypes, LabEvent } from '../../../src/model/events';
import type { GroupState } from '../../../src/model/state';
import type { Action, StartConsumer } from '../../../src/model/steps';
import { Run } from '../../../src/scenario/run';
import { listen, type Listener } from '../../../src/wire';
import { Program, type Client } from '../client';

export const TOPIC = 'orders';
export const GROUP = 'billing';
export const PEER = 'peer';
const SUBJECT = 'subject';
const LOOK_MS = 100;
const PATIENCE_MS = 120_000;

export abstract class Stage {
  protected readonly run = new Run({ config: { 'group.initial.rebalance.delay.ms': 0 } }, { epochMs: Date.now() });
  readonly cluster: Cluster = this.run.cluster;
  private readonly requests: { name: string; timeMs: number }[] = [];
  private readonly others = new Set([PEER, 'producer', 'writer']);

  constructor(readonly profile: SimulatedClient) {
    this.cluster.sim.network.onMessage = ({ from, name, direction, timeMs }) => {
      if (direction === 'request' && this.isSubject(from)) this.requests.push({ name, timeMs });
    };
  }

  get group(): GroupState | undefined {
    return this.cluster.state().groups[GROUP];
  }

  /** The name of its node. */
  get subject(): string {
    return [...this.cluster.sim.network.hosts.keys()].findLast((node) => this.isSubject(node)) ?? '';
  }

  /** When it sent each request of that kind, from a time on. */
  sent(name: string, sinceMs = 0): number[] {
    return this.requests.flatMap((request) =>
      request.name === name && request.timeMs >= sinceMs ? request.timeMs : [],
    );
  }

  /** The events of that type that name its node. */
  events<Type extends keyof EventTypes>(type: Type): Extract<LabEvent, { type: Type }>[] {
    return this.cluster.sim.history.events.filter(
      (event): event is Extract<LabEvent, { type: Type }> =>
        event.type === type && 'node' in event && this.isSubject(event.node ?? ''),
    );
  }

  /** Says whether it came to hold within that time. */
  async within(forMs: number, holds: () => unknown): Promise<boolean> {
    for (const endMs = this.cluster.nowMs + forMs; !holds(); await this.wait(LOOK_MS)) {
      if (this.cluster.nowMs >= endMs) return false;
    }
    return true;
  }

  async until(what: string, holds: () => unknown): Promise<void> {
    if (!(await this.within(PATIENCE_MS, holds))) throw new Error(`It never came to pass that ${what}.`);
  }

  /** A simulated member beside it, by default of the same client. */
  startPeer(args: Partial<StartConsumer> = {}): Promise<void> {
    return this.apply({ startConsumer: { name: PEER, group: GROUP, topics: [TOPIC], client: this.profile, ...args } });
  }

  /** Its name in ApiVersions. */
  abstract get software(): string | null;
  abstract apply(...actions: Action[]): Promise<void>;
  abstract wait(forMs: number): Promise<void>;
  /** It sends these `KEY:VALUE` lines with its default settings, a burst at a time, and closes. */
  abstract produce(...bursts: string[][]): Promise<void>;
  /** It joins the group, and reads from the earliest offset. `slowValues` are those of the form `sleep-N` that will come. */
  abstract consume(slowValues?: readonly string[]): Promise<void>;
  /** The values that its application has finished with, or at least begun. */
  abstract received(): string[];
  abstract stop(): Promise<void>;
  abstract close(): Promise<void>;

  private isSubject(node: string): boolean {
    const kind = this.cluster.sim.network.hosts.get(node)?.kind;
    return (kind === 'realClient' || kind === 'consumer' || kind === 'producer') && !this.others.has(node);
  }
}

export class SimulatedStage extends Stage {
  get software(): string | null {
    return PROFILES[this.profile].software.clientSoftwareName || null;
  }

  apply(...actions: Action[]): Promise<void> {
    const failure = this.run.finish(actions);
    return failure ? Promise.reject(new Error(failure.problems[0]?.message)) : Promise.resolve();
  }

  wait(forMs: number): Promise<void> {
    return Promise.resolve(this.run.advance(this.cluster.nowMs + forMs));
  }

  async produce(...bursts: string[][]): Promise<void> {
    await this.apply({ startProducer: { name: SUBJECT, client: this.profile } });
    for (const lines of bursts) {
      for (const [key, value = ''] of lines.map((line) => line.split(':'))) {
        await this.apply({ produce: { producer: SUBJECT, topic: TOPIC, key: key || undefined, values: [value] } });
      }
      await this.wait(1000);
    }
    await this.stop();
  }

  consume(slowValues: readonly string[] = []): Promise<void> {
    const slowRecords = Object.fromEntries(
      slowValues.map((value) => [value, `${Number(value.split('-')[1])}ms` as const]),
    );
    const config = { 'auto.offset.reset': 'earliest' };
    return this.apply({
      startConsumer: { name: SUBJECT, group: GROUP, topics: [TOPIC], client: this.profile, config, slowRecords },
    });
  }

  received(): string[] {
    return this.cluster.state().consumers[SUBJECT]?.received.map(String) ?? [];
  }

  async stop(): Promise<void> {
    await this.apply({ stop: SUBJECT });
    await this.until('it stopped', () => !this.cluster.sim.network.hosts.get(SUBJECT)?.process);
  }

  close(): Promise<void> {
    return Promise.resolve();
  }
}

export class RealStage extends Stage {
  private readonly listener: Promise<Listener> = listen(this.run);
  private program: Program | undefined;

  constructor(
    profile: SimulatedClient,
    private readonly client: Client,
  ) {
    super(profile);
  }

  get software(): string | null {
    return this.cluster.state().nodes[this.subject]?.software?.split(' ')[0] ?? null;
  }

  get log(): string[] {
    return this.program?.log ?? [];
  }

  async apply(...actions: Action[]): Promise<void> {
    const failure = await (await this.listener).play(actions);
    if (failure) throw new Error(failure.problems[0]?.message);
  }

  async wait(forMs: number): Promise<void> {
    await sleep(forMs);
    (await this.listener).sync();
  }

  async produce(...bursts: string[][]): Promise<void> {
    this.program = new Program(this.client, 'produce', [(await this.listener).bootstrap, TOPIC, 'none', 'default']);
    for (const lines of bursts) {
      const { acked } = this.cluster.state().ledger;
      this.program.send(lines);
      await this.until('all were stored', () => this.cluster.state().ledger.acked === acked + lines.length);
    }
    await this.stop();
  }

  async consume(): Promise<void> {
    this.program = new Program(this.client, 'consume', [(await this.listener).bootstrap, TOPIC, GROUP, 'default']);
  }

  received(): string[] {
    return this.program?.records.map((line) => line.split(':')[1] ?? '') ?? [];
  }

  async stop(): Promise<void> {
    await this.program?.finish();
    await this.wait(LOOK_MS);
  }

  async close(): Promise<void> {
    await this.program?.kill();
    await (await this.listener).close();
  }
}
