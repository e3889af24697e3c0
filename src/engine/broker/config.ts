import type { Mode } from '../../model/quorum';
import type { Config } from '../../model/steps';
import { resolveSettings, topicSettings, type Settings } from '../../settings';

export type StoredConfig = Readonly<Record<string, string>>;

export const ResourceType = { TOPIC: 2, BROKER: 4 } as const;

// An entity is what has settings of its own. It goes by its path under `/config` in both modes.
export const DEFAULT_BROKER_ENTITY = 'brokers/<default>';
const TOPIC_PREFIX = 'topics/';
export const topicEntity = (topic: string): string => TOPIC_PREFIX + topic;

export function entityOf({ resourceType, resourceName }: { resourceType: number; resourceName: string }): string {
  if (resourceType === ResourceType.TOPIC) return topicEntity(resourceName);
  return resourceName === '' ? DEFAULT_BROKER_ENTITY : `brokers/${Number(resourceName)}`;
}

/** A node's settings and those of the topics. What can change at run time comes from ZooKeeper or the metadata log. */
export class BrokerConfig {
  /** Its own dynamic settings over the cluster's, over those it was started with. */
  given: Config;
  settings: Settings<'broker'>;
  readonly ownEntity: string;
  private readonly stored = new Map<string, StoredConfig>();

  constructor(
    readonly id: number,
    readonly fixed: Config,
    readonly mode: Mode,
  ) {
    this.ownEntity = `brokers/${id}`;
    this.given = fixed;
    this.settings = resolveSettings('broker', fixed, { mode });
  }

  /** As last heard. */
  of(entity: string): StoredConfig {
    return this.stored.get(entity) ?? {};
  }

  forTopic(topic: string): Settings<'topic'> {
    return topicSettings(this.given, this.of(topicEntity(topic)), { mode: this.mode });
  }

  set(entity: string, config: StoredConfig | undefined): void {
    if (config) this.stored.set(entity, config);
    else this.stored.delete(entity);
    if (entity.startsWith(TOPIC_PREFIX)) return;
    this.given = { ...this.fixed, ...this.of(DEFAULT_BROKER_ENTITY), ...this.of(this.ownEntity) };
    this.settings = resolveSettings('broker', this.given, { mode: this.mode });
  }

  /** Takes these in place of all that it has. Gives the topics that changed; nothing if any may have. */
  replaceAll(configs: ReadonlyMap<string, StoredConfig>): string[] | undefined {
    const entities = new Set([...this.stored.keys(), ...configs.keys()]);
    const changed = [...entities].filter((entity) => configs.get(entity) !== this.stored.get(entity));
    for (const entity of changed) this.set(entity, configs.get(entity));
    if (!changed.every((entity) => entity.startsWith(TOPIC_PREFIX))) return undefined;
    return changed.map((entity) => entity.slice(TOPIC_PREFIX.length));
  }
}
