// How the topology and the timeline speak of a node's health.
import type { NodeStatus } from '../../src/model/state';

export const STATUS_WORDS: Record<NodeStatus, string> = {
  running: 'running',
  frozen: 'frozen',
  stopping: 'stopping',
  stopped: 'stopped',
  crashed: 'crashed',
  poweredOff: 'powered off',
  failed: 'failed',
};

export function describeCut(cutFrom: readonly string[] | 'all'): string | null {
  if (cutFrom === 'all') return 'cut off';
  return cutFrom.length === 0 ? null : `cut from ${cutFrom.join(', ')}`;
}
