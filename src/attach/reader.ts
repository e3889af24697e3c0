import { brokerName } from '../model/names';
import type { AttachProblem, ObservedQuorum, ObservedState } from '../model/observed';
import { Api, type MetadataResponse, type MetadataResponseBroker } from '../protocol';
import { type Address, formatAddress } from './address';
import { brokersOf, groupsOf, hiddenTopics, topicsOf } from './assemble';
import { type Configs, readConfigs } from './configs';
import type { Connection } from './connection';
import { AttachError, expected, Problems } from './errors';
import { unreachable } from './failures';
import { readGroups } from './groups';
import { partitionsByLeader, readOffsets } from './offsets';
import { Pool } from './pool';
import { readQuorum } from './quorum';
import type { Security } from './security/config';
import { readZnodes, type Znodes } from './znodes';

export interface Target {
  bootstrap: readonly Address[];
  security: Security;
  zookeeper?: string;
  /** How long a broker has to connect, and to give each answer. */
  timeoutMs?: number;
}

export const DEFAULT_TIMEOUT_MS = 10_000;
/** What changes seldom, or takes many requests, is read no more often than this. */
const RENEW_MS = { configs: 60_000, znodes: 10_000 };
/** How many addresses one sample tries, beyond the bootstrap list. */
const FALLBACKS = 3;

const ALL_TOPICS = {
  topics: null,
  allowAutoTopicCreation: false,
  includeClusterAuthorizedOperations: false,
  includeTopicAuthorizedOperations: false,
};

function brokerProblem(broker: MetadataResponseBroker, { kind, message }: AttachError): AttachProblem {
  const name = brokerName(broker.nodeId);
  if (kind !== 'address') return { kind, message: `${name}: ${message}` };
  const advice = 'Either the broker is down, or its advertised.listeners is wrong for this machine.';
  return { kind: 'listener', message: `The advertised listener of ${name} is unreachable. ${message} ${advice}` };
}

/** An advertised `localhost:9092` may well lead to another Kafka on this machine, such as the lab. */
async function assertSameCluster(connection: Connection, { clusterId }: MetadataResponse): Promise<void> {
  const theirs = await connection.send(Api.Metadata, { ...ALL_TOPICS, topics: [] });
  if (theirs.clusterId !== clusterId)
    throw unreachable(connection.address, 'a broker of another cluster answers there');
}

/** Takes samples of a real cluster, one at a time. It connects at the first. */
export class ClusterReader {
  private readonly pool: Pool;
  private readonly timeoutMs: number;
  private startMs: number | undefined;
  private last: ObservedState | undefined;
  /** The address that gave the last metadata, and the brokers that it named. */
  private known: Address[] = [];
  private configs: { atMs: number; read: Configs } | undefined;
  private znodes: { atMs: number; read: Znodes } | undefined;

  constructor(private readonly target: Target) {
    this.timeoutMs = target.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    this.pool = new Pool(target.security, this.timeoutMs);
  }

  /** The time since the first sample. */
  get nowMs(): number {
    return this.startMs === undefined ? 0 : Math.max(this.last?.timeMs ?? 0, Date.now() - this.startMs);
  }

