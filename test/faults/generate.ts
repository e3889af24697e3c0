// A seed picks a cluster, its clients and settings, and a run of faults.
import type { Mode } from '../../src/model/quorum';
import type { ClusterHeader, Config, NodeRef, Step, TopicOrder } from '../../src/model/steps';
import { Cast } from './cast';
import { Dice, upTo } from './dice';
import { withProfiles } from './profiles';
import { withProtocols } from './protocols';

export interface FaultScenario {
  header: ClusterHeader;
  steps: Step[];
}

/** What a run is played on. `controllers` is 0 with ZooKeeper. */
interface Stage {
  brokers: number;
  controllers: number;
  reckless: boolean;
}

function quorumSettings(dice: Dice): Config {
  return {
    'broker.session.timeout.ms': dice.oneOf(5000, 9000, 9000),
    'controller.quorum.fetch.timeout.ms': dice.oneOf(1000, 2000, 2000, 2000, 5000),
    'unclean.leader.election.interval.ms': 20_000,
    ...(dice.chance(0.15) && { 'metadata.max.idle.interval.ms': 500 }),
  };
}

function brokerSettings(dice: Dice, { controllers, reckless }: Stage): Config {
  return {
    ...(controllers > 0 ? quorumSettings(dice) : { 'zookeeper.session.timeout.ms': dice.oneOf(6000, 6000, 18_000) }),
    'replica.lag.time.max.ms': dice.oneOf(2000, 10_000, 30_000),
    'min.insync.replicas': dice.oneOf(1, 2, 2),
    'offsets.topic.num.partitions': dice.oneOf(1, 3, 5),
    'transaction.state.log.num.partitions': dice.oneOf(1, 2),
    'group.initial.rebalance.delay.ms': dice.oneOf(0, 3000),
    'leader.imbalance.check.interval.seconds': dice.oneOf(10, 300),
    'unclean.leader.election.enable': reckless && dice.chance(0.6),
    'controlled.shutdown.enable': dice.chance(0.85),
    'auto.create.topics.enable': false,
    'log.retention.check.interval.ms': 10_000,
    // Kafka 4 has no segments this small for its internal topics.
    ...(dice.chance(0.3) &&
      controllers === 0 && { 'offsets.topic.segment.bytes': 4000, 'transaction.state.log.segment.bytes': 2000 }),
  };
}

