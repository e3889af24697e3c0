// Creating, growing, describing and deleting topics.
import { Api, type CreatePartitionsRequest, type CreateTopicsRequest } from '../../../../src/protocol';
import { claim, inKraft, onlyIn, type Case } from '../case';
import type { Driver, Sparse } from '../driver';
import { LATEST, fill, listOffset } from '../requests/records';
import {
  CONTROLLER,
  assigned,
  createTopic,
  hasLeader,
  metadataOf,
  partitionsOf,
  showMetadata,
  untilPartitions,
  type TopicConfig,
} from '../requests/topics';

type NewTopic = Sparse<CreateTopicsRequest['topics'][number]>;
type Growth = Sparse<CreatePartitionsRequest['topics'][number]>;
const timeoutMs = 60_000;
const NO_SUCH_ID = 'q6urq6urq6urq6urq6urqw';
/** The last version whose response does not repeat every setting of the topic. */
const BRIEF = 4;

async function create(
  t: Driver,
  topic: NewTopic,
  rest: Sparse<CreateTopicsRequest> = {},
  version = BRIEF,
): Promise<void> {
  const topics = [{ name: t.name, numPartitions: 1, replicationFactor: 1, ...topic }];
  await t.on(CONTROLLER).ask(Api.CreateTopics, { topics, timeoutMs, ...rest }, version);
}

async function grow(t: Driver, growth: Growth, validateOnly = false): Promise<void> {
  const topics = [{ name: t.name, assignments: null, ...growth }];
  await t.on(CONTROLLER).ask(Api.CreatePartitions, { topics, timeoutMs, validateOnly });
}

/** Records what random placement leaves fixed. */
async function showShape(t: Driver, count: number): Promise<void> {
  await untilPartitions(t, 'have leaders', (all) => all.length === count && all.every(hasLeader));
  const partitions = await partitionsOf(t, CONTROLLER);
  t.note(
    'distinct replicas',
    partitions.map(({ replicaNodes }) => new Set(replicaNodes).size),
  );
  t.note(
    'led by the first replica',
    partitions.every(({ leaderId, replicaNodes }) => leaderId === replicaNodes[0]),
  );
  t.note('leaderships', [1, 2, 3].map((id) => partitions.filter(({ leaderId }) => leaderId === id).length).sort());
}

const on = (...lists: number[][]) => lists.map((brokerIds) => ({ brokerIds }));

