import type { Cluster } from '../../../src/engine/cluster';
import { Feed } from '../../../src/extension/panel/feed';
import type { Lane, Layer } from '../../../webview/cluster/timeline/lane';
import { Lanes } from '../../../webview/cluster/timeline/lanes';

/** Brings the lanes up to date the way the panel does: through a feed, as JSON. */
export function lanesOf(cluster: Cluster, feed = new Feed(cluster), lanes = new Lanes()): Lanes {
  do {
    const { events, traffic } = JSON.parse(JSON.stringify(feed.next(cluster.state())));
    lanes.add(events, traffic);
  } while (feed.behind);
  return lanes;
}

export const titles = (lane: Lane, layer: Layer = 'main'): string[] =>
  (lane.spans.get(layer) ?? []).map(({ look }) => look.title);
