import { render } from 'preact';
import type { InspectorFrame } from '../../src/model/inspector';
import { Welcome } from '../common/welcome';
import { send } from './host';
import { InspectorPage } from './page';

const root = document.getElementById('root') as HTMLElement;

window.addEventListener('message', ({ data }: MessageEvent<InspectorFrame | { type: 'noCluster' }>) => {
  requestAnimationFrame(() => send({ type: 'drawn' }));
  render(data.type === 'frame' ? <InspectorPage frame={data} /> : <Welcome send={send} />, root);
});

send({ type: 'ready' });
