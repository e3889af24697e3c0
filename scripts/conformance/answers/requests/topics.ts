// Setting topics up, and looking at them.
import { Api, errorName, type CreateTopicsRequest, type MetadataResponsePartition } from '../../../../src/protocol';
import type { Driver, Sparse } from '../driver';

/** In KRaft mode it is a broker like any other, which forwards to the controller. */
export const CONTROLLER = 1;
/** The replica id of a tool, which any replica answers. */
const DEBUGGER = -2;
export type TopicConfig = Readonly<Record<string, string | number | boolean | null>>;

export const configList = (config: TopicConfig): { name: string; value: string | null }[] =>
  Object.entries(config).map(([name, value]) => ({ name, value: value === null ? null : String(value) }));

export function assigned(
  name: string,
  assignment: number[][],
  config: TopicConfig = {},
): Sparse<CreateTopicsRequest['topics'][number]> {
  const assignments = assignment.map((brokerIds, partitionIndex) => ({ partitionIndex, brokerIds }));
  return { name, numPartitions: -1, replicationFactor: -1, assignments, configs: configList(config) };
}

/** Kafka 4 allows segments below 1 MiB only by a setting that it keeps for tests. */
function inTermsOf({ kraft }: Driver, config: TopicConfig): TopicConfig {
  const { 'segment.bytes': bytes, ...rest } = config;
  return kraft && Number(bytes) < 2 ** 20 ? { ...rest, 'internal.segment.bytes': Number(bytes) } : config;
}

/** Creates the case's topic and returns its id. The assignment is given, as Kafka would choose one at random. */
export async function createTopic(
  t: Driver,
  assignment: number[][] = [[1]],
  config: TopicConfig = {},
  name = t.name,
): Promise<string> {
  const request = { topics: [assigned(name, assignment, inTermsOf(t, config))], timeoutMs: 60_000 };
  const [result] = (await t.on(CONTROLLER).send(Api.CreateTopics, request).quietly()).topics;
  if (result?.errorCode !== 0)
    throw new Error(`no topic: ${errorName(result?.errorCode ?? -1)} ${result?.errorMessage}`);
  await untilPartitions(t, 'have leaders', (all) => all.length === assignment.length && all.every(hasLeader), name);
  // A KRaft broker updates its metadata before its replicas.
  if (t.kraft) await untilServed(t, name);
  if (name === t.name) t.topicId = result.topicId;
  return result.topicId;
}

async function untilServed(t: Driver, topic: string): Promise<void> {
  for (const { partitionIndex, isrNodes } of await partitionsOf(t, CONTROLLER, topic)) {
    const request = { replicaId: DEBUGGER, topics: [{ name: topic, partitions: [{ partitionIndex, timestamp: -1 }] }] };
    for (const brokerId of isrNodes.filter((id) => t.responsive.has(id))) {
      await t.until(`broker ${brokerId} has opened ${topic}`, async () => {
        const { topics } = await t.on(brokerId).send(Api.ListOffsets, request).quietly();
        return topics[0]?.partitions[0]?.errorCode === 0;
      });
    }
  }
}

export const hasLeader = ({ leaderId }: MetadataResponsePartition): boolean => leaderId >= 0;

export const metadataOf = (...names: string[]) => ({
  topics: names.map((name) => ({ name })),
  allowAutoTopicCreation: false,
});

export async function partitionsOf(t: Driver, brokerId: number, name = t.name): Promise<MetadataResponsePartition[]> {
  const { topics } = await t.on(brokerId).send(Api.Metadata, metadataOf(name)).quietly();
  return (topics[0]?.partitions ?? []).toSorted((a, b) => a.partitionIndex - b.partitionIndex);
}

/** Waits until the metadata of every responsive broker says so. */
export async function untilPartitions(
  t: Driver,
  what: string,
  hold: (partitions: MetadataResponsePartition[]) => boolean,
  name = t.name,
): Promise<void> {
  for (const brokerId of t.responsive) {
    await t.until(`the partitions of ${name} ${what}`, async () => hold(await partitionsOf(t, brokerId, name)));
  }
}

/** Waits until partition 0 has that leader, and an ISR of that size. */
export function untilLeader(t: Driver, leader: number, isrSize: number, name = t.name): Promise<void> {
  const holds = ([first]: MetadataResponsePartition[]): boolean =>
    first?.leaderId === leader && first.isrNodes.length === isrSize;
  return untilPartitions(t, `are led by ${leader} with ${isrSize} in sync`, holds, name);
}

/** Stops a broker cleanly, and waits until the others know that it has gone. */
export async function stopBroker(t: Driver, brokerId: number): Promise<void> {
  await t.fault('stop', brokerId);
  for (const other of t.responsive) {
    await t.until(`broker ${brokerId} has left the metadata`, async () => {
      const { brokers } = await t.on(other).send(Api.Metadata, metadataOf()).quietly();
      return brokers.every(({ nodeId }) => nodeId !== brokerId);
    });
  }
}

export async function configure(t: Driver, config: TopicConfig): Promise<void> {
  const resources = [{ resourceType: 2, resourceName: t.name, configs: configList(config) }];
  await t.on(CONTROLLER).ask(Api.IncrementalAlterConfigs, { resources });
}

/** Null cancels. */
export async function reassign(
  t: Driver,
  replicas: number[] | null,
  partitionIndex = 0,
  brokerId = CONTROLLER,
): Promise<void> {
  const topics = [{ name: t.name, partitions: [{ partitionIndex, replicas }] }];
  await t.on(brokerId).ask(Api.AlterPartitionReassignments, { topics });
}

/** With the eligible leader replicas. KRaft mode only. */
export async function describePartitions(t: Driver, brokerId = CONTROLLER, name = t.name): Promise<void> {
  await t.on(brokerId).ask(Api.DescribeTopicPartitions, { topics: [{ name }] });
}

export async function showMetadata(t: Driver, brokerId = CONTROLLER): Promise<void> {
  await t.on(brokerId).ask(Api.Metadata, metadataOf(t.name));
}