  /** Rejects with `AttachError` if no broker gives the metadata. Any other failure is among the state's `problems`. */
  async sample(): Promise<ObservedState> {
    const { metadata, kraft, source } = await this.readMetadata();
    if (this.last?.clusterId !== metadata.clusterId) this.last = this.configs = this.znodes = undefined;
    const problems = new Problems();
    const topics = topicsOf(metadata, problems);
    const silent = new Set<number>();
    const askEach = async <T>(work: (connection: Connection, id: number) => Promise<T>): Promise<Map<number, T>> => {
      const answers = metadata.brokers.map(async (broker): Promise<[number, T][]> => {
        if (silent.has(broker.nodeId)) return [];
        try {
          return [[broker.nodeId, await this.pool.use(broker, (connection) => work(connection, broker.nodeId))]];
        } catch (error) {
          silent.add(broker.nodeId);
          problems.add(brokerProblem(broker, expected(error)));
          return [];
        }
      });
      return new Map((await Promise.all(answers)).flat());
    };
    const led = partitionsByLeader(topics);
    const readBrokers = async (): Promise<ObservedState['groups']> => {
      // The commits come first: one that is newer than the high watermark would show as a negative lag.
      const listings = await askEach(async (connection) => {
        await assertSameCluster(connection, metadata);
        return readGroups(connection, problems);
      });
      await askEach((connection, id) => readOffsets(connection, led.get(id) ?? [], topics, problems));
      await this.renewConfigs(
        metadata.brokers.find(({ nodeId }) => !silent.has(nodeId)),
        Object.keys(topics),
        problems,
      );
      return groupsOf(listings, topics, this.last?.groups);
    };
    const [groups, quorum, tree] = await Promise.all([
      readBrokers(),
      kraft ? this.readQuorum(source, problems) : null,
      this.renewZnodes(metadata.clusterId),
    ]);
    this.pool.prune();
    const configs = this.configs?.read;
    for (const [name, topic] of Object.entries(topics)) topic.config = configs?.topics.get(name) ?? null;
    problems.add(...hiddenTopics(groups, topics), ...(configs?.problems ?? []), ...(tree?.problems ?? []));
    const controller = kraft ? (quorum?.leader ?? -1) : metadata.controllerId;
    const timeMs = this.nowMs;
    this.startMs ??= Date.now();
    return (this.last = {
      timeMs,
      mode: kraft ? 'kraft' : 'zookeeper',
      clusterId: metadata.clusterId,
      controller: controller < 0 ? null : controller,
      quorum,
      config: configs?.broker ?? null,
      brokers: brokersOf(metadata, topics, silent, this.last?.brokers),
      topics,
      groups,
      znodes: tree?.znodes ?? null,
      znodeStats: tree?.znodeStats ?? null,
      consumers: null,
      producers: null,
      ledger: null,
      problems: problems.all,
    });
  }

  close(): void {
    this.pool.close();
  }

  private async readMetadata(): Promise<{ metadata: MetadataResponse; kraft: boolean; source: Address }> {
    const all = [...this.known.slice(0, 1 + FALLBACKS), ...this.target.bootstrap];
    const failures: AttachError[] = [];
    for (const source of new Map(all.map((address) => [formatAddress(address), address])).values()) {
      try {
        return await this.pool.use(source, async (connection) => {
          const metadata = await connection.send(Api.Metadata, ALL_TOPICS);
          if (metadata.brokers.length === 0)
            throw new AttachError('answer', `${connection.address} knows no broker yet.`);
          this.known = [source, ...metadata.brokers];
          return { metadata, source, kraft: connection.versionOf(Api.DescribeQuorum) !== undefined };
        });
      } catch (error) {
        const failure = expected(error);
        // Every broker would say the same, and repeated tries can lock an account.
        if (failure.kind === 'login') throw failure;
        failures.push(failure);
      }
    }
    this.known = [...this.known.slice(1 + FALLBACKS), ...this.known.slice(0, 1 + FALLBACKS)];
    // A broker that did answer says more than one that is down.
    const { kind, message } = failures.reduce((best, each) =>
      best.kind === 'address' && each.kind !== 'address' ? each : best,
    );
    throw new AttachError(
      kind,
      failures.length > 1 ? `${message} No other address gave the metadata either.` : message,
    );
  }

  /** A broker holds this request for as long as the quorum has no leader. */
  private async readQuorum(source: Address, problems: Problems): Promise<ObservedQuorum | null> {
    try {
      return await this.pool.use(source, (connection) => readQuorum(connection, problems), 'quorum');
    } catch (error) {
      problems.add({ kind: 'answer', message: `The controllers could not be described. ${expected(error).message}` });
      return null;
    }
  }

  private async renewConfigs(
    broker: MetadataResponseBroker | undefined,
    names: string[],
    problems: Problems,
  ): Promise<void> {
    const { configs, nowMs } = this;
    const fresh =
      configs && nowMs - configs.atMs < RENEW_MS.configs && names.every((name) => configs.read.topics.has(name));
    if (fresh || !broker) return;
    try {
      const read = await this.pool.use(broker, (connection) => readConfigs(connection, broker.nodeId, names));
      this.configs = { atMs: nowMs, read };
    } catch (error) {
      problems.add(brokerProblem(broker, expected(error)));
    }
  }

  private async renewZnodes(clusterId: string | null): Promise<Znodes | undefined> {
    const { zookeeper } = this.target;
    if (zookeeper !== undefined && this.nowMs - (this.znodes?.atMs ?? -Infinity) >= RENEW_MS.znodes) {
      const read = await readZnodes(zookeeper, clusterId, this.timeoutMs);
      this.znodes = { atMs: this.nowMs, read };
    }
    return this.znodes?.read;
  }
}
