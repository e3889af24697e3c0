import { Api, ErrorCode } from '../../../protocol';
import { groupBy } from '../../collections';
import { defineHandler } from '../handler';

/** Kafka's default. Nothing is written there. */
const LOG_DIR = '/tmp/kafka-logs';

/** DescribeLogDirs (key 35): the size of each replica. The "disk" is the cluster's memory limit. */
export const describeLogDirs = defineHandler({
  api: Api.DescribeLogDirs,
  handle(request, { replicas, world: { memory } }) {
    const asked = request.topics?.flatMap(({ topic, partitions }) =>
      partitions.flatMap((index) => replicas.get(topic, index) ?? []),
    );
    const topics = [...groupBy(new Set(asked ?? replicas.partitions), ({ topic }) => topic)].map(
      ([name, partitions]) => ({
        name,
        partitions: partitions.map(({ index, log }) => ({
          partitionIndex: index,
          partitionSize: log.sizeBytes,
          offsetLag: 0,
          isFutureKey: false,
        })),
      }),
    );
    const usableBytes = Math.max(0, memory.limitBytes - memory.usedBytes);
    return {
      errorCode: ErrorCode.NONE,
      results: [{ errorCode: ErrorCode.NONE, logDir: LOG_DIR, topics, totalBytes: memory.limitBytes, usableBytes }],
    };
  },
});