/** Each gives a step, or several with no time between them. */
function faultsOf(dice: Dice, cast: Cast, { brokers, controllers, reckless }: Stage): (() => Step | Step[])[] {
  const { topics, groups, transactionalIds } = cast;
  const topic = (): string => dice.oneOf(...cast.topicNames);
  const hasZooKeeper = controllers === 0;
  const order = (name: string): TopicOrder =>
    hasZooKeeper ? dice.oneOf<TopicOrder>(name, { topic: name, via: 'zookeeper' }) : name;
  const voter = (): string => `controller-${dice.int(1, controllers)}`;
  const keeper = (): string => (hasZooKeeper ? 'zookeeper' : dice.oneOf('controller', voter()));
  const numbered = (): string => `broker-${dice.int(1, brokers)}`;
  const broker = (): NodeRef =>
    dice.oneOf<NodeRef>(
      numbered(),
      numbered(),
      'controller',
      { coordinatorOf: dice.oneOf(...groups).name },
      { leaderOf: `${topic()}-0` },
      ...(transactionalIds.length > 0 ? [{ transactionCoordinatorOf: dice.oneOf(...transactionalIds) }] : []),
    );
  const consumer = (): string => dice.oneOf(...cast.consumers);
  const producer = (): string => dice.oneOf(...cast.producers);
  const node = (): NodeRef =>
    dice.chance(0.08) ? keeper() : dice.oneOf(broker, broker, broker, consumer, consumer, producer)();
  const targets = new Map<string, number[]>();
  const reassign = (): Step => {
    const { name, partitions } = dice.oneOf(...topics);
    // In Kafka, a coordinator that loses its replica while it has no session is never told, and keeps its members.
    const [moved, partition, count] = dice.chance(0.15)
      ? ['__consumer_offsets', 0, brokers]
      : [name, dice.int(0, partitions - 1), dice.int(1, Math.min(3, brokers))];
    // A move that replaces another deletes what that one was adding, in Kafka even the last in-sync replica.
    const key = `${moved}-${partition}`;
    const replicas = [...new Set([...dice.some(count, brokers), ...(targets.get(key) ?? [])])];
    targets.set(key, replicas);
    return {
      reassign: { topic: moved, partition, replicas, ...(dice.chance(0.5) && hasZooKeeper && { via: 'zookeeper' }) },
    };
  };

  const bringBack = (): Step => (hasZooKeeper ? { restartAfterExpiry: numbered() } : { restart: numbered() });
  const faults: (() => Step | Step[])[] = [
    () => ({ crash: node() }),
    () => ({ crash: broker() }),
    () => ({ stop: node() }),
    () => ({ restart: node() }),
    () => ({ restart: consumer() }),
    bringBack,
    bringBack,
    () => ({ powerOff: reckless ? node() : consumer() }),
    () => (hasZooKeeper ? { expireSession: broker() } : { cut: { node: numbered(), from: ['controller'] } }),
    () => ({ freeze: { node: node(), for: dice.duration() } }),
    () => ({ stall: { consumer: consumer(), for: dice.duration() } }),
    () => ({ cut: { node: node() } }),
    () => ({ cut: { node: broker(), from: [dice.oneOf(node(), keeper())] } }),
    () => ({
      slow: { node: node(), by: `${dice.oneOf(20, 300, 1500)}ms`, ...(dice.chance(0.5) && { from: [broker()] }) },
    }),
    () => ({ heal: dice.oneOf(node(), 'all') }),
    () => ({ heal: 'all' }),
    () => dice.oneOf<Step>({ loseAck: producer() }, { refuseProduce: producer() }),
    () => ({ electPreferred: order(topic()) }),
    () => cast.startConsumer(),
  ];
  if (!hasZooKeeper && dice.chance(0.7)) {
    faults.push(
      () => dice.oneOf<Step>({ crash: keeper() }, { stop: keeper() }, { powerOff: voter() }),
      () => ({ restart: voter() }),
      () => ({ restart: keeper() }),
      () => ({ freeze: { node: keeper(), for: dice.duration() } }),
      () => ({ cut: { node: keeper(), from: [voter(), voter()] } }),
      // The leader is left with records that it cannot commit.
      () => [
        { cut: { node: 'controller', from: upTo(controllers).map((each) => `controller-${each}`) } },
        { stop: numbered() },
      ],
    );
  }
  if (dice.chance(0.4)) faults.push(reassign, reassign, reassign);
  if (reckless) faults.push(() => ({ electUnclean: topic() }));
  if (dice.chance(0.3)) {
    faults.push(() => {
      const name = numbered();
      return [{ sync: name }, { powerOff: name }];
    });
  }
  if (groups.some(({ kind }) => kind === 'kafka-0.8')) {
    faults.push(
      () => ({ expireSession: consumer() }),
      () => ({ cut: { node: consumer(), from: ['zookeeper'] } }),
    );
  }
  for (const { name } of topics.filter(({ config }) => config['cleanup.policy'] === 'compact')) {
    faults.push(() => ({ produce: { topic: name, key: dice.oneOf('k1', 'gone'), values: [null] } }));
  }
  // In Kafka, a static leader that was down while partitions came or went does not assign anew when it returns.
  if (!groups.some(({ isStatic }) => isStatic)) {
    faults.push(() => ({ addPartitions: { topic: topics[0]!.name, total: ++topics[0]!.partitions } }));
    if (topics[1] && dice.chance(0.5)) faults.push(() => ({ deleteTopic: order('t2') }));
  }
  return faults;
}

export function generate(seed: number, mode: Mode = 'zookeeper'): FaultScenario {
  const dice = new Dice(seed, 'faults');
  const brokers = dice.oneOf(1, 2, 3, 3, 3, 3, 4, 5);
  // Most runs keep to what Kafka promises to survive without loss.
  const reckless = dice.chance(0.25);
  const controllers = mode === 'kraft' ? dice.oneOf(1, 2, 3, 3, 3, 3, 5) : 0;
  const stage = { brokers, controllers, reckless };
  const config = brokerSettings(dice, stage);
  const cast = new Cast(dice, brokers, mode);
  const drawn = [...cast.opening(), { wait: dice.duration() }];
  const faults = faultsOf(dice, cast, stage);
  for (let left = dice.int(3, 25); left > 0; left--) {
    drawn.push(...[dice.oneOf(...faults)()].flat());
    if (dice.chance(0.85)) drawn.push({ wait: dice.duration() });
  }
  const steps = withProfiles({ seed, mode }, drawn);
  return withProtocols({
    header: {
      seed,
      ...(controllers > 0 && { mode, controllers }),
      brokers,
      config,
      ...(dice.chance(0.3) && { pageCache: '32KiB' }),
    },
    steps,
  });
}