export const topics: Case[] = [
  claim('a new partition is led by its first replica, with all replicas in sync, on every broker', async (t) => {
    await createTopic(t, [
      [3, 1, 2],
      [2, 3, 1],
    ]);
    for (const brokerId of [1, 2, 3]) await showMetadata(t, brokerId);
  }),
  claim('leaders are spread evenly over the brokers', async (t) => {
    await create(t, { numPartitions: 6, replicationFactor: 2 });
    await showShape(t, 6);
  }),
  claim('-1 stands for the default partition count and replication factor', async (t) => {
    await create(t, { numPartitions: -1, replicationFactor: -1 });
    await showShape(t, 1);
  }),
  claim('a second creation gets TOPIC_ALREADY_EXISTS', async (t) => {
    await createTopic(t);
    await create(t, {}, {}, 7);
    await create(t, {}, { validateOnly: true });
  }),
  claim('a bad name gets INVALID_TOPIC_EXCEPTION', async (t) => {
    for (const name of ['', '.', '..', 'a b', 'é', 'x'.repeat(250)]) await create(t, { name });
  }),
  claim('names that differ only in dots and underscores collide: INVALID_TOPIC_EXCEPTION', async (t) => {
    await create(t, { name: `${t.name}.a` });
    await create(t, { name: `${t.name}_a` });
  }),
  claim('bad counts get INVALID_PARTITIONS and INVALID_REPLICATION_FACTOR', async (t) => {
    for (const numPartitions of [0, -2]) await create(t, { numPartitions });
    for (const replicationFactor of [0, -2, 4]) await create(t, { replicationFactor });
  }),
  claim('a bad assignment gets INVALID_REPLICA_ASSIGNMENT', async (t) => {
    await create(t, assigned(t.name, [[1, 1]]));
    await create(t, assigned(t.name, [[1, 2], [1]]));
    await create(t, { ...assigned(t.name, []), assignments: [{ partitionIndex: 1, brokerIds: [1] }] });
  }),
  claim('an assignment together with counts, or a name given twice, gets INVALID_REQUEST', async (t) => {
    await create(t, { ...assigned(t.name, [[1]]), numPartitions: 1 });
    await create(t, {}, { topics: [assigned(t.name, [[1]]), assigned(t.name, [[2]])] });
  }),
  inKraft(
    'an assignment that names a broker that does not exist gets INVALID_REPLICA_ASSIGNMENT',
    claim('an assignment may name a broker that does not exist', async (t) => {
      await create(t, assigned(t.name, [[9, 2]]));
      if (!t.kraft) await untilPartitions(t, 'have leaders', (all) => all.some(hasLeader));
      await showMetadata(t);
    }),
  ),
  claim('a bad setting of a new topic gets INVALID_CONFIG', async (t) => {
    const configs: TopicConfig[] = [
      { 'no.such.setting': 1 },
      { 'retention.ms': 'soon' },
      { 'min.insync.replicas': 0 },
      { 'cleanup.policy': 'shred' },
      { 'unclean.leader.election.enable': 'maybe' },
      { 'retention.ms': null },
    ];
    for (const config of configs) await create(t, assigned(t.name, [[1]], config));
  }),
  claim('validating a topic does not create it', async (t) => {
    await create(t, {}, { validateOnly: true });
    await t.wait(1000);
    await showMetadata(t);
  }),
  inKraft(
    'with no time to wait, a creation gets REQUEST_TIMED_OUT and does not happen',
    claim('with no time to wait, a creation gets REQUEST_TIMED_OUT and still happens', async (t) => {
      await create(t, assigned(t.name, [[2]]), { timeoutMs: 0 });
      if (!t.kraft) return showShape(t, 1);
      await t.wait(2000);
      await showMetadata(t);
    }),
  ),
  onlyIn(
    'zookeeper',
    claim('a broker that is not the controller answers changes to topics with NOT_CONTROLLER', async (t) => {
      await createTopic(t);
      await t.on(2).ask(Api.CreateTopics, { topics: [assigned(`${t.name}-2`, [[1]])], timeoutMs });
      await t.on(2).ask(Api.CreatePartitions, { topics: [{ name: t.name, count: 2, assignments: null }], timeoutMs });
      await t.on(2).ask(Api.DeleteTopics, { topics: [{ name: t.name }], timeoutMs });
      await t.on(2).ask(Api.ListPartitionReassignments, { topics: null });
    }),
  ),
  inKraft(
    'Metadata creates an unknown topic if it may, and answers UNKNOWN_TOPIC_OR_PARTITION meanwhile',
    claim('Metadata creates an unknown topic if it may, and answers LEADER_NOT_AVAILABLE meanwhile', async (t) => {
      await showMetadata(t, 2);
      await t.on(2).ask(Api.Metadata, { topics: [{ name: t.name }] });
      await showShape(t, 1);
    }),
  ),
  claim('Metadata answers a bad name with INVALID_TOPIC_EXCEPTION', async (t) => {
    await t.on(1).ask(Api.Metadata, metadataOf('a b'));
    await t.on(1).ask(Api.Metadata, { topics: [{ name: 'a b' }, { name: '' }] });
  }),
  claim('Metadata finds a topic by its id, or answers UNKNOWN_TOPIC_ID', async (t) => {
    const topicId = await createTopic(t);
    for (const id of [topicId, NO_SUCH_ID]) await t.on(1).ask(Api.Metadata, { topics: [{ topicId: id, name: null }] });
  }),
  claim('without an authorizer, every operation is allowed', async (t) => {
    await createTopic(t);
    const all = { includeClusterAuthorizedOperations: true, includeTopicAuthorizedOperations: true };
    await t.on(1).ask(Api.Metadata, { ...metadataOf(t.name), ...all }, 10);
    await t.on(1).ask(Api.DescribeCluster, all);
    await t.on(2).ask(Api.DescribeGroups, { groups: [t.name], includeAuthorizedOperations: true });
  }),
  inKraft(
    'partitions are added where they are assigned, or from a broker drawn at random',
    claim('partitions are added where they are assigned, or next in turn', async (t) => {
      await createTopic(t, [[2, 3]]);
      await grow(t, { count: 9 }, true);
      await grow(t, { count: 2, assignments: on([1, 3]) });
      await grow(t, { count: 6 });
      await untilPartitions(t, 'have leaders', (all) => all.length === 6 && all.every(hasLeader));
      if (t.kraft)
        return t.note(
          'replicas',
          (await partitionsOf(t, CONTROLLER)).map(({ replicaNodes }, index) =>
            index < 2 ? replicaNodes : new Set(replicaNodes).size,
          ),
        );
      await showMetadata(t);
    }),
  ),
  claim('a topic cannot shrink or stay as it is: INVALID_PARTITIONS', async (t) => {
    await grow(t, { count: 2 });
    await createTopic(t, [[1], [2]]);
    for (const count of [2, 1]) await grow(t, { count });
    const twice = [3, 4].map((count) => ({ name: t.name, count, assignments: null }));
    await t.on(CONTROLLER).ask(Api.CreatePartitions, { topics: twice, timeoutMs });
  }),
  claim('a bad assignment of added partitions gets INVALID_REPLICA_ASSIGNMENT', async (t) => {
    await createTopic(t, [[1, 2]]);
    for (const assignments of [on([1, 2], [2, 3]), on([1]), on([1, 1]), on([1, 9]), on([])]) {
      await grow(t, { count: 2, assignments });
    }
  }),
  claim('a topic that is deleted and created again has a new id and an empty log', async (t) => {
    const topicId = await createTopic(t, [[1, 2]]);
    await fill(t, 1, ['ab']);
    await t.on(CONTROLLER).ask(Api.DeleteTopics, { topics: [{ name: null, topicId }], timeoutMs });
    await untilPartitions(t, 'are gone', (all) => all.length === 0);
    await showMetadata(t, 3);
    await t.wait(2000);
    await listOffset(t, 1, LATEST);
    await createTopic(t, [[1, 2]]);
    await showMetadata(t);
    await listOffset(t, 1, LATEST);
  }),
  claim('deleting what does not exist gets UNKNOWN_TOPIC_OR_PARTITION or UNKNOWN_TOPIC_ID', async (t) => {
    for (const topic of [
      { name: t.name },
      { name: null, topicId: NO_SUCH_ID },
      { name: t.name, topicId: NO_SUCH_ID },
    ]) {
      await t.on(CONTROLLER).ask(Api.DeleteTopics, { topics: [topic], timeoutMs });
    }
  }),
  claim(
    'a broker may forbid automatic creation, and answer deletion with TOPIC_DELETION_DISABLED',
    async (t) => {
      await t.on(1).ask(Api.Metadata, { topics: [{ name: t.name }] });
      await createTopic(t);
      const request = { topics: [{ name: t.name }], topicNames: [t.name], timeoutMs };
      for (const version of [2, 6]) await t.on(CONTROLLER).ask(Api.DeleteTopics, request, version);
    },
    { brokers: 1, config: { 'auto.create.topics.enable': false, 'delete.topic.enable': false } },
  ),
  claim(
    'null asks Metadata for all topics, and so does an empty list in version 0',
    async (t) => {
      await createTopic(t);
      await t.on(1).ask(Api.Metadata, { topics: null });
      for (const version of [0, 1]) await t.on(1).ask(Api.Metadata, { topics: [] }, version);
      await t.on(1).ask(Api.DescribeLogDirs, { topics: null });
    },
    { alone: true, brokers: 1 },
  ),
  claim(
    'with no time to wait, growth, deletion, election and reassignment get REQUEST_TIMED_OUT and do not happen',
    async (t) => {
      await createTopic(t, [[1, 2]]);
      const [{ name }, client] = [t, t.on(CONTROLLER)];
      await client.ask(Api.CreatePartitions, { topics: [{ name, count: 2, assignments: null }], timeoutMs: 0 });
      await client.ask(Api.DeleteTopics, { topics: [{ name }], timeoutMs: 0 });
      await client.ask(Api.ElectLeaders, { topicPartitions: [{ topic: name, partitions: [0] }], timeoutMs: 0 });
      const topics = [{ name, partitions: [{ replicas: [3] }] }];
      await client.ask(Api.AlterPartitionReassignments, { topics, timeoutMs: 0 });
      await t.wait(2000);
      await showMetadata(t);
    },
    { only: 'kraft' },
  ),
  claim('a topic that is named twice is described once', async (t) => {
    await createTopic(t);
    await t.on(1).ask(Api.Metadata, metadataOf(t.name, t.name));
  }),
];
