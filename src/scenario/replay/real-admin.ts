// Follows what real clients do to topics.
import type { Cluster } from '../../engine/cluster';
import type { Action } from '../../model/steps';
import type * as Kafka from '../../protocol';
import { settingsKeptBy } from '../../settings';
import type { TakenAction } from '../run';

const MAX_CHANGES = 1000;

const succeeded = <Result extends { errorCode: number }>(results: readonly Result[]): Result[] =>
  results.filter(({ errorCode }) => errorCode === 0);

/** Each method takes a request, and gives the function that takes its response. */
export class RealAdmin {
  readonly changes: TakenAction[] = [];
  /** Whether the limit has been reached. */
  incomplete = false;

  constructor(private readonly cluster: Cluster) {}

  createTopics({ topics, validateOnly }: Kafka.CreateTopicsRequest): (response: Kafka.CreateTopicsResponse) => void {
    const { nowMs, nodes, header } = this.cluster;
    const configs = new Map(topics.map(({ name, configs: given }) => [name, given]));
    return (response) => {
      for (const { name } of validateOnly ? [] : succeeded(response.topics)) {
        const given = Object.fromEntries((configs.get(name) ?? []).map((each) => [each.name, each.value ?? '']));
        const config = settingsKeptBy('topic', given, header);
        const replicas = nodes.replicasOf(name);
        const size = replicas[0] && { partitions: replicas.length, replicas: replicas[0].length };
        this.note(nowMs, { createTopic: { name, ...size, ...(Object.keys(config).length > 0 && { config }) } });
      }
    };
  }

  createPartitions({
    topics,
    validateOnly,
  }: Kafka.CreatePartitionsRequest): (response: Kafka.CreatePartitionsResponse) => void {
    const { nowMs } = this.cluster;
    const totals = new Map(topics.map(({ name, count }) => [name, count]));
    return ({ results }) => {
      for (const { name } of validateOnly ? [] : succeeded(results)) {
        this.note(nowMs, { addPartitions: { topic: name, total: totals.get(name) ?? 0 } });
      }
    };
  }

  deleteTopics(): (response: Kafka.DeleteTopicsResponse) => void {
    const { nowMs } = this.cluster;
    return ({ responses }) => {
      for (const { name } of succeeded(responses)) if (name !== null) this.note(nowMs, { deleteTopic: name });
    };
  }

  private note(atMs: number, action: Action): void {
    if (this.changes.length < MAX_CHANGES) this.changes.push({ atMs, action });
    else this.incomplete = true;
  }
}
