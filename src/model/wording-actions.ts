import { type Duration, durationMs, formatDuration } from './duration';
import { partitionName } from './names';
import {
  type Action,
  type Config,
  type CreateTopic,
  named,
  type NodeRef,
  type Produce,
  topicOf,
  type TopicOrder,
} from './steps';
import { quoted } from './suggest';
import * as clients from './wording-clients';
import { counted, listed } from './wording-parts';

const span = (duration: Duration): string => formatDuration(durationMs(duration));

function node(ref: NodeRef): string {
  if (typeof ref === 'string') return ref === 'controller' ? 'the controller' : ref;
  if ('transactionCoordinatorOf' in ref) return `the transaction coordinator of ${ref.transactionCoordinatorOf}`;
  return 'leaderOf' in ref ? `the leader of ${ref.leaderOf}` : `the coordinator of ${ref.coordinatorOf}`;
}

const via = (order: TopicOrder): string => (typeof order !== 'string' && order.via ? ', through ZooKeeper' : '');

function settings(config: Config = {}): string {
  const pairs = Object.entries(config).map(([name, value]) => `${name}=${String(value)}`);
  return pairs.length > 0 ? ` (${pairs.join(', ')})` : '';
}

function createTopic({
  name,
  assignment,
  partitions = assignment?.length,
  replicas = assignment?.[0]?.length,
  config,
}: CreateTopic): string {
  const sizes = [partitions && counted(partitions, 'partition'), replicas && counted(replicas, 'replica')].flatMap(
    (size) => size || [],
  );
  return `Create topic ${name}${sizes.length > 0 ? ` with ${listed(sizes)}` : ''}${settings(config)}`;
}

function produce({ topic, values, producer, key, partition, spread, size }: Produce): string {
  const [only] = values;
  const records =
    values.length > 1 ? counted(values.length, 'record') : typeof only === 'string' ? quoted(only) : 'a tombstone';
  return [
    `Send ${records}`,
    size === undefined ? '' : ` of ${counted(size, 'byte')}`,
    key === undefined ? '' : ` with key ${quoted(key)}`,
    producer === undefined ? '' : ` from ${producer}`,
    ` to ${partition === undefined ? topic : partitionName(topic, partition)}`,
    spread ? ', to each partition in turn' : '',
  ].join('');
}

/** As an order, such as `Crash the leader of orders-0`. */
export function describeAction(action: Action): string {
  const { name, args } = named(action);
  switch (name) {
    case 'createTopic':
      return createTopic(args);
    case 'addPartitions':
      return `Grow topic ${args.topic} to ${counted(args.total, 'partition')}`;
    case 'deleteTopic':
      return `Delete topic ${topicOf(args)}${via(args)}`;
    case 'alterTopic':
      return `Change the settings of ${args.topic}${settings(args.config)}`;
    case 'startConsumer':
      return clients.startConsumer(args) + settings(args.config);
    case 'restartWith':
      return clients.restartWith(args) + settings(args.config);
    case 'rollingRestart':
      return clients.rollingRestart(args) + settings(args.config);
    case 'startProducer': {
      const pace = args.topic !== undefined && args.every ? `, sending to ${args.topic} every ${span(args.every)}` : '';
      const size = args.size === undefined ? '' : `, ${counted(args.size, 'byte')} each`;
      const keys = args.keys === undefined ? '' : `, over ${counted(args.keys, 'key')}`;
      const commits = args.perTransaction === undefined ? '' : `, ${args.perTransaction} per transaction`;
      const kind = args.client && args.client !== 'java' ? `${args.client} ` : '';
      return `Start ${kind}producer ${args.name}${pace}${size}${keys}${commits}${settings(args.config)}`;
    }
    case 'produce':
      return produce(args);
    case 'beginTransaction':
      return `Begin a transaction in ${args}`;
    case 'commitTransaction':
      return `Commit the transaction of ${args}`;
    case 'abortTransaction':
      return `Abort the transaction of ${args}`;
    case 'stop':
      return `Stop ${node(args)} cleanly`;
    case 'crash':
      return `Crash ${node(args)}`;
    case 'powerOff':
      return `Power off ${node(args)}`;
    case 'restart':
      return `Restart ${node(args)}`;
    case 'restartAfterExpiry':
      return `Start ${node(args)} once its old ZooKeeper session has expired`;
    case 'expireSession':
      return `Expire the ZooKeeper session of ${node(args)}`;
    case 'stall':
      return `Stall ${args.consumer} for ${span(args.for)}`;
    case 'freeze':
      return `Freeze ${node(args.node)} for ${span(args.for)}`;
    case 'cut':
      return `Cut ${node(args.node)} off from ${args.from ? listed(args.from.map(node)) : 'every other node'}`;
    case 'slow':
      return `Slow the network between ${node(args.node)} and ${args.from ? listed(args.from.map(node)) : 'every other node'} by ${span(args.by)}`;
    case 'heal':
      return args === 'all' ? 'Heal the network' : `Heal the network for ${node(args)}`;
    case 'loseAck':
      return `Lose the next produce response to ${args}`;
    case 'electPreferred':
      return `Elect the preferred leaders of ${topicOf(args)}${via(args)}`;
    case 'electUnclean':
      return `Elect any live replica where ${args} has no leader`;
    case 'refuseProduce':
      return `Refuse the next produce request of ${args}`;
    case 'reassign':
      return `Reassign ${partitionName(args.topic, args.partition)} to brokers [${args.replicas.join(', ')}]${via(args)}`;
    case 'lookUp': {
      const target = args.time ? `the first record from ${span(args.time)} on` : `offset ${args.offset ?? 0}`;
      const hold = args.hold ? `, and keep the read open for ${span(args.hold)}` : '';
      return `Look up ${target} in ${partitionName(args.topic, args.partition ?? 0)}${hold}`;
    }
    case 'sync':
      return `Write the dirty pages of ${node(args)} to disk`;
  }
}
