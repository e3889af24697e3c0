// Finding a group's coordinator, and losing it.
import { offsetsPartitionFor } from '../../../../src/model/group-hash';
import { Api } from '../../../../src/protocol';
import { ALONE, claim, inKraft, type Case } from '../case';
import { Group, OFFSETS_TOPIC, stablePair } from '../requests/groups';
import { batchOf, produce } from '../requests/records';
import { createTopic, hasLeader, partitionsOf, stopBroker, untilLeader, untilPartitions } from '../requests/topics';

export const coordinators: Case[] = [
  claim('every broker names the same coordinator, for any number of groups at once', async (t) => {
    for (const brokerId of [1, 2, 3]) await t.on(brokerId).ask(Api.FindCoordinator, { key: t.name }, 3);
    await t.on(3).ask(Api.FindCoordinator, { coordinatorKeys: [t.name, '', '消费者组'] });
    await t.on(3).ask(Api.FindCoordinator, { coordinatorKeys: [] });
  }),
  claim('a client may not write to the offsets topic: INVALID_TOPIC_EXCEPTION', async (t) => {
    await produce(t, 2, batchOf('a'), { topic: OFFSETS_TOPIC });
  }),
  claim(
    'the first lookup gets COORDINATOR_NOT_AVAILABLE and creates the offsets topic, whose leaders coordinate',
    async (t) => {
      await new Group(t).member('a').join().answer();
      await t.on(2).ask(Api.FindCoordinator, { coordinatorKeys: ['orders'] });
      await untilPartitions(t, 'have leaders', (all) => all.length === 50 && all.every(hasLeader), OFFSETS_TOPIC);
      const partitions = await partitionsOf(t, 1, OFFSETS_TOPIC);
      t.note('replicas', [...new Set(partitions.map(({ replicaNodes }) => replicaNodes.length))]);
      const coordinatorKeys = ['orders', 'test', 'g1', 'g3', '', 'polygenelubricants', '消费者组', '😀'];
      const found = await t.on(3).send(Api.FindCoordinator, { coordinatorKeys }).quietly();
      const misplaced = found.coordinators.filter(
        (c) => c.nodeId !== partitions[offsetsPartitionFor(c.key, 50)]?.leaderId,
      );
      t.note('coordinators that do not lead the partition of their group', misplaced);
      const configurationKeys = ['cleanup.policy', 'compression.type', 'segment.bytes'];
      const resources = [{ resourceType: 2, resourceName: OFFSETS_TOPIC, configurationKeys }];
      await t.on(1).ask(Api.DescribeConfigs, { resources });
    },
    { alone: true, bare: true },
  ),
  claim(
    'with too few brokers for the offsets topic, COORDINATOR_NOT_AVAILABLE never ends',
    async (t) => {
      for (const version of [0, 3, 6]) {
        await t.on(1).ask(Api.FindCoordinator, { key: t.name, coordinatorKeys: [t.name] }, version);
        await t.wait(1500);
      }
      await t.on(1).ask(Api.Metadata, { topics: null });
      await t.on(1).ask(Api.Metadata, { topics: [{ name: OFFSETS_TOPIC }] });
    },
    { alone: true, bare: true, brokers: 1, config: { 'offsets.topic.replication.factor': 3 } },
  ),
  claim(
    'after the coordinator crashes, its successor has the group and its offsets, without a rebalance',
    async (t) => {
      await createTopic(t);
      const { group, a, b } = await stablePair(t, {}, { groupInstanceId: 'two' });
      await a.commit(5);
      await group.describe();
      await t.fault('crash', 2);
      await t.on(1).ask(Api.FindCoordinator, { coordinatorKeys: [group.id] });
      await group.moveTo(3);
      await t.on(3).ask(Api.FindCoordinator, { coordinatorKeys: [group.id] });
      await a.heartbeat();
      await b.sync().answer();
      await group.fetchOffsets();
      await group.describe();
      await group.member('again', { groupInstanceId: 'two' }).join().answer();
    },
    ALONE,
  ),
  claim(
    'a coordinator that loses its partition fails held requests with NOT_COORDINATOR, and unwritten generations go',
    async (t) => {
      await stopBroker(t, 2);
      await t.recover('start', 2);
      await untilLeader(t, 3, 3, OFFSETS_TOPIC);
      const [joining, syncing] = [new Group(t), new Group(t, `${t.name}-2`)];
      const [a, b, c, d] = [joining.member('a'), joining.member('b'), syncing.member('c'), syncing.member('d')];
      for (const group of [joining, syncing]) await group.moveTo(3);
      await joining.form(a, b);
      await syncing.form(c, d);
      await syncing.rebalance(c, d);
      const [join, sync] = [a.join(), d.sync()];
      await sync.observe();
      const topicPartitions = [{ topic: OFFSETS_TOPIC, partitions: [0] }];
      await t.on(1).ask(Api.ElectLeaders, { topicPartitions, timeoutMs: 60_000 });
      await join.answer();
      await sync.answer();
      await a.heartbeat();
      for (const group of [joining, syncing]) await group.moveTo(2);
      await a.heartbeat();
      await d.heartbeat();
      await d.heartbeat({ generationId: 2 });
      await syncing.describe();
    },
    ALONE,
  ),
  claim(
    'a restarted coordinator replays Stable, Empty and deleted groups, and gives members a fresh session',
    async (t) => {
      await createTopic(t);
      const [emptied, deleted, simple] = ['emptied', 'deleted', 'simple'].map((id) => new Group(t, id)) as [
        Group,
        Group,
        Group,
      ];
      for (const each of [emptied, deleted]) {
        const member = each.member('m');
        await each.form(member);
        await member.commit(1);
        await member.leave();
      }
      await deleted.delete();
      await simple.commit(2);
      const { group } = await stablePair(t, {}, { sessionTimeoutMs: 10_000 });
      await t.fault('stop', 1);
      await t.wait(10_000);
      await t.recover('start', 1);
      await group.moveTo(1);
      await group.describe();
      await t.on(1).ask(Api.ListGroups, {});
      for (const each of [emptied, deleted, simple]) await each.fetchOffsets();
      await (await emptied.member('n').identify()).join().answer();
      await group.untilSize(1);
      await group.describe();
    },
    { alone: true, brokers: 1 },
  ),
  inKraft(
    'below min ISR, commits and assignments get COORDINATOR_NOT_AVAILABLE, and an eligible replica can coordinate',
    claim(
      'below min ISR, commits and assignments get COORDINATOR_NOT_AVAILABLE, and so do lookups without a leader',
      async (t) => {
        await createTopic(t);
        const { group, a, b } = await stablePair(t);
        await stopBroker(t, 3);
        await untilLeader(t, 2, 2, OFFSETS_TOPIC);
        await a.commit(1);
        await a.heartbeat();
        await group.fetchOffsets();
        await group.rebalance(a, b);
        await a.sync([a, b]).answer();
        await group.describe();
        await t.fault('stop', 1);
        await t.fault('stop', 2);
        await t.recover('start', 3);
        await untilLeader(t, t.kraft ? 3 : -1, 1, OFFSETS_TOPIC);
        await t.on(3).ask(Api.FindCoordinator, { coordinatorKeys: [group.id] });
      },
      { alone: true, config: { 'min.insync.replicas': 3 } },
    ),
  ),
  inKraft(
    'a commit that is not replicated in time gets COORDINATOR_NOT_AVAILABLE, and a stable fetch waits with it',
    claim(
      'a commit that is not replicated in time gets REQUEST_TIMED_OUT, and is UNSTABLE_OFFSET_COMMIT until then',
      async (t) => {
        await createTopic(t);
        const group = new Group(t);
        await group.commit(1);
        await t.fault('pause', 3);
        const held = t.connect(2).send(Api.OffsetCommit, group.commitRequest([{ committedOffset: 2 }]));
        await held.observe(1500);
        await group.fetchOffsets();
        await group.admin.ask(Api.OffsetFetch, { groups: [{ groupId: group.id, topics: null }], requireStable: true });
        await held.answer();
        await group.fetchOffsets();
      },
      ALONE,
    ),
  ),
];
