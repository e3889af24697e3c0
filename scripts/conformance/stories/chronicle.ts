// What Kafka and the lab are both reduced to. Kafka fixes the order within a track, and none between tracks.
import { isInternalTopic } from '../../../src/model/names';
import type { Json } from '../../../src/model/state';
import { rolesOf } from './roles';
import { consumersOf, harmsServers, modeOf, topicsOf, type Story } from './story';

/** The time is on the story's clock, and null where it says nothing about Kafka. */
export type Entry = readonly [timeMs: number | null, text: string];
export type Tracks = Record<string, Entry[]>;

/** Wall time to the story's time; undefined after the story's end. */
export type ToStoryTime = (wallMs: number) => number | undefined;

export type Trigger = 'joined' | 'rejoined' | 'left' | 'expired';
export type Removal = 'left' | 'expired' | 'did not rejoin' | 'replaced';

export interface ZnodeVersion {
  version: number;
  ephemeral: boolean;
  data: Json;
}

/** Drawn at random, read from a clock, or an address. Only their type is compared. */
const UNFIXED_FIELDS = new Set(['timestamp', 'topic_id', 'id', 'host', 'port', 'endpoints']);
/** The real clients take producer ids when they warm up. */
const UNFIXED_ZNODE = '/latest_producer_id_block';

function fixedPart(key: string, value: unknown): unknown {
  if (UNFIXED_FIELDS.has(key)) return Array.isArray(value) ? 'list' : typeof value;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

const topicOfZnode = (path: string): string | undefined => /^\/\w+\/(?:delete_)?topics\/([^/]+)/.exec(path)?.[1];

export class Chronicle {
  readonly tracks: Tracks = {};
  private readonly groups: Set<string>;
  private readonly topics: Set<string>;
  private readonly cooperative: Set<string>;
  private readonly ownsCluster: boolean;
  private readonly kraft: boolean;

  constructor(story: Story) {
    this.kraft = modeOf(story) === 'kraft';
    this.groups = new Set(consumersOf(story).map(({ group }) => group));
    this.topics = new Set(topicsOf(story).map(({ name }) => name));
    this.ownsCluster = harmsServers(story);
    this.cooperative = new Set(
      rolesOf(story).flatMap(({ name, config }) =>
        /^[\w.]*cooperative/i.test(String(config?.['partition.assignment.strategy'])) ? name : [],
      ),
    );
  }

  /** The client's reason is cut before the ids and versions that it may go on to name. */
  preparing(timeMs: number, group: string, generation: number, by: string, trigger: Trigger, reason = ''): void {
    // Kafka 4 does not log the reason of a leave with its rebalance.
    const because = reason && !(this.kraft && trigger === 'left') ? `: ${reason.split(/:| from /)[0]}` : '';
    this.ofGroup(timeMs, group, 'state', `PreparingRebalance ${generation}, ${by} ${trigger}${because}`);
  }

  joinCompleted(timeMs: number, group: string, generation: number, size: number): void {
    const text = size === 0 ? `Empty ${generation}` : `CompletingRebalance ${generation}, ${size} members`;
    this.ofGroup(timeMs, group, 'state', text);
  }

  stable(timeMs: number, group: string, generation: number, leader: string): void {
    this.ofGroup(timeMs, group, 'state', `Stable ${generation}, led by ${leader}`);
  }

  /** Kafka 4 logs how many members it loaded, and Kafka 3 which generation. */
  loaded(timeMs: number, group: string, broker: number, found: { generation?: number; size?: number }): void {
    const what = this.kraft ? `${found.size} members` : found.generation;
    this.ofGroup(timeMs, group, 'state', `loaded ${what} on broker ${broker}`);
  }

  removed(timeMs: number, group: string, member: string, why: Removal): void {
    this.ofGroup(timeMs, group, 'removals', `${member} ${why}`);
  }

  ownership(timeMs: number, consumer: string, change: string, partitions: readonly string[]): void {
    // The second round of a cooperative rebalance may begin before a member has heard that the first gave it nothing.
    if (partitions.length === 0 && this.cooperative.has(consumer)) return;
    this.add(timeMs, `${consumer} callbacks`, [change, ...partitions.toSorted()].join(' '));
  }

  /** Kafka keeps order only within a partition, so a story gives each partition's values one first letter. */
  received(timeMs: number, consumer: string, value: string): void {
    this.add(timeMs, `${consumer} received ${value.charAt(0)}`, value);
  }

  acked(timeMs: number, producer: string): void {
    this.add(timeMs, `${producer} acks`, 'acked');
  }

  error(timeMs: number, client: string, error: string): void {
    this.add(timeMs, `${client} errors`, error);
  }

  /** When that happens depends on how fast the JVM starts. */
  startAborted(broker: string): void {
    this.add(null, broker, 'start aborted');
  }

  /** Without `znode`, it was deleted. */
  znode(timeMs: number, path: string, znode?: ZnodeVersion): void {
    if (path === UNFIXED_ZNODE) return;
    const text =
      znode && `${znode.ephemeral ? 'ephemeral ' : ''}v${znode.version} ${JSON.stringify(znode.data, fixedPart)}`;
    this.ofCluster(timeMs, path, text?.replaceAll('"', '').trim() ?? 'deleted', topicOfZnode(path));
  }

  /** A record of the metadata log. */
  metadata(timeMs: number, subject: string, text: string, topic?: string): void {
    this.ofCluster(timeMs, `metadata of ${subject}`, text, topic);
  }

  /** At the end of the story. */
  committed(group: string, partition: string, offset: number): void {
    this.add(null, `group ${group} committed ${partition}`, String(offset));
  }

  /** At the end of the story. */
  highWatermark(partition: string, offset: number): void {
    this.add(null, `${partition} high watermark`, String(offset));
  }

  ofGroup(timeMs: number, group: string, track: string, text: string): void {
    if (this.groups.has(group)) this.add(timeMs, `group ${group} ${track}`, text);
  }

  /** Stories that share a cluster have only what is about their own topics. */
  private ofCluster(timeMs: number, track: string, text: string, topic?: string): void {
    const shared = topic === undefined || isInternalTopic(topic);
    if (!(shared ? this.ownsCluster : this.topics.has(topic))) return;
    // The lab is up at time 0, so of what went before only the outcome counts.
    if (timeMs <= 0) this.tracks[track] = [];
    this.add(Math.max(0, timeMs), track, text);
  }

  private add(timeMs: number | null, track: string, text: string): void {
    (this.tracks[track] ??= []).push([timeMs, text]);
  }
}
