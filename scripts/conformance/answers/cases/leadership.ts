// Leaders that stop, crash and are elected, and the epochs that fence them.
import { Api } from '../../../../src/protocol';
import { ALONE, claim, inKraft, onlyIn, type Case } from '../case';
import type { Driver } from '../driver';
import { OFFSETS_TOPIC } from '../requests/groups';
import {
  EARLIEST,
  LATEST,
  batchOf,
  endOfEpoch,
  fetchFrom,
  fetchRequest,
  fill,
  idempotentProducer,
  listOffset,
  listOffsetsRequest,
  produce,
  untilHighWatermark,
} from '../requests/records';
import {
  CONTROLLER,
  assigned,
  createTopic,
  metadataOf,
  showMetadata,
  stopBroker,
  untilLeader,
  untilPartitions,
} from '../requests/topics';
import { RECORD_TIME } from '../transcript';

const [PREFERRED, UNCLEAN] = [0, 1];
const timeoutMs = 60_000;

async function elect(t: Driver, electionType: number, partitions = [0], brokerId = CONTROLLER): Promise<void> {
  const topicPartitions = [{ topic: t.name, partitions }];
  await t.on(brokerId).ask(Api.ElectLeaders, { electionType, topicPartitions, timeoutMs });
}

/** Broker 2 holds `ab` and `c` and is gone. Broker 3 holds only `ab`, and is back but out of sync. */
async function loseTheOnlyReplicaInSync(t: Driver, config = {}): Promise<void> {
  await createTopic(t, [[2, 3]], config);
  await fill(t, 2, ['ab']);
  await stopBroker(t, 3);
  await fill(t, 2, ['c']);
  await stopBroker(t, 2);
  await t.recover('start', 3);
}

