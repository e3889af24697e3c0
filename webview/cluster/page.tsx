import type { VNode } from 'preact';
import { Button, Icon } from '../common/controls';
import { ClockBar } from './clock-bar';
import { Divider } from './divider';
import { send, useKept } from './host';
import './page.css';
import type { Picture } from './picture';
import { Timeline } from './timeline/timeline';
import { TopologyView } from './topology/topology';

export function ClusterPage({ picture }: { picture: Picture }): VNode {
  const [topologyPx, setTopologyPx] = useKept<number | null>(picture.clusterId, 'topologyPx', null);
  const size = topologyPx === null ? {} : { height: `${topologyPx}px`, maxHeight: '75%' };
  return (
    <main class="page">
      <ClockBar clock={picture.clock} />
      <section class="topology-pane" aria-label="Topology" style={size}>
        <TopologyView picture={picture} />
      </section>
      <Divider onResize={setTopologyPx} />
      <Timeline picture={picture} />
    </main>
  );
}

export function Welcome(): VNode {
  return (
    <main class="welcome">
      <Icon name="server-environment" />
      <h1>No cluster is running</h1>
      <p>Follow a lab step by step, or start a cluster of your own and break it.</p>
      <div class="choices">
        <Button icon="mortar-board" onClick={() => send({ type: 'open', what: 'labs' })}>
          Choose a lab
        </Button>
        <Button appearance="secondary" icon="play" onClick={() => send({ type: 'open', what: 'freePlay' })}>
          Start free play
        </Button>
      </div>
    </main>
  );
}
