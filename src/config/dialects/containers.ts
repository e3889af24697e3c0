// The images of brokers and of Connect, which turn environment variables into a properties file.
import { outsider, type Site } from '../assemble';
import { siteOf } from '../data/leaf';
import { isBrokers, lookUp, rolesWith } from '../names';
import type { Dialect } from './dialect';
import { type Layered, layeredDrafts } from './layers';

const BROKER_IMAGE = /(^|\/)(kafka(-native)?|cp-(kafka|server|enterprise-kafka)|confluent-local)(:|@|$)/;

export const brokerImage: Dialect = ({ items, take }) => {
  const sheet = items[0]?.sheet;
  if (!sheet?.isEnv) return [];
  const keys = items.flatMap((item) => {
    const [, cfg, name] = /^kafka\.(cfg\.)?(.+)$/.exec(item.path) ?? [];
    return name === undefined ? [] : [{ item, cfg, name }];
  });
  const isImage = BROKER_IMAGE.test(sheet.image ?? '');
  if (!isImage && !keys.some(({ cfg, name }) => cfg ?? (isBrokers(name) || name === 'listeners'))) return [];
  // Bitnami's image passes on `KAFKA_CFG_` only, and has variables of its own under `KAFKA_`.
  const wantsCfg = /bitnami/.test(sheet.image ?? '') || keys.some(({ cfg }) => cfg);
  const sites = keys.flatMap(({ item, cfg, name }) => {
    const isPassed = isImage && (!wantsCfg || cfg !== undefined);
    // What only a client has is the application's, in a file that serves both.
    if (!lookUp('java', 'broker', name) && (!isPassed || rolesWith(name).length > 0)) return [];
    take(item);
    return [siteOf(item.leaf, name)];
  });
  // The image is also used for its tools, with a broker's variables set to anything.
  const runsBroker =
    !sheet.hasCommand || keys.some(({ name, item }) => name.endsWith('listeners') && item.leaf.text?.includes('://'));
  const direct = runsBroker && (sheet.image !== undefined || wantsCfg);
  return [{ roles: ['broker'], client: 'java', sites, complete: !sheet.open, direct }];
};

export const connectImage: Dialect = ({ items, take }) => {
  const own = items.filter(({ sheet, path }) => sheet.isEnv && path.startsWith('connect.'));
  if (!own.some(({ path }) => /^connect\.(bootstrap\.servers|group\.id|consumer\.|producer\.)/.test(path))) return [];
  const workers: Site[] = [];
  const layers = own.flatMap((item): Layered[] => {
    const [, role, name = ''] = /^connect\.(?:(consumer|producer)\.)?(.*)$/.exec(item.path) ?? [];
    take(item);
    if (role === 'consumer' || role === 'producer') return [{ site: siteOf(item.leaf, name), role, rank: 0 }];
    workers.push(siteOf(item.leaf, name));
    return [];
  });
  // A connector may override any of them.
  return [...layeredDrafts(layers, 'connect', false), outsider('Kafka Connect', workers)];
};
