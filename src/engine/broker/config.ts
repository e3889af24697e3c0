import type { Config } from '../../model/steps';
import { resolveSettings, topicSettings, type Settings } from '../../settings';
import { spawn, type Flow } from '../sim/flow';
import type { ZooKeeperClient } from '../zookeeper/client';
import { CONFIG_CHANGES, configPath, type ConfigChangeZnode, type ConfigZnode } from '../zookeeper/paths';

export type StoredConfig = ConfigZnode['config'];

export const DEFAULT_BROKER_ENTITY = 'brokers/<default>';
export const topicEntity = (topic: string): string => `topics/${topic}`;

/** A broker's settings and those of its topics. What can change at run time lives in ZooKeeper, under `/config`. */
export class BrokerConfig {
  /** Its own dynamic settings over the cluster's, over those it was started with. */
  given: Config;
  settings: Settings<'broker'>;
  onChange: () => void = () => undefined;
  readonly ownEntity: string;
  private readonly stored = new Map<string, StoredConfig>();
  private lastChange = '';

  constructor(
    brokerId: number,
    readonly fixed: Config,
    private readonly zooKeeper: ZooKeeperClient,
  ) {
    this.ownEntity = `brokers/${brokerId}`;
    this.given = fixed;
    this.settings = resolveSettings('broker', fixed);
  }

  /** As last loaded. */
  of(entity: string): StoredConfig {
    return this.stored.get(entity) ?? {};
  }

  forTopic(topic: string): Settings<'topic'> {
    return topicSettings(this.given, this.of(topicEntity(topic)));
  }

  *load(entities: readonly string[]): Flow {
    const results = yield* this.zooKeeper.run(entities.map((entity) => ({ op: 'getData', path: configPath(entity) })));
    entities.forEach((entity, index) =>
      this.stored.set(entity, (results[index]?.data as ConfigZnode | undefined)?.config ?? {}),
    );
    if (entities.every((entity) => entity.startsWith('topics/'))) return;
    this.given = { ...this.fixed, ...this.of(DEFAULT_BROKER_ENTITY), ...this.of(this.ownEntity) };
    this.settings = resolveSettings('broker', this.given);
  }

  /** Writes an entity's settings without telling anyone, as for a topic that is about to be created. */
  *write(entity: string, config: StoredConfig): Flow {
    const znode = { path: configPath(entity), data: { version: 1, config } satisfies ConfigZnode };
    const { code } = yield* this.zooKeeper.one({ op: 'setData', ...znode });
    if (code === 'NO_NODE') yield* this.zooKeeper.one({ op: 'create', ...znode });
  }

  /** Writes an entity's settings, and leaves the notice that makes every broker read them. */
  *change(entity: string, config: StoredConfig): Flow {
    yield* this.write(entity, config);
    const data: ConfigChangeZnode = { version: 2, entity_path: entity };
    yield* this.zooKeeper.one({ op: 'create', path: `${CONFIG_CHANGES}/config_change_`, data, mode: 'sequential' });
  }

  /** Follows the notices. Call it again in each new session. */
  *follow(): Flow {
    const [listing] = yield* this.zooKeeper.watch('children', [CONFIG_CHANGES], () => spawn(this.follow()));
    const notices = (listing?.children ?? []).filter((name) => name > this.lastChange);
    if (notices.length === 0) return;
    this.lastChange = notices.at(-1) as string;
    const results = yield* this.zooKeeper.run(
      notices.map((name) => ({ op: 'getData', path: `${CONFIG_CHANGES}/${name}` })),
    );
    yield* this.load([...new Set(results.map(({ data }) => (data as ConfigChangeZnode).entity_path))]);
    this.onChange();
  }
}
