// Strimzi's resources. The operator passes each `config` on as it stands.
import { type Draft, outsider } from '../assemble';
import type { Role } from '../block';
import { siteOf } from '../data/leaf';
import { grouped } from '../grouped';
import { REPLICATION_FACTOR } from '../names';
import type { Dialect } from './dialect';

const CLIENTS: Record<string, Role> = { 'spec.consumer.config.': 'consumer', 'spec.producer.config.': 'producer' };

/** By the kind of resource: where the settings are, and whose. Connect's are read like any worker's. */
const PLACES = new Map<string | undefined, Record<string, Role>>([
  ['Kafka', { 'spec.kafka.config.': 'broker' }],
  ['KafkaTopic', { 'spec.config.': 'topic' }],
  ['KafkaBridge', CLIENTS],
  ['KafkaMirrorMaker', CLIENTS],
]);

export const strimzi: Dialect = ({ items, take }) =>
  [...grouped(items, ({ sheet }) => sheet)].flatMap(([sheet, resource]) => {
    const at = (wanted: string): (typeof items)[number] | undefined => resource.find(({ path }) => path === wanted);
    if (!at('apiVersion')?.leaf.text?.startsWith('kafka.strimzi.io/')) return [];
    const kind = at('kind')?.leaf.text;
    if (/^Kafka(Connect|MirrorMaker2)/.test(kind ?? '')) {
      const own = resource.filter(({ path }) => !/\b(consumer|producer)\./.test(path));
      own.forEach(take);
      return [
        outsider(
          'Kafka Connect',
          own.map(({ leaf }) => siteOf(leaf, leaf.name)),
        ),
      ];
    }
    // ZooKeeper and Cruise Control have timeouts of their own.
    resource.filter(({ path }) => !path.startsWith('spec.kafka.listeners.')).forEach(take);
    return Object.entries(PLACES.get(kind) ?? {}).map(([prefix, role]): Draft => {
      const sites = resource
        .filter(({ path }) => path.startsWith(prefix))
        .map(({ leaf, path }) => siteOf(leaf, path.slice(prefix.length)));
      const replicas = role === 'topic' && at('spec.replicas');
      if (replicas)
        sites.push({ ...siteOf(replicas.leaf, REPLICATION_FACTOR, 'replicas'), setting: { name: REPLICATION_FACTOR } });
      const label = at('metadata.name')?.leaf.text;
      return { roles: [role], client: 'java', label, sites, complete: !sheet.open, direct: true };
    });
  });
