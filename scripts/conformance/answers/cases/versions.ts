// Each request that the lab advertises, at its lowest and its highest version.
import { Api, type ApiDefinition } from '../../../../src/protocol';
import { MODES, type Mode } from '../../modes';
import { claim, type Case } from '../case';
import { onPurpose } from '../deliberate';
import type { Driver } from '../driver';
import { Group, stablePair } from '../requests/groups';
import {
  EARLIEST,
  LATEST,
  batchOf,
  deleteRecords,
  endOfEpoch,
  fetchFrom,
  fetchRequest,
  fill,
  idempotentProducer,
  listOffset,
  produce,
} from '../requests/records';
import { assigned, createTopic, showMetadata, untilPartitions } from '../requests/topics';
import { TOPIC } from './configs';

const timeoutMs = 60_000;
const FEATURES = ['metadata.version', 'eligible.leader.replicas.version', 'group.version'];
const SOFTWARE = { clientSoftwareName: 'conformance', clientSoftwareVersion: '1.0' };

type Use = (t: Driver, version: number) => Promise<unknown>;

/** Each use finds a topic on brokers 1 and 2 that holds three records. */
const USES: Partial<Record<keyof typeof Api, Use>> = {
  async Produce(t, version) {
    await produce(t, 1, batchOf('de'), { version });
    await fetchFrom(t, 1, { fetchOffset: 3 });
  },
  async Fetch(t, version) {
    const { topics } = await t
      .on(1)
      .send(Api.Metadata, { topics: [{ name: t.name }] })
      .quietly();
    await t.on(1).ask(Api.Fetch, fetchRequest(t, [{}], { topicId: topics[0]?.topicId }), version);
  },
  async ListOffsets(t, version) {
    for (const timestamp of [EARLIEST, LATEST]) await listOffset(t, 1, timestamp, version);
  },
  Metadata: (t, version) => t.on(3).ask(Api.Metadata, { topics: [{ name: t.name }] }, version),
  async OffsetCommit(t, version) {
    const { group, a } = await stablePair(t);
    await a.commit(2, {}, version);
    await group.fetchOffsets();
  },
  async OffsetFetch(t, version) {
    await new Group(t).commit(2);
    await new Group(t).fetchOffsets([0, 1], version);
  },
  FindCoordinator: (t, version) => {
    const keys = version < 4 ? { key: t.name } : { coordinatorKeys: [t.name] };
    return t.on(1).ask(Api.FindCoordinator, keys, version);
  },
  async JoinGroup(t, version) {
    const a = new Group(t).member('a');
    await a.join({}, version).answer();
    await a.join({}, version).answer();
    await a.join({ memberId: 'stranger' }, version).answer();
  },
  Heartbeat: async (t, version) => (await stablePair(t)).b.heartbeat({}, version),
  async LeaveGroup(t, version) {
    const { b } = await stablePair(t);
    await b.leave({}, version);
    await b.leave({}, version);
  },
  SyncGroup: async (t, version) => (await stablePair(t)).b.sync([], {}, version).answer(),
  DescribeGroups: async (t, version) => (await stablePair(t)).group.describe(version),
  ListGroups: async (t, version) => (await stablePair(t)).group.list({}, version),
  async DeleteGroups(t, version) {
    await new Group(t).commit(2);
    await t.on(2).ask(Api.DeleteGroups, { groupsNames: [t.name, `${t.name}-absent`] }, version);
  },
  async OffsetDelete(t) {
    await new Group(t).commit(2);
    await new Group(t).deleteOffset();
  },
  async ApiVersions(t, version) {
    // The whole list has a case of its own.
    const pending = t.on(1).send(Api.ApiVersions, SOFTWARE, version);
    const response = await pending.quietly();
    const apiKeys = response.apiKeys.filter(({ apiKey }) =>
      apis.some((api) => api.key === apiKey && !LOWEST[api.name]),
    );
    if (!t.kraft) return pending.record({ ...response, apiKeys });
    const finalizedFeatures = response.finalizedFeatures?.filter(({ name }) => FEATURES.includes(name));
    pending.record({ ...response, apiKeys, finalizedFeatures, supportedFeatures: [] });
  },
  CreateTopics(t, version) {
    const topics = [assigned(`${t.name}-2`, [[2, 3]], { 'retention.ms': 5000 }), assigned(t.name, [[1]])];
    return t.on(1).ask(Api.CreateTopics, { topics, timeoutMs }, version);
  },
  DeleteTopics: (t, version) =>
    t.on(1).ask(Api.DeleteTopics, { topics: [{ name: t.name }], topicNames: [t.name], timeoutMs }, version),
  async CreatePartitions(t, version) {
    const topics = [{ name: t.name, count: 2, assignments: [{ brokerIds: [3, 1] }] }];
    await t.on(1).ask(Api.CreatePartitions, { topics, timeoutMs }, version);
    await untilPartitions(t, 'are two', (all) => all.length === 2);
    await showMetadata(t);
  },
  DeleteRecords: (t, version) => deleteRecords(t, 1, 2, version),
  async InitProducerId(t, version) {
    await idempotentProducer(t);
    await t.on(1).ask(Api.InitProducerId, { transactionalId: null }, version);
  },
  OffsetForLeaderEpoch: (t, version) => endOfEpoch(t, 1, { leaderEpoch: 0 }, version),
  DescribeConfigs(t, version) {
    const resources = [
      { resourceType: TOPIC, resourceName: t.name, configurationKeys: ['retention.ms', 'segment.ms'] },
    ];
    return t.on(3).ask(Api.DescribeConfigs, { resources }, version);
  },
  AlterConfigs: (t, version) => t.on(3).ask(Api.AlterConfigs, newSegmentTime(t), version),
  IncrementalAlterConfigs: (t, version) => t.on(3).ask(Api.IncrementalAlterConfigs, newSegmentTime(t), version),
  async DescribeLogDirs(t, version) {
    const topics = [{ topic: t.name, partitions: [0, 1] }];
    for (const brokerId of [1, 2, 3]) await t.on(brokerId).ask(Api.DescribeLogDirs, { topics }, version);
  },
  DescribeCluster: (t, version) => t.on(3).ask(Api.DescribeCluster, {}, version),
  ElectLeaders: (t, version) =>
    t.on(1).ask(Api.ElectLeaders, { topicPartitions: [{ topic: t.name, partitions: [0] }], timeoutMs }, version),
  async AlterPartitionReassignments(t, version) {
    const topics = [{ name: t.name, partitions: [{ partitionIndex: 0, replicas: [1] }] }];
    for (const allowReplicationFactorChange of [false, true]) {
      await t.on(1).ask(Api.AlterPartitionReassignments, { topics, allowReplicationFactorChange }, version);
    }
  },
  async ListPartitionReassignments(t) {
    await t.on(1).ask(Api.ListPartitionReassignments, { topics: null });
    await t.on(1).ask(Api.ListPartitionReassignments, { topics: [{ name: t.name, partitionIndexes: [0, 1] }] });
  },
};

