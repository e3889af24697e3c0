// Turns what the brokers saw of real clients into the actions of simulated ones.
import type { Cluster } from '../../engine/cluster';
import type { RealClient, RealTraffic } from '../../engine/gateway-clients';
import type { SimulatedClient } from '../../model/client-steps';
import { formatClock } from '../../model/duration';
import { isInternalTopic } from '../../model/names';
import type { Action, Config, NodeRef } from '../../model/steps';
import type * as Kafka from '../../protocol';
import { settingsKeptBy } from '../../settings';
import type { TakenAction } from '../run';
import { checkStep } from '../steps';
import { RealMembers } from './real-members';
import { RealProducers } from './real-producers';
import { profileOf, settingsWorthGiving } from './real-software';

const MAX_TOPIC_CHANGES = 1000;

type Timed = Pick<TakenAction, 'atMs' | 'action'>;
type OnResponse = ((response: never) => void) | undefined;

const succeeded = <Result extends { errorCode: number }>(results: readonly Result[]): Result[] =>
  results.filter(({ errorCode }) => errorCode === 0);

export class StandIns implements RealTraffic {
  private readonly members: RealMembers;
  private readonly producers: RealProducers;
  private readonly topicChanges: Timed[] = [];
  /** What clients have asked for that belongs to a consumer's settings. */
  private readonly reading = new WeakMap<RealClient, Config>();

  constructor(
    private readonly cluster: Cluster,
    readonly fromMs: number,
  ) {
    this.members = new RealMembers(cluster);
    this.producers = new RealProducers(cluster);
  }

  request(link: object, client: RealClient, api: string, request: unknown): OnResponse {
    const { members } = this;
    switch (api) {
      case 'JoinGroup':
        return members.join(link, client, request as Kafka.JoinGroupRequest);
      case 'ConsumerGroupHeartbeat':
        return members.consumerHeartbeat(link, client, request as Kafka.ConsumerGroupHeartbeatRequest);
      case 'Heartbeat': {
        const { groupId, memberId } = request as Kafka.HeartbeatRequest;
        return void members.heartbeat(link, groupId, memberId);
      }
      case 'LeaveGroup': {
        const { groupId, memberId, members: leaving } = request as Kafka.LeaveGroupRequest;
        return void members.leave(link, groupId, leaving[0]?.memberId ?? memberId);
      }
      case 'Produce':
        return void this.producers.produce(client, request as Kafka.ProduceRequest);
      case 'ListOffsets':
        return void this.noteReset(client, request as Kafka.ListOffsetsRequest);
      default:
        return this.administer(api, request);
    }
  }

  closed(link: object): void {
    this.members.closed(link);
  }

  /** The run's own actions and those of the stand-ins, in order of time. */
  mergedWith(own: readonly TakenAction[]): { taken: TakenAction[]; approximations: string[] } {
    const { members, producers, cluster } = this;
    const { mode } = cluster.header;
    const approximations = [
      `From ${formatClock(this.fromMs)} on, the cluster listened for real clients, and messages took no time.`,
    ];
    const names = new StandInNames(cluster);
    const describe = (real: RealClient, name: string, client: SimulatedClient | undefined): SimulatedClient => {
      const software = real.software ?? (client ? client : 'unknown software');
      approximations.push(`${name} stands in for a real client (${software}), with the settings that the brokers saw.`);
      return client ?? 'java';
    };
    const given = (config: Config): { config?: Config } => (Object.keys(config).length > 0 ? { config } : {});

    const added: Timed[] = [...this.topicChanges];
    for (const member of members.all) {
      const name = names.next(member.client, member.startMs);
      const client = describe(member.client, name, member.isKafkajs ? 'kafkajs' : profileOf(member.client));
      const seen = { ...this.reading.get(member.client), ...member.config };
      const config = given(settingsWorthGiving('consumer', seen, { client, mode }));
      const action = { startConsumer: { name, group: member.group, ...member.subscription, client, ...config } };
      if (checkStep(action).ok) added.push({ atMs: member.startMs, action }, ...members.actionsOf(member, name));
      else approximations.splice(-1, 1, `The real client ${name} is left out: no simulated one can join as it did.`);
    }
    for (const producer of producers.all.values()) {
      const name = names.next(producer.client, producer.startMs);
      const client = describe(producer.client, name, profileOf(producer.client));
      const config = given(settingsWorthGiving('producer', producer.config, { client, mode }));
      added.push({ atMs: producer.startMs, action: { startProducer: { name, client, ...config } } });
      added.push(...producers.actionsOf(producer, name).filter(({ action }) => checkStep(action).ok));
    }

    if (members.all.length > 0) approximations.push('How long a consumer takes per record is unknown: set processing.');
    if (producers.all.size > 0)
      approximations.push('Records keep their partition and size, but not their key and value.');
    if (producers.transactional) approximations.push('Transactions are left out: their records are sent without.');
    if (members.incomplete || producers.incomplete || this.topicChanges.length >= MAX_TOPIC_CHANGES)
      approximations.push('The real clients did more than can be saved, and the later part is missing.');
    const real = added.map((each) => ({ ...each, ...(isInstant(each.action) && { doneMs: each.atMs }) }));
    const faults = own.flatMap((taken) => names.redirect(taken));
    return { taken: [...real, ...faults].sort((a, b) => a.atMs - b.atMs), approximations };
  }

