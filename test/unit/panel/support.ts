import type { Cluster } from '../../../src/engine/cluster';
import { Feed } from '../../../src/extension/panel/feed';
import type { LabEvent } from '../../../src/model/events';
import type { Lane, Layer } from '../../../webview/cluster/timeline/lane';
import { Lanes } from '../../../webview/cluster/timeline/lanes';

/** Each call brings the lanes up to date the way the panel does: through a feed, as JSON. */
export function watch(cluster: Cluster): () => Lanes {
  const feed = new Feed(cluster);
  let lanes: Lanes | undefined;
  return () => {
    do {
      const frame = JSON.parse(JSON.stringify(feed.next(cluster.state())));
      (lanes ??= new Lanes(frame.origin)).take(frame);
    } while (feed.behind);
    return lanes;
  };
}

/** Gives the lanes events that no cluster has had. */
export const add = (lanes: Lanes, events: LabEvent[]): void =>
  lanes.take({ events, traffic: [], rebalances: [], waits: [], lag: [] });

export const lanesOf = (cluster: Cluster): Lanes => watch(cluster)();

export const titles = (lane: Lane, layer: Layer = 'main'): string[] =>
  (lane.spans.get(layer) ?? []).map(({ look }) => look.title);
