// How the pages speak of a node's health.
import { isUp, type NodeStatus } from '../../src/model/state';

/** Of a real client, a broker knows only whether it is connected. */
export function describeStatus(status: NodeStatus, real: boolean): string {
  if (real && !isUp(status)) return 'disconnected';
  return status === 'poweredOff' ? 'powered off' : status;
}

export function describeCut(cutFrom: readonly string[] | 'all'): string | null {
  if (cutFrom === 'all') return 'cut off';
  return cutFrom.length === 0 ? null : `cut from ${cutFrom.join(', ')}`;
}

export function describeSlowness(slowTo: readonly string[] | 'all'): string | null {
  if (slowTo === 'all') return 'slow network';
  return slowTo.length === 0 ? null : `slow to ${slowTo.join(', ')}`;
}