  private noteReset(client: RealClient, { topics, isolationLevel }: Kafka.ListOffsetsRequest): void {
    const isEarliest = topics[0]?.partitions[0]?.timestamp === -2;
    const seen = {
      ...(isEarliest && { 'auto.offset.reset': 'earliest' }),
      'isolation.level': isolationLevel === 1 ? 'read_committed' : 'read_uncommitted',
    };
    this.reading.set(client, { 'auto.offset.reset': 'latest', ...this.reading.get(client), ...seen });
  }

  private administer(api: string, request: unknown): OnResponse {
    const { nowMs: atMs, header } = this.cluster;
    const note = (action: Action): void => {
      if (this.topicChanges.length < MAX_TOPIC_CHANGES && checkStep(action).ok)
        this.topicChanges.push({ atMs, action });
    };
    if (api === 'DeleteTopics') {
      return ({ responses }: Kafka.DeleteTopicsResponse) => {
        for (const { name } of succeeded(responses)) if (name !== null) note({ deleteTopic: name });
      };
    }
    if ((api !== 'CreateTopics' && api !== 'CreatePartitions') || (request as { validateOnly: boolean }).validateOnly)
      return undefined;
    if (api === 'CreatePartitions') {
      const totals = new Map((request as Kafka.CreatePartitionsRequest).topics.map(({ name, count }) => [name, count]));
      return ({ results }: Kafka.CreatePartitionsResponse) => {
        for (const { name } of succeeded(results))
          note({ addPartitions: { topic: name, total: totals.get(name) ?? 0 } });
      };
    }
    const asked = new Map((request as Kafka.CreateTopicsRequest).topics.map(({ name, configs }) => [name, configs]));
    return ({ topics }: Kafka.CreateTopicsResponse) => {
      for (const { name } of succeeded(topics).filter((topic) => !isInternalTopic(topic.name))) {
        const given = Object.fromEntries((asked.get(name) ?? []).map((each) => [each.name, each.value ?? '']));
        const config = settingsKeptBy('topic', given, header);
        const replicas = this.cluster.nodes.replicasOf(name);
        const size = { partitions: replicas.length, replicas: replicas[0]?.length };
        note({
          createTopic: { name, ...(replicas.length > 0 && size), ...(Object.keys(config).length > 0 && { config }) },
        });
      }
    };
  }
}

/** A start cannot fail. What follows it may, where the simulated client has fared otherwise than the real one. */
const isInstant = (action: Action): boolean => 'startConsumer' in action || 'startProducer' in action;

/** One real client may be several consumers and a producer. Each needs a name of its own. */
class StandInNames {
  private readonly taken: Set<string>;
  /** By the name of the real client. */
  private readonly standIns = new Map<string, { name: string; startMs: number }[]>();

  constructor({ sim }: Cluster) {
    this.taken = new Set(
      [...sim.network.hosts.values()].flatMap(({ name, kind }) => (kind === 'realClient' ? [] : name)),
    );
  }

  next(client: RealClient, startMs: number): string {
    let { name } = client;
    for (let number = 2; this.taken.has(name); number++) name = `${client.name}-${number}`;
    this.taken.add(name);
    this.standIns.set(client.name, [...(this.standIns.get(client.name) ?? []), { name, startMs }]);
    return name;
  }

  /** A fault on the links of a real client goes to those of its stand-ins that have started. */
  redirect(taken: TakenAction): TakenAction[] {
    const { action, atMs } = taken;
    const nodesFor = (ref: NodeRef): NodeRef[] => {
      if (typeof ref !== 'string' || ref === 'all' || ref === 'controller') return [ref];
      const standIns = this.standIns.get(ref) ?? (this.taken.has(ref) ? [{ name: ref, startMs: 0 }] : []);
      return standIns.flatMap(({ name, startMs }) => (startMs <= atMs ? name : []));
    };
    if ('heal' in action) return nodesFor(action.heal).map((heal) => ({ ...taken, action: { heal } }));
    if (!('cut' in action || 'slow' in action)) return [taken];
    const [kind, args] = 'cut' in action ? ['cut', action.cut] : ['slow', action.slow];
    const from = args.from?.flatMap(nodesFor);
    const nodes = from?.length === 0 ? [] : nodesFor(args.node);
    return nodes.map((node) => ({ ...taken, action: { [kind]: { ...args, node, ...(from && { from }) } } as Action }));
  }
}
