import type { Partition } from '../../../src/engine/broker/partition';
import type { Cluster } from '../../../src/engine/cluster';
import type { Call } from '../../../src/engine/sim/call';
import type { ClusterState } from '../../../src/model/state';
import type { StartConsumer, Step } from '../../../src/model/steps';
import { ErrorCode, type ProduceRequest, type ProduceResponse } from '../../../src/protocol';
import type { Chronicle } from './chronicle';

/** Watches a run from outside, with a history of its own, and throws when Kafka's promises are broken. */
export interface Checker {
  /** After each millisecond in which a replica of a running broker changed its role, its offsets or its segments. */
  onReplica?(partition: Partition, brokerId: number): void;
  /** After each millisecond in which anything happened. */
  onMoment?(): void;
  /** Each request, as it is answered. */
  onAnswer?(call: Call): void;
  /** After each step. */
  onStep?(step: Step): void;
  /** Once the faults are over and the cluster has had time to recover. */
  atEnd?(state: ClusterState): void;
}

export interface Terms {
  cluster: Cluster;
  /** No unclean election, and no power loss of a broker with dirty pages: what is committed stays committed. */
  durable: boolean;
  chronicle: Chronicle;
  consumers: readonly StartConsumer[];
}

export const readsCommitted = ({ config }: StartConsumer): boolean => config?.['isolation.level'] === 'read_committed';

export interface Acknowledgement {
  topic: string;
  index: number;
  offset: number;
  batch: Uint8Array;
}

/** The batches that the answer to a Produce request acknowledges. */
export function acknowledgedBy(call: Call): Acknowledgement[] {
  if (call.name !== 'Produce') return [];
  const { request, response } = call as Call<ProduceRequest, ProduceResponse>;
  if (request.acks === 0) return [];
  return request.topicData.flatMap(({ name: topic, partitionData }, topicIndex) =>
    partitionData.flatMap(({ index, records }, position) => {
      const { errorCode, baseOffset } = response!.responses[topicIndex]!.partitionResponses[position]!;
      return errorCode === ErrorCode.NONE ? { topic, index, offset: baseOffset, batch: records![0]! } : [];
    }),
  );
}
