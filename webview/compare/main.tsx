import { render } from 'preact';
import type { ToCompare } from '../../src/model/compare-messages';
import { send } from '../cluster/host';
import { withFrame, type Picture } from '../cluster/picture';
import { ComparePage, Status } from './page';

const root = document.getElementById('root') as HTMLElement;
/** By run, for the comparison that is on its way. */
let pictures: (Picture | null)[] = [];

window.addEventListener('message', ({ data }: MessageEvent<ToCompare>) => {
  if (data.type === 'history') {
    pictures[data.run] = withFrame(pictures[data.run] ?? null, data.frame);
    return;
  }
  const shown = pictures;
  pictures = [];
  if (data.type === 'status') render(<Status {...data} />, root);
  else render(<ComparePage key={shown[0]?.clusterId} comparison={data} pictures={shown} />, root);
});

send({ type: 'ready' });
