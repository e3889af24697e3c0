import assert from 'node:assert/strict';
import { startCluster, type ClusterState, type Config, type LabCluster, type NodeRef } from '../../src/api';
import type { Mode } from '../../src/model/quorum';
import { Program, type Client } from './client';

export const TOPIC = 'orders';
export const GROUP = 'billing';
export const PARTITIONS = 3;
const WAIT_MS = 120_000;
const LOG_LINES = 15;

/** Enough different keys for every client's hash to reach every partition. */
export const numbered = (label: string, count = 60): string[] =>
  Array.from({ length: count }, (_, index) => `key-${index}:${label}-${index}`);

/** How a consumer prints the record that this line made. */
export const asRecord = (line: string): string =>
  [...line.split(':').map((part) => part || 'NULL'), 'origin=matrix'].join(':');

/** One check's cluster, and the client's programs that run against it. */
export class Trial {
  private readonly programs: Program[] = [];

  private constructor(
    readonly client: Client,
    readonly cluster: LabCluster,
    private readonly hurried: boolean,
  ) {}

  /**
   * Runs the check on a cluster of its own. A failure carries the end of each program's log.
   * A `hurried` cluster notices a crash at once, and does not wait for more members before a group's first rebalance.
   */
  static async run(
    client: Client,
    check: (trial: Trial) => Promise<void>,
    { hurried = false, mode }: { hurried?: boolean; mode?: Mode } = {},
  ): Promise<void> {
    const config: Config = hurried ? { 'group.initial.rebalance.delay.ms': 0 } : {};
    const warnings: string[] = [];
    const cluster = await startCluster({ mode, config, onWarning: (message) => warnings.push(message) });
    const trial = new Trial(client, cluster, hurried);
    try {
      await cluster.apply({ createTopic: { name: TOPIC, partitions: PARTITIONS, replicas: 3 } });
      await check(trial);
      assert.deepEqual(warnings, [], 'a broker could not read a request');
    } catch (error) {
      const logs = trial.programs.flatMap(({ role, log }) => log.slice(-LOG_LINES).map((line) => `${role}> ${line}`));
      throw new Error([(error as Error).message, ...warnings, ...logs].join('\n'), { cause: error });
    } finally {
      await Promise.all(trial.programs.map((program) => program.kill()));
      await cluster.close();
    }
  }

  producer(codec = 'none', acks: 'all' | 'default' = 'default'): Program {
    return this.start('produce', [codec, acks]);
  }

  consumer(mode: 'mixed' | 'committed' | 'default' = 'default'): Program {
    return this.start('consume', [GROUP, mode]);
  }

  async crash(broker: NodeRef): Promise<void> {
    await this.cluster.apply({ crash: broker });
    if (this.hurried) await this.cluster.apply({ expireSession: broker });
  }

  /** Sends the lines with a producer of their own, which must have them all acknowledged. */
  async produce(lines: readonly string[], codec?: string): Promise<void> {
    const producer = this.producer(codec);
    producer.send(lines);
    await producer.finish();
    assert.deepEqual(producer.acked.toSorted(), lines.toSorted());
  }

  async until(what: string, holds: (state: ClusterState) => unknown): Promise<ClusterState> {
    return this.cluster.waitFor(holds, { timeoutMs: WAIT_MS }).catch((error: Error) => {
      throw new Error(`Waiting until ${what}: ${error.message}`, { cause: error });
    });
  }

  /** Waits until the group is stable, with that many members that each own something and together own all. */
  untilShared(members: number): Promise<ClusterState> {
    return this.until(`${members} members share the partitions`, ({ groups }) => {
      const group = groups[GROUP];
      const shares = Object.values(group?.members ?? {}).map(({ assignment }) => assignment[TOPIC] ?? []);
      const complete = shares.every((share) => share.length > 0) && shares.flat().length === PARTITIONS;
      return group?.state === 'Stable' && shares.length === members && complete;
    });
  }

  untilCommitted(): Promise<ClusterState> {
    return this.until('the group has committed every record', ({ topics, groups }) =>
      topics[TOPIC]?.partitions.every(
        ({ logEndOffset }, index) => (groups[GROUP]?.committed[TOPIC]?.[index] ?? 0) === logEndOffset,
      ),
    );
  }

  start(role: Program['role'], args: string[]): Program {
    // As people write it. The name may resolve to ::1 first, where nothing listens.
    const bootstrap = this.cluster.bootstrap.replaceAll('127.0.0.1', 'localhost');
    const program = new Program(this.client, role, [bootstrap, TOPIC, ...args]);
    this.programs.push(program);
    return program;
  }
}
