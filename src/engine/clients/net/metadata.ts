import { Api, ErrorCode, ZERO_UUID, type MetadataResponse, type MetadataResponseTopic } from '../../../protocol';
import type { Timer } from '../../sim/timer';
import type { TopicPartition } from '../topic-partition';
import { NO_LEADERS, mergeLeaders, type Leaders, type Leadership } from './leaders';
import type { Link } from './link';
import type { NetworkClient } from './network-client';

export interface KnownTopic {
  readonly id: string;
  readonly leaders: Leaders;
  /** By partition: what it has learnt from other responses, and no metadata has caught up with yet. */
  readonly ahead: Map<number, Leadership>;
}

/** The errors that Java derives from InvalidMetadataException. */
export const STALE_METADATA_ERRORS: ReadonlySet<number> = new Set([
  ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
  ErrorCode.LEADER_NOT_AVAILABLE,
  ErrorCode.NOT_LEADER_OR_FOLLOWER,
  ErrorCode.REPLICA_NOT_AVAILABLE,
  ErrorCode.NETWORK_EXCEPTION,
  ErrorCode.KAFKA_STORAGE_ERROR,
  ErrorCode.LISTENER_NOT_FOUND,
  ErrorCode.FENCED_LEADER_EPOCH,
  ErrorCode.UNKNOWN_TOPIC_ID,
  ErrorCode.INCONSISTENT_TOPIC_ID,
]);

/** A client's picture of the brokers and of the topics that it uses, and the requests that keep it fresh. */
export class Metadata {
  /** Rises with each change. */
  version = 0;
  /** The event behind the last response. */
  cause: number | null = null;
  brokers = new Map<number, Link>();
  topics = new Map<string, KnownTopic>();
  readonly invalidTopics = new Set<string>();
  /** With this, it asks about all topics, and keeps those that match as well as those that it wants. */
  matching: ((topic: string) => boolean) | undefined;
  private wanted = new Set<string>();
  private needed = true;
  private hasNewTopics = false;
  private inFlight = false;
  private awaitsLink = false;
  private failures = 0;
  /** Responses in a row that brought no new leader epoch. Asking again at once is then of little use. */
  private unchanged = 0;
  private allowedAtMs = 0;
  private expiresAtMs = 0;
  private waiters: (() => void)[] = [];
  private readonly timer: Timer;

  constructor(private readonly client: NetworkClient) {
    this.timer = client.process.after(0, () => this.refresh());
  }

  leadership({ topic, partition }: TopicPartition): Leadership | undefined {
    const known = this.topics.get(topic);
    return known?.ahead.get(partition) ?? known?.leaders[partition];
  }

  leader(partition: TopicPartition): Link | undefined {
    return this.brokers.get(this.leadership(partition)?.leaderId ?? -1);
  }

  /** 0 for a topic that it does not know. */
  partitionCount(topic: string): number {
    return this.topics.get(topic)?.leaders.length ?? 0;
  }

  /** Adds to the topics that it asks about. A new one is asked about without back-off. */
  want(topic: string): void {
    if (this.wanted.has(topic)) return;
    this.wanted.add(topic);
    if (this.matching && this.topics.has(topic)) return;
    this.hasNewTopics = this.needed = true;
    this.unchanged = this.allowedAtMs = 0;
    this.schedule();
  }

  wantOnly(topics: readonly string[]): void {
    for (const topic of topics) this.want(topic);
    this.wanted = new Set(topics);
  }

  requestUpdate(): void {
    if (this.needed) return;
    this.needed = true;
    this.schedule();
  }

  /** Asks without back-off. */
  updateNow(): void {
    this.needed = true;
    this.allowedAtMs = 0;
    this.schedule();
  }

  /** Calls back at once, unless an update is owed. */
  whenFresh(proceed: () => void): void {
    if (this.needed) this.waiters.push(proceed);
    else proceed();
  }

  /** A stored offset shows that this epoch exists, so an older leader is not to be believed. */
  sawEpoch(partition: TopicPartition, leaderEpoch: number): void {
    if (this.advance(partition, { leaderId: -1, leaderEpoch })) this.requestUpdate();
  }

