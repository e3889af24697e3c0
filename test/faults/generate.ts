// A seed picks a cluster, its clients and settings, and a run of faults.
import { Random } from '../../src/engine/sim/random';
import type { Duration } from '../../src/model/duration';
import type { ClusterHeader, Config, NodeRef, Step } from '../../src/model/steps';

export interface FaultScenario {
  header: ClusterHeader;
  steps: Step[];
}

class Dice extends Random {
  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  oneOf<T>(...items: T[]): T {
    return this.pick(items)!;
  }

  /** From milliseconds, which land in the middle of an exchange, to longer than a session. */
  duration(): Duration {
    return `${this.int(1, this.oneOf(10, 30, 300, 4000, 12_000, 30_000))}ms`;
  }
}

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);

export function generate(seed: number): FaultScenario {
  const dice = new Dice(seed, 'faults');
  const brokers = dice.oneOf(1, 2, 3, 3, 3, 3, 4, 5);
  // Most runs keep to what Kafka promises to survive without loss.
  const reckless = dice.chance(0.25);
  const config: Config = {
    'zookeeper.session.timeout.ms': dice.oneOf(6000, 6000, 18_000),
    'replica.lag.time.max.ms': dice.oneOf(2000, 10_000, 30_000),
    'min.insync.replicas': dice.oneOf(1, 2, 2),
    'offsets.topic.num.partitions': dice.oneOf(1, 3, 5),
    'group.initial.rebalance.delay.ms': dice.oneOf(0, 3000),
    'leader.imbalance.check.interval.seconds': dice.oneOf(10, 300),
    'unclean.leader.election.enable': reckless && dice.chance(0.6),
    'controlled.shutdown.enable': dice.chance(0.85),
    'auto.create.topics.enable': false,
  };

  const topics = upTo(dice.int(1, 2)).map((number) => ({ name: `t${number}`, partitions: dice.int(1, 4) }));
  const topicNames = topics.map(({ name }) => name);
  const steps: Step[] = topics.map((topic) => ({
    createTopic: {
      ...topic,
      replicas: Math.min(brokers, dice.oneOf(1, 2, 3, 3, 3)),
      config: { 'segment.bytes': dice.oneOf(2000, 1 << 30) },
    },
  }));

  const producers = upTo(dice.int(1, 2)).map((number) => `p${number}`);
  for (const name of producers) {
    const guarantees = dice.oneOf<Config>({}, {}, { 'enable.idempotence': false }, { acks: 1 }, { acks: 0 });
    const timeouts = dice.oneOf<Config>({}, { 'request.timeout.ms': 2000, 'delivery.timeout.ms': 15_000 });
    const batching = { 'batch.size': dice.oneOf(100, 16_384), 'linger.ms': dice.oneOf(0, 0, 50) };
    const every: Duration = `${dice.oneOf(150, 400, 1000)}ms`;
    steps.push({
      startProducer: {
        name,
        topic: dice.oneOf(...topicNames),
        every,
        config: { ...guarantees, ...timeouts, ...batching },
      },
    });
  }

  const groups = upTo(dice.int(1, 2)).map((number) => ({
    group: `g${number}`,
    assignor: dice.oneOf('range', 'roundrobin', 'sticky', 'cooperative-sticky'),
    isStatic: dice.chance(0.25),
  }));
  const consumers: string[] = [];
  const startConsumer = (): Step => {
    const { group, assignor, isStatic } = dice.oneOf(...groups);
    const name = `c${consumers.length + 1}`;
    consumers.push(name);
    const settings = {
      'partition.assignment.strategy': assignor,
      'session.timeout.ms': dice.oneOf(6000, 10_000, 45_000),
      'heartbeat.interval.ms': dice.oneOf(1000, 3000),
      'max.poll.interval.ms': dice.oneOf(8000, 20_000, 60_000),
      'max.poll.records': dice.oneOf(5, 100),
      'enable.auto.commit': dice.chance(0.75),
      'auto.offset.reset': 'earliest',
      'metadata.max.age.ms': 40_000,
      ...(isStatic && { 'group.instance.id': name }),
    };
    const subscription = isStatic || dice.chance(0.7) ? topicNames : [dice.oneOf(...topicNames)];
    return {
      startConsumer: {
        name,
        group,
        topics: subscription,
        config: settings,
        processing: dice.oneOf('0ms', '0ms', '20ms'),
      },
    };
  };
  steps.push(...upTo(dice.int(1, 4)).map(startConsumer), { wait: dice.duration() });

  const broker = (): NodeRef =>
    dice.oneOf<NodeRef>(
      `broker-${dice.int(1, brokers)}`,
      `broker-${dice.int(1, brokers)}`,
      'controller',
      { coordinatorOf: dice.oneOf(...groups).group },
      { leaderOf: `${dice.oneOf(...topicNames)}-0` },
    );
  const consumer = (): string => dice.oneOf(...consumers);
  const node = (): NodeRef =>
    dice.chance(0.08)
      ? 'zookeeper'
      : dice.oneOf(broker, broker, broker, consumer, consumer, () => dice.oneOf(...producers))();
  const faults: (() => Step)[] = [
    () => ({ crash: node() }),
    () => ({ crash: broker() }),
    () => ({ stop: node() }),
    () => ({ restart: node() }),
    () => ({ restart: consumer() }),
    () => ({ restartAfterExpiry: `broker-${dice.int(1, brokers)}` }),
    () => ({ restartAfterExpiry: `broker-${dice.int(1, brokers)}` }),
    () => ({ powerOff: reckless ? node() : consumer() }),
    () => ({ expireSession: broker() }),
    () => ({ freeze: { node: node(), for: dice.duration() } }),
    () => ({ stall: { consumer: consumer(), for: dice.duration() } }),
    () => ({ cut: { node: node() } }),
    () => ({ cut: { node: broker(), from: [dice.oneOf(node(), 'zookeeper')] } }),
    () => ({ heal: dice.oneOf(node(), 'all') }),
    () => ({ heal: 'all' }),
    () => ({ loseAck: dice.oneOf(...producers) }),
    () => ({ electPreferred: dice.oneOf(...topicNames) }),
    startConsumer,
  ];
  // In Kafka, partitions that are added while a static leader is down stay unassigned when it returns.
  if (!groups.some(({ isStatic }) => isStatic)) {
    faults.push(() => ({ addPartitions: { topic: topics[0]!.name, total: ++topics[0]!.partitions } }));
  }
  for (let left = dice.int(3, 25); left > 0; left--) {
    steps.push(dice.oneOf(...faults)());
    if (dice.chance(0.85)) steps.push({ wait: dice.duration() });
  }
  return { header: { seed, brokers, config }, steps };
}
