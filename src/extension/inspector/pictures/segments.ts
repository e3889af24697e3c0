import type { Cluster } from '../../../engine/cluster';
import type { Subjects } from '../../../model/inspector';
import type { SegmentsView } from '../../../model/inspector-storage';
import { brokerName, partitionName } from '../../../model/names';

export function segmentsView(
  cluster: Cluster,
  { topic, partition, broker }: Subjects['replica'],
): SegmentsView | string {
  const name = partitionName(topic, partition);
  const log = cluster.nodes.disks.get(broker)?.logs.get(name);
  if (!log) return `${brokerName(broker)} has no directory for ${name} yet.`;
  return { segments: log.segments.slice(-50).map(({ baseOffset, sizeBytes }) => ({ baseOffset, sizeBytes })) };
}
