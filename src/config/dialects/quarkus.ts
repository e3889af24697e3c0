// SmallRye Reactive Messaging, as Quarkus and other MicroProfile servers configure it.
import { siteOf } from '../data/leaf';
import { isKnown } from '../names';
import type { Dialect } from './dialect';
import { type Layered, layeredDrafts, streamsLayer } from './layers';

const KEY =
  /^(?:%([^.]+)\.)?(?:mp\.messaging\.(?:(incoming|outgoing)\.("[^"]+"|[^.]+)|(connector)\.(?:smallrye|liberty|helidon)[-.]kafka)|kafka)\.(.+)$/;

export const quarkus: Dialect = ({ items, fileName, take }) => {
  if (!items.some(({ path }) => /^(%[^.]+\.)?(quarkus|mp\.messaging)\./.test(path))) return [];
  const matches = items.flatMap((item) => {
    const [, profiles, direction, channel, connector, name] = KEY.exec(item.path) ?? [];
    return name === undefined ? [] : [{ item, profiles, direction, channel, connector, name }];
  });
  const foreign = new Set(
    matches
      .filter(
        ({ name, item }) =>
          name === 'connector' && /^[\w-]+$/.test(item.leaf.text ?? '') && !item.leaf.text?.includes('kafka'),
      )
      .map(({ channel }) => channel),
  );
  const layers = matches.flatMap(({ item, profiles, direction, channel, connector, name }): Layered[] => {
    if (channel !== undefined && foreign.has(channel)) {
      take(item);
      return [];
    }
    // A channel has attributes of its own, such as `retry`, and `kafka.` holds the application's keys too.
    if (!isKnown(name) && (name.split('.').length < 3 || /^(consumer|producer|admin)\./.test(name))) return [];
    take(item);
    const role = direction && (direction === 'incoming' ? 'consumer' : 'producer');
    const layer = {
      site: siteOf(item.leaf, name),
      role: role || undefined,
      channel,
      rank: channel ? 2 : connector ? 1 : 0,
    } as const;
    return profiles?.split(',').map((profile) => ({ ...layer, profile })) ?? [layer];
  });
  const complete = !/^application-/.test(fileName) && !items.some(({ sheet }) => sheet.open || sheet.isEnv);
  const streams = items.flatMap((item): Layered[] => {
    const [, profile, name] = /^(?:%([^.]+)\.)?kafka-streams\.(.+)$/.exec(item.path) ?? [];
    if (name !== undefined) take(item);
    return name === undefined ? [] : [{ ...streamsLayer(item.leaf, name, 0), profile }];
  });
  return [...layeredDrafts(layers, 'quarkus', complete), ...layeredDrafts(streams, 'streams', false)];
};
