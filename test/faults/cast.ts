// The topics and clients of a fault run. Each run has only some of the mechanisms, so that each gets room to go wrong.
import type { Duration } from '../../src/model/duration';
import type { Mode } from '../../src/model/quorum';
import type { Config, StartConsumer, Step } from '../../src/model/steps';
import { upTo, type Dice } from './dice';

/** Forwarders read the first topic, and write to this one. */
export const OUTPUT = 'out';

const RETAINED: Config[] = [{ 'retention.ms': 15_000 }, { 'retention.bytes': 3000 }];
const COMPACTED: Config = {
  'cleanup.policy': 'compact',
  'min.cleanable.dirty.ratio': 0.2,
  'delete.retention.ms': 20_000,
};

interface Topic {
  name: string;
  partitions: number;
  config: Config;
}

interface Group {
  name: string;
  kind: 'java' | 'kafka-0.8' | 'forwarding' | 'exactly-once';
  assignor: string;
  isStatic: boolean;
  readCommitted: boolean;
}

export class Cast {
  readonly topics: Topic[];
  readonly groups: Group[];
  readonly producers: string[];
  readonly consumers: string[] = [];
  readonly transactionalIds: string[] = [];
  readonly transactional: boolean;
  private readonly forwards: boolean;

  constructor(
    private readonly dice: Dice,
    private readonly brokers: number,
    mode: Mode,
  ) {
    this.transactional = dice.chance(0.35);
    this.forwards = dice.chance(0.25);
    this.topics = upTo(dice.int(1, 2)).map((number) => {
      // What a forwarder has yet to read must stay, or nothing can be said of its output.
      const upkeep =
        this.forwards && number === 1 ? {} : dice.oneOf<Config>({}, {}, {}, COMPACTED, dice.oneOf(...RETAINED));
      const segmentBytes = Object.keys(upkeep).length > 0 ? 1000 : dice.oneOf(2000, 1 << 30);
      // Kafka 4 takes small segments only under another name.
      const segments = { [mode === 'kraft' ? 'internal.segment.bytes' : 'segment.bytes']: segmentBytes };
      return { name: `t${number}`, partitions: dice.int(1, 4), config: { ...upkeep, ...segments } };
    });
    this.producers = upTo(dice.int(1, 2)).map((number) => `p${number}`);
    this.groups = upTo(dice.int(1, 2)).map((number) => ({
      name: `g${number}`,
      kind:
        this.forwards && number === 1
          ? dice.oneOf('exactly-once', 'exactly-once', 'forwarding')
          : dice.chance(0.2) && mode === 'zookeeper'
            ? 'kafka-0.8'
            : 'java',
      assignor: dice.oneOf('range', 'roundrobin', 'sticky', 'cooperative-sticky'),
      isStatic: dice.chance(0.25),
      readCommitted: dice.chance(this.transactional ? 0.7 : 0.1),
    }));
  }

  get topicNames(): string[] {
    return this.topics.map(({ name }) => name);
  }

  opening(): Step[] {
    const { dice, brokers } = this;
    const topics = this.forwards ? [...this.topics, { name: OUTPUT, partitions: dice.int(1, 2) }] : this.topics;
    return [
      ...topics.map((topic) => ({ createTopic: { ...topic, replicas: Math.min(brokers, dice.oneOf(1, 2, 3, 3, 3)) } })),
      ...this.producers.map((name, index) => this.startProducer(name, index)),
      ...upTo(dice.int(1, 4)).map(() => this.startConsumer()),
    ];
  }

  startConsumer(): Step {
    const { dice, topicNames } = this;
    const group = dice.oneOf(...this.groups);
    const name = `c${this.consumers.length + 1}`;
    this.consumers.push(name);
    const topics = group.isStatic || dice.chance(0.7) ? topicNames : [dice.oneOf(...topicNames)];
    const basics = { name, group: group.name, topics, processing: dice.oneOf<Duration>('0ms', '0ms', '20ms') };
    return { startConsumer: { ...basics, ...(group.kind === 'kafka-0.8' ? this.legacy() : this.java(name, group)) } };
  }

  private legacy(): Partial<StartConsumer> {
    const { dice } = this;
    const config = {
      'auto.offset.reset': 'smallest',
      'auto.commit.enable': dice.chance(0.8),
      'auto.commit.interval.ms': dice.oneOf(5000, 60_000),
      'zookeeper.session.timeout.ms': dice.oneOf(6000, 12_000),
    };
    return { client: 'kafka-0.8', config };
  }

  private java(name: string, { kind, assignor, isStatic, readCommitted }: Group): Partial<StartConsumer> {
    const { dice } = this;
    const config = {
      'partition.assignment.strategy': assignor,
      'session.timeout.ms': dice.oneOf(6000, 10_000, 45_000),
      'heartbeat.interval.ms': dice.oneOf(1000, 3000),
      'max.poll.interval.ms': dice.oneOf(8000, 20_000, 60_000),
      'max.poll.records': dice.oneOf(5, 100),
      'enable.auto.commit': kind === 'java' && dice.chance(0.75),
      'auto.offset.reset': 'earliest',
      'metadata.max.age.ms': 40_000,
      ...((readCommitted || kind !== 'java') && { 'isolation.level': 'read_committed' }),
      ...(isStatic && { 'group.instance.id': name }),
    };
    if (kind === 'java') return { config };
    const forward = { topic: OUTPUT, config: this.timeouts() };
    if (kind === 'forwarding') return { config, topics: ['t1'], forward };
    // A transaction for each record would take most of a run's time.
    const inBatches = { ...config, 'fetch.min.bytes': 2000, 'fetch.max.wait.ms': 2000 };
    const transactional = {
      config: { ...forward.config, ...this.transactionTimeout() },
      transactionalId: this.idFor(name),
    };
    return { config: inBatches, topics: ['t1'], forward: { ...forward, ...transactional } };
  }

  private startProducer(name: string, index: number): Step {
    const { dice } = this;
    const topic = dice.oneOf(...this.topics);
    const transacts = this.transactional && (index === 0 || dice.chance(0.5));
    // Now and then two producers share an id, and fence each other.
    const guarantees = transacts
      ? { 'transactional.id': this.idFor(dice.chance(0.2) ? 'p1' : name), ...this.transactionTimeout() }
      : dice.oneOf<Config>({}, {}, { 'enable.idempotence': false }, { acks: 1 }, { acks: 0 });
    const batching = { 'batch.size': dice.oneOf(100, 16_384), 'linger.ms': dice.oneOf(0, 0, 50) };
    return {
      startProducer: {
        name,
        topic: topic.name,
        every: `${transacts || this.forwards ? dice.oneOf(400, 1000) : dice.oneOf(150, 400, 1000)}ms`,
        // Its size makes each producer's values unlike any other's.
        size: 10 + index,
        ...((topic.config['cleanup.policy'] === 'compact' || dice.chance(transacts ? 0.7 : 0.2)) && {
          keys: dice.int(2, 9),
        }),
        ...(transacts && { perTransaction: dice.oneOf(3, 10) }),
        config: { ...guarantees, ...this.timeouts(), ...batching },
      },
    };
  }

  private idFor(name: string): string {
    this.transactionalIds.push(`x-${name}`);
    return `x-${name}`;
  }

  private timeouts(): Config {
    return this.dice.oneOf<Config>({}, { 'request.timeout.ms': 2000, 'delivery.timeout.ms': 15_000 });
  }

  private transactionTimeout(): Config {
    return { 'transaction.timeout.ms': this.dice.oneOf(15_000, 60_000) };
  }
}
