// Reads what changes seldom: the settings, and what the user may see.
import type { AttachProblem } from '../model/observed';
import type { Config } from '../model/steps';
import { Api, type DescribeConfigsResponseDescribeConfigsResult } from '../protocol';
import { MODELLED } from '../settings/modelled';
import { inBatches } from './batches';
import type { Connection } from './connection';
import { Problems } from './errors';

const TOPICS_PER_REQUEST = 200;
const [TOPIC, BROKER] = [2, 4];
/** Kafka's config sources: the topic's own; and a broker's own, the cluster's default and the broker's file. */
const [OF_TOPIC, OF_BROKER] = [[1], [2, 3, 4]];
const DESCRIBE_BIT = 1 << 8;
const NOT_TOLD = -(2 ** 31);

const TOPIC_SETTINGS = { what: 'settings', needs: 'DescribeConfigs on the topic' };
const BROKER_SETTINGS = { what: 'broker settings', needs: 'DescribeConfigs on the cluster' };

export interface Configs {
  broker: Config | null;
  /** Has every topic that was asked about. */
  topics: Map<string, Config | null>;
  problems: AttachProblem[];
}

const configOf = ({ configs }: DescribeConfigsResponseDescribeConfigsResult, sources: number[]): Config =>
  Object.fromEntries(
    configs.flatMap(({ name, value, configSource, isSensitive }) =>
      value !== null && !isSensitive && sources.includes(configSource) ? [[name, value]] : [],
    ),
  );

/** Kafka leaves what a user may not describe out of its lists, and does not say so. */
async function hiddenGroups(connection: Connection): Promise<AttachProblem[]> {
  if (connection.versionOf(Api.DescribeCluster) === undefined) return [];
  const request = { includeClusterAuthorizedOperations: true, endpointType: 1 };
  const { clusterAuthorizedOperations: allowed } = await connection.send(Api.DescribeCluster, request);
  if (allowed === NOT_TOLD || (allowed & DESCRIBE_BIT) !== 0) return [];
  const message =
    'Missing permission: Describe on the cluster. Kafka lists only the groups and topics that this user may describe.';
  return [{ kind: 'permission', message }];
}

/** Of the broker's settings, only those that the lab models are asked for. None of them is a secret. */
export async function readConfigs(connection: Connection, broker: number, names: readonly string[]): Promise<Configs> {
  const problems = new Problems();
  const describe = async (
    resourceType: number,
    batch: string[],
    configurationKeys: readonly string[] | null,
  ): Promise<readonly DescribeConfigsResponseDescribeConfigsResult[]> => {
    const resources = batch.map((resourceName) => ({ resourceType, resourceName, configurationKeys }));
    return (
      await connection.send(Api.DescribeConfigs, { resources, includeSynonyms: false, includeDocumentation: false })
    ).results;
  };
  const [[own], results, hidden] = await Promise.all([
    describe(BROKER, [String(broker)], MODELLED.broker),
    inBatches(names, TOPICS_PER_REQUEST, (batch) => describe(TOPIC, batch, null)),
    hiddenGroups(connection),
  ]);
  const topics = new Map<string, Config | null>(names.map((name) => [name, null]));
  for (const result of results) {
    if (problems.accept(result.errorCode, TOPIC_SETTINGS, result.resourceName))
      topics.set(result.resourceName, configOf(result, OF_TOPIC));
  }
  const readable = own && problems.accept(own.errorCode, BROKER_SETTINGS, 'the cluster');
  return { broker: readable ? configOf(own, OF_BROKER) : null, topics, problems: [...hidden, ...problems.all] };
}