/** Where the lab starts later than Kafka. */
const LOWEST: Record<string, number> = { Fetch: 4, OffsetCommit: 1, OffsetFetch: 1 };
const apis: ApiDefinition[] = Object.keys(USES).map((name) => Api[name as keyof typeof Api]);

function endsOf({ name, versions }: ApiDefinition, mode: Mode): number[] {
  const range = versions[mode];
  return range ? [...new Set([Math.max(LOWEST[name] ?? 0, range.min), range.max])] : [];
}

const newSegmentTime = (t: Driver) => ({
  resources: [{ resourceType: TOPIC, resourceName: t.name, configs: [{ name: 'segment.ms', value: '7000' }] }],
});

export const versions: Case[] = [
  ...apis.flatMap((api) =>
    MODES.flatMap((only) =>
      endsOf(api, only).map((version) =>
        claim(
          `${api.name} at version ${version}`,
          async (t) => {
            await createTopic(t, [[1, 2]], { 'retention.ms': -1 });
            await fill(t, 1, ['ab', 'c']);
            await USES[api.name as keyof typeof Api]?.(t, version);
          },
          { only },
        ),
      ),
    ),
  ),
  claim('ApiVersions answers a bad software name with INVALID_REQUEST', async (t) => {
    await t.connect(1).ask(Api.ApiVersions, { ...SOFTWARE, clientSoftwareName: 'a b' });
  }),
  onPurpose(
    'fewerFeatures',
    'supportedFeatures',
    claim(
      'ApiVersions lists the levels of each feature that a broker could run',
      async (t) => {
        const pending = t.on(1).send(Api.ApiVersions, SOFTWARE, 5);
        pending.record({ ...(await pending.quietly()), apiKeys: [] });
      },
      { only: 'kraft' },
    ),
  ),
  onPurpose(
    'fewerRequests',
    'apiKeys',
    claim('ApiVersions lists every request that a broker knows', async (t) => {
      await t.on(1).ask(Api.ApiVersions, SOFTWARE, 0);
    }),
  ),
];
