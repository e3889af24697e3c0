import type { RunningTimer } from '../../model/activity';
import { durationMs } from '../../model/duration';
import { stateMap, type ConsumerState, type ProducerState } from '../../model/state';
import type { Produce, StartConsumer, StartProducer, StepProblem } from '../../model/steps';
import { resolveSettings } from '../../settings';
import { Host } from '../sim/host';
import type { World } from '../world';
import { ConsumerApplication, ConsumerTally } from './consumer/application';
import type { ConsumerSetup } from './consumer/context';
import { ProducerApplication, ProducerTally } from './producer/application';
import type { ProducerSetup } from './producer/context';
import { PROFILES } from './profile';
import { toAssignment } from './topic-partition';

const DEFAULT_PRODUCER = 'producer';

/** The simulated consumers and producers. They are stopped, crashed, frozen and restarted through their hosts. */
export class Clients {
  private readonly consumers = new Map<
    string,
    { host: Host<ConsumerApplication>; setup: ConsumerSetup; tally: ConsumerTally }
  >();
  private readonly producers = new Map<string, { host: Host<ProducerApplication>; tally: ProducerTally }>();

  constructor(private readonly world: World) {}

  startConsumer({ name, group, topics, config, processing, client = 'java' }: StartConsumer): void {
    const { sim, ledger, brokerIds } = this.world;
    const setup: ConsumerSetup = {
      group,
      topics: [...new Set(topics)],
      settings: resolveSettings('consumer', config),
      profile: PROFILES[client],
      bootstrapIds: brokerIds,
      ledger,
      processingMs: processing ? durationMs(processing) : 0,
    };
    const tally = new ConsumerTally();
    const host = new Host(sim, name, 'consumer', (process) => new ConsumerApplication(process, setup, tally));
    this.consumers.set(name, { host, setup, tally });
    host.start();
  }

  startProducer({ name, config, topic, every, size, keys, client = 'java' }: StartProducer): void {
    const { sim, ledger, brokerIds } = this.world;
    const setup: ProducerSetup = {
      settings: resolveSettings('producer', config),
      profile: PROFILES[client],
      bootstrapIds: brokerIds,
      ledger,
      stream: topic !== undefined && every ? { topic, everyMs: durationMs(every), size, keys } : undefined,
    };
    const tally = new ProducerTally();
    const host = new Host(sim, name, 'producer', (process) => new ProducerApplication(process, setup, tally));
    this.producers.set(name, { host, tally });
    host.start();
  }

  produce(args: Produce): StepProblem | undefined {
    const { sim } = this.world;
    const name = args.producer ?? DEFAULT_PRODUCER;
    const { cause } = sim;
    if (!sim.network.hosts.has(name)) this.startProducer({ name });
    sim.cause = cause;
    const host = this.producers.get(name)?.host;
    host?.program?.produce(args);
    if (host?.program) return undefined;
    const message = host
      ? `the producer "${name}" is not running: restart it, or name another in "producer"`
      : `"${name}" is not a producer: start one, and name it in "producer"`;
    return { message, path: ['produce'] };
  }

  stall(consumer: string, forMs: number): void {
    const host = this.consumers.get(consumer)?.host;
    host?.signal(() => host.program?.stall(forMs));
  }

  loseAck(producer: string): void {
    this.producers.get(producer)?.host.program?.loseAck();
  }

  consumerStates(): Record<string, ConsumerState> {
    return stateMap(
      Array.from(this.consumers, ([name, { host, setup, tally }]) => [
        name,
        {
          group: setup.group,
          topics: setup.topics,
          activity: host.program?.activity ?? null,
          assignment: toAssignment(host.program?.consumer.ownership.owned ?? []),
          received: tally.latest,
          receivedCount: tally.count,
          error: tally.error,
        },
      ]),
    );
  }

  producerStates(): Record<string, ProducerState> {
    return stateMap(
      Array.from(this.producers, ([name, { tally }]) => [
        name,
        { topics: [...tally.topics], acked: tally.acked, failed: tally.failed, error: tally.error },
      ]),
    );
  }

  /** The poll timers of the consumers whose application is outside poll. */
  timers(): RunningTimer[] {
    return [...this.consumers.values()].flatMap(({ host }) => host.program?.pollTimer ?? []);
  }
}
