import { render } from 'preact';
import type { ToPanel } from '../../src/model/panel-messages';
import { Welcome } from '../common/welcome';
import { ClusterPage } from './page';
import { send } from './host';
import { withFrame, type Picture } from './picture';

const root = document.getElementById('root') as HTMLElement;
let picture: Picture | null = null;

window.addEventListener('message', ({ data }: MessageEvent<ToPanel>) => {
  requestAnimationFrame(() => send({ type: 'drawn' }));
  picture = data.type === 'frame' ? withFrame(picture, data) : null;
  if (picture) render(<ClusterPage key={picture.clusterId} picture={picture} />, root);
  else if (data.type === 'noCluster') render(<Welcome send={send} />, root);
});

send({ type: 'ready' });