export const leadership: Case[] = [
  claim('a leader that is already preferred gets ELECTION_NOT_NEEDED', async (t) => {
    await elect(t, PREFERRED);
    await createTopic(t, [[2, 3]]);
    await elect(t, PREFERRED, [0, 1]);
    await elect(t, UNCLEAN);
    await elect(t, PREFERRED, [0], 2);
  }),
  claim('DescribeCluster refuses to describe controllers: MISMATCHED_ENDPOINT_TYPE', async (t) => {
    for (const endpointType of [2, 7]) await t.on(2).ask(Api.DescribeCluster, { endpointType });
  }),
  claim(
    'a clean stop moves each leadership to the next replica in sync, and leaves single replicas without a leader',
    async (t) => {
      await createTopic(t, [
        [2, 3, 1],
        [3, 2, 1],
        [1, 3, 2],
      ]);
      await createTopic(t, [[2]], {}, `${t.name}-single`);
      await stopBroker(t, 2);
      await t.wait(1500);
      for (const version of [0, 12])
        await t.on(3).ask(Api.Metadata, { topics: [{ name: t.name }, { name: `${t.name}-single` }] }, version);
      await t.on(3).ask(Api.DescribeCluster, {});
      await produce(t, 3, batchOf('a'), { topic: `${t.name}-single` });
    },
    ALONE,
  ),
  claim(
    'a crashed leader stays in the metadata until its session expires, and its successor still knows duplicates',
    async (t) => {
      await createTopic(t, [
        [2, 3, 1],
        [3, 2, 1],
      ]);
      const batch = await idempotentProducer(t);
      await produce(t, 2, batch('ab', 0));
      await t.fault('crash', 2);
      const took = t.stopwatch();
      await showMetadata(t);
      await t.connect(2).send(Api.Metadata, metadataOf()).observe();
      await untilLeader(t, 3, 2);
      took(11_000, 27_000);
      await untilPartitions(t, 'have lost broker 2', (all) => all.every(({ isrNodes }) => isrNodes.length === 2));
      await showMetadata(t);
      await produce(t, 3, batch('ab', 0));
      await produce(t, 3, batch('c', 2));
      await fetchFrom(t, 3);
    },
    ALONE,
  ),
  claim(
    'an older leader epoch gets FENCED_LEADER_EPOCH, and each epoch ends where the next began',
    async (t) => {
      const topicId = await createTopic(t, [[2, 3, 1]]);
      await fill(t, 2, ['ab']);
      await stopBroker(t, 2);
      await t.wait(1500);
      await fill(t, 3, ['cd']);
      await fetchFrom(t, 3, { currentLeaderEpoch: 0 });
      await t.on(3).ask(Api.Fetch, fetchRequest(t, [{ currentLeaderEpoch: 0 }], { topicId }));
      await t.on(3).ask(Api.ListOffsets, listOffsetsRequest(t, LATEST, { currentLeaderEpoch: 0 }));
      await endOfEpoch(t, 3, { leaderEpoch: 0, currentLeaderEpoch: 0 });
      for (const leaderEpoch of [0, 1, 2, 3]) await endOfEpoch(t, 3, { leaderEpoch });
      for (const timestamp of [EARLIEST, LATEST, RECORD_TIME]) await listOffset(t, 3, timestamp);
      for (const fetchOffset of [2, 3]) await fetchFrom(t, 3, { fetchOffset, lastFetchedEpoch: 0 });
      await fetchFrom(t, 3, { fetchOffset: 2, lastFetchedEpoch: 9 });
    },
    ALONE,
  ),
  claim(
    'a preferred leader gets PREFERRED_LEADER_NOT_AVAILABLE until it is back in sync',
    async (t) => {
      await createTopic(t, [[2, 3, 1]]);
      await stopBroker(t, 2);
      await elect(t, PREFERRED);
      await t.recover('start', 2);
      await untilLeader(t, 3, 3);
      await showMetadata(t);
      await elect(t, PREFERRED);
      await untilLeader(t, 2, 3);
      await showMetadata(t);
      await untilLeader(t, 3, 3, OFFSETS_TOPIC);
      await t.on(CONTROLLER).ask(Api.ElectLeaders, { topicPartitions: null, timeoutMs });
    },
    ALONE,
  ),
  claim(
    'a partition whose last replica in sync is gone has LEADER_NOT_AVAILABLE until that replica returns',
    async (t) => {
      await loseTheOnlyReplicaInSync(t);
      await showMetadata(t);
      await produce(t, 3, batchOf('d'));
      await t.recover('start', 2);
      await untilLeader(t, 2, 2);
      await showMetadata(t);
      await fetchFrom(t, 2);
    },
    ALONE,
  ),
  claim(
    'an unclean election loses committed records, reuses their offsets, and truncates the old leader',
    async (t) => {
      await loseTheOnlyReplicaInSync(t);
      await elect(t, UNCLEAN);
      await untilLeader(t, 3, 1);
      await showMetadata(t);
      await fetchFrom(t, 3, { fetchOffset: 3 });
      await produce(t, 3, batchOf('xy'));
      await fetchFrom(t, 3, { fetchOffset: 3, lastFetchedEpoch: 1 });
      await t.recover('start', 2);
      await untilLeader(t, 3, 2);
      await elect(t, PREFERRED);
      await untilHighWatermark(t, 2, 4);
      await fetchFrom(t, 2);
    },
    ALONE,
  ),
  inKraft(
    'allowing unclean elections on a topic without a leader elects none before the next periodic check',
    claim(
      'allowing unclean elections on a topic without a leader elects one at once',
      async (t) => {
        await loseTheOnlyReplicaInSync(t);
        const configs = [{ name: 'unclean.leader.election.enable', value: 'true' }];
        await t
          .on(1)
          .ask(Api.IncrementalAlterConfigs, { resources: [{ resourceType: 2, resourceName: t.name, configs }] });
        await (t.kraft ? t.wait(5000) : untilLeader(t, 3, 1));
        await showMetadata(t);
      },
      ALONE,
    ),
  ),
  onlyIn(
    'zookeeper',
    claim(
      'with a broker down, new topics avoid it, and a deleted one keeps its name until the broker is back',
      async (t) => {
        await createTopic(t, [[3]]);
        await stopBroker(t, 3);
        await elect(t, UNCLEAN);
        const topics = [{ name: 'wide', numPartitions: 1, replicationFactor: 3 }];
        await t.on(CONTROLLER).ask(Api.CreateTopics, { topics, timeoutMs });
        await t.on(CONTROLLER).ask(Api.DeleteTopics, { topics: [{ name: t.name }], timeoutMs });
        await showMetadata(t);
        await t.on(CONTROLLER).ask(Api.CreateTopics, { topics: [assigned(t.name, [[1]])], timeoutMs });
        await t.recover('start', 3);
        await t.wait(5000);
        await createTopic(t, [[3]]);
        await showMetadata(t);
      },
      ALONE,
    ),
  ),
  onlyIn(
    'zookeeper',
    claim(
      'when the controller stops, another broker takes over and creates topics',
      async (t) => {
        await stopBroker(t, 3);
        await createTopic(t, [[1, 2]]);
        await stopBroker(t, 1);
        await t.wait(1500);
        await showMetadata(t, 2);
        await t.on(2).ask(Api.CreateTopics, { topics: [assigned('later', [[2]])], timeoutMs }, 4);
      },
      ALONE,
    ),
  ),
];