  /** A broker that refuses a produce or a fetch may name the new leader (KIP-951). */
  learnLeader(
    partition: TopicPartition,
    hint: Leadership | undefined,
    endpoints: readonly { nodeId: number; host: string }[] = [],
  ): void {
    for (const { nodeId, host } of endpoints) this.brokers.set(nodeId, this.client.link('data', host));
    if (hint && this.brokers.has(hint.leaderId)) this.advance(partition, hint);
  }

  onLinkChanged(): void {
    if (this.awaitsLink) this.schedule();
  }

  private advance(partition: TopicPartition, leadership: Leadership): boolean {
    if (leadership.leaderEpoch <= (this.leadership(partition)?.leaderEpoch ?? Infinity)) return false;
    this.topics.get(partition.topic)?.ahead.set(partition.partition, leadership);
    this.version++;
    return true;
  }

  private schedule(): void {
    if (!this.inFlight) this.timer.setAt(Math.max(this.allowedAtMs, this.needed ? 0 : this.expiresAtMs));
  }

  private refresh(): void {
    const { client } = this;
    if (!this.needed) {
      client.process.sim.cause = null;
      this.unchanged = 0;
      this.needed = true;
    }
    const link = client.leastLoaded();
    this.awaitsLink = link?.state !== 'ready';
    if (link?.state !== 'ready') return link?.connect();
    this.inFlight = true;
    this.hasNewTopics = false;
    const request = {
      topics: this.matching ? null : Array.from(this.wanted, (name) => ({ name, topicId: ZERO_UUID })),
      allowAutoTopicCreation: client.options.allowAutoTopicCreation,
      includeClusterAuthorizedOperations: false,
      includeTopicAuthorizedOperations: false,
    };
    link.send(Api.Metadata, request, (answer) => this.onAnswer(answer));
  }

  private onAnswer(answer: MetadataResponse | number): void {
    const { client } = this;
    const { nowMs } = client.process.sim;
    // A broker that has not heard from the controller yet lists no brokers.
    const usable = typeof answer !== 'number' && answer.brokers.length > 0;
    this.failures = usable ? 0 : this.failures + 1;
    if (usable) this.update(answer);
    this.inFlight = false;
    this.allowedAtMs = nowMs + client.retryBackoff(Math.max(this.failures, this.unchanged, 1) - 1);
    this.schedule();
    if (!usable) return;
    for (const proceed of this.waiters.splice(0)) proceed();
    client.options.onChange();
  }

  private update({ brokers, topics }: MetadataResponse): void {
    const { client } = this;
    const { sim } = client.process;
    this.version++;
    this.unchanged++;
    this.cause = sim.cause;
    this.needed = this.hasNewTopics;
    this.expiresAtMs = sim.nowMs + client.options.settings['metadata.max.age.ms'];
    this.brokers = new Map(brokers.map(({ nodeId, host }) => [nodeId, client.link('data', host)]));
    const known = new Map<string, KnownTopic>();
    for (const topic of topics) {
      const name = topic.name ?? '';
      if (this.matching && !this.wanted.has(name) && !this.matching(name)) continue;
      if (topic.errorCode === ErrorCode.NONE) known.set(name, this.merge(this.topics.get(name), topic));
      else if (topic.errorCode === ErrorCode.INVALID_TOPIC_EXCEPTION) this.invalidTopics.add(name);
      else if (STALE_METADATA_ERRORS.has(topic.errorCode)) this.needed = true;
    }
    this.topics = known;
  }

  /** A topic with a new id has been created anew, and its epochs start over. */
  private merge(known: KnownTopic | undefined, { topicId, partitions }: MetadataResponseTopic): KnownTopic {
    const before = known?.id === topicId ? known : { leaders: NO_LEADERS, ahead: new Map<number, Leadership>() };
    const { leaders, advanced, leaderless } = mergeLeaders(before.leaders, partitions);
    if (advanced) this.unchanged = 0;
    if (leaderless) this.needed = true;
    const ahead = [...before.ahead].filter(
      ([index, one]) => one.leaderEpoch > (leaders[index]?.leaderEpoch ?? Infinity),
    );
    return { id: topicId, leaders, ahead: new Map(ahead) };
  }
}
