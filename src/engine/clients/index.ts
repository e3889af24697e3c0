import type { RunningTimer } from '../../model/activity';
import { durationMs } from '../../model/duration';
import { stateMap, type ConsumerState, type ProducerState } from '../../model/state';
import type { Config, Produce, StartConsumer, StartProducer, StepProblem } from '../../model/steps';
import { LEGACY_CONSUMER, resolveSettings } from '../../settings';
import { Host } from '../sim/host';
import type { Process } from '../sim/process';
import type { World } from '../world';
import { ConsumerApplication, ConsumerTally } from './consumer/application';
import type { ConsumerSetup } from './consumer/context';
import { asFetchSettings } from './legacy/settings';
import { ProducerApplication } from './producer/application';
import { ProducerTally } from './producer/caller';
import type { ProducerSetup } from './producer/context';
import { PROFILES } from './profile';
import { toAssignment } from './topic-partition';

const DEFAULT_PRODUCER = 'producer';

type TransactionCall = Parameters<ProducerApplication['transact']>[0];

/** The simulated consumers and producers. They are stopped, crashed, frozen and restarted through their hosts. */
export class Clients {
  private readonly consumers = new Map<
    string,
    { host: Host<ConsumerApplication>; setup: ConsumerSetup; tally: ConsumerTally }
  >();
  private readonly producers = new Map<
    string,
    { host: Host<ProducerApplication>; setup: ProducerSetup; tally: ProducerTally }
  >();

  constructor(private readonly world: World) {}

  startConsumer({ name, group, topics, config, processing, client = 'java', forward }: StartConsumer): void {
    const { sim, ledger, brokerIds } = this.world;
    const legacy = client === 'kafka-0.8' ? resolveSettings(LEGACY_CONSUMER, config) : undefined;
    const id = forward?.transactionalId;
    // Its offsets are committed in its transactions, and in no other way.
    const given = id === undefined ? config : { ...config, 'enable.auto.commit': false };
    const setup: ConsumerSetup = {
      group,
      topics: [...new Set(topics)],
      settings: legacy ? asFetchSettings(legacy) : resolveSettings('consumer', given),
      legacy,
      profile: PROFILES.java,
      bootstrapIds: brokerIds,
      ledger,
      processingMs: processing ? durationMs(processing) : 0,
      forward: forward && {
        topic: forward.topic,
        setup: this.producerSetup({ ...forward.config, ...(id !== undefined && { 'transactional.id': id }) }),
        tally: new ProducerTally(),
      },
    };
    const tally = new ConsumerTally();
    const host = new Host(sim, name, 'consumer', (process) => new ConsumerApplication(process, setup, tally));
    this.consumers.set(name, { host, setup, tally });
    host.start();
  }

  startProducer({ name, config, topic, every, size, keys, perTransaction = 1 }: StartProducer): void {
    const setup = this.producerSetup(config);
    const stream =
      topic !== undefined && every ? { topic, everyMs: durationMs(every), size, keys, perTransaction } : undefined;
    const tally = new ProducerTally();
    const boot = (process: Process): ProducerApplication => new ProducerApplication(process, setup, tally, stream);
    const host = new Host(this.world.sim, name, 'producer', boot);
    this.producers.set(name, { host, setup, tally });
    host.start();
  }

  /** Why the running producer's application cannot make that call now, if it cannot. */
  objection(name: string | undefined, call: 'send' | TransactionCall): string | undefined {
    const producer = name ?? DEFAULT_PRODUCER;
    const program = this.producers.get(producer)?.host.program;
    if (!program?.transactional) return call === 'send' ? undefined : `${producer} has no transactional.id.`;
    if (program.stream) return `${producer} keeps sending, and begins and commits its transactions by itself.`;
    if (call === 'begin') return program.inTransaction ? `${producer} is already in a transaction.` : undefined;
    return program.inTransaction ? undefined : `${producer} is not in a transaction. Start one with beginTransaction.`;
  }

  transact(producer: string, call: TransactionCall): void {
    this.producers.get(producer)?.host.program?.transact(call);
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
          client: setup.legacy ? 'kafka-0.8' : 'java',
          group: setup.group,
          topics: setup.topics,
          activity: host.program?.activity ?? null,
          assignment: toAssignment(host.program?.consumer.ownership.owned ?? []),
          received: tally.latest,
          receivedCount: tally.count,
          forward: setup.forward
            ? {
                topic: setup.forward.topic,
                transactionalId: setup.forward.setup.settings['transactional.id'],
                acked: setup.forward.tally.acked,
                failed: setup.forward.tally.failed,
              }
            : null,
          error: tally.error,
        },
      ]),
    );
  }

  producerStates(): Record<string, ProducerState> {
    return stateMap(
      Array.from(this.producers, ([name, { host, setup, tally }]) => [
        name,
        {
          topics: [...tally.topics],
          acked: tally.acked,
          failed: tally.failed,
          error: tally.error,
          transactionalId: setup.settings['transactional.id'],
          inTransaction: host.program?.inTransaction ?? false,
        },
      ]),
    );
  }

  /** Where each running consumer that has a position in the partition reads next. */
  positionsIn(topic: string, partition: number): { node: string; offset: number }[] {
    return [...this.consumers].flatMap(([node, { host }]) =>
      [...(host.program?.consumer.ownership.owned ?? [])]
        .filter((cursor) => cursor.topic === topic && cursor.partition === partition)
        .filter(({ state }) => state === 'fetching' || state === 'validating')
        .map(({ offset }) => ({ node, offset })),
    );
  }

  /** The poll timers of the consumers whose application is outside poll. */
  timers(): RunningTimer[] {
    return [...this.consumers.values()].flatMap(({ host }) => host.program?.pollTimer ?? []);
  }

  private producerSetup(config: Config | undefined): ProducerSetup {
    const { ledger, brokerIds } = this.world;
    return { settings: resolveSettings('producer', config), profile: PROFILES.java, bootstrapIds: brokerIds, ledger };
  }
}
