import { spawn, type Flow } from '../sim/flow';
import type { ZooKeeperClient } from '../zookeeper/client';
import { CONFIG_CHANGES, configPath, type ConfigChangeZnode, type ConfigZnode } from '../zookeeper/paths';
import type { BrokerConfig, StoredConfig } from './config';

/** Keeps a broker's settings in step with the znodes under `/config`. */
export class ConfigZnodes {
  onChange: () => void = () => undefined;
  private lastChange = '';

  constructor(
    private readonly config: BrokerConfig,
    private readonly zooKeeper: ZooKeeperClient,
  ) {}

  *load(entities: readonly string[]): Flow {
    const results = yield* this.zooKeeper.run(entities.map((entity) => ({ op: 'getData', path: configPath(entity) })));
    entities.forEach((entity, index) =>
      this.config.set(entity, (results[index]?.data as ConfigZnode | undefined)?.config),
    );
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
