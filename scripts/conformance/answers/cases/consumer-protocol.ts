// Groups with `group.protocol=consumer`: joining, reconciling, fencing and leaving.
import { Api } from '../../../../src/protocol';
import { claim, type Case } from '../case';
import { ConsumerGroup, cluster, settledPair } from '../requests/consumer-protocol';
import { consumerProtocolMigration } from './consumer-protocol-migration';
import { consumerProtocolOffsets } from './consumer-protocol-offsets';
import { consumerProtocolTimers } from './consumer-protocol-timers';
import { consumerProtocolTopics } from './consumer-protocol-topics';

const [ONE, TWO] = [{ instanceId: 'one' }, { instanceId: 'two' }];

const membership: Case[] = [
  claim('the first member gets every partition in the answer to its first heartbeat, at epoch 2', async (t) => {
    const group = await ConsumerGroup.withTopic(t);
    const a = group.consumer('a', { rackId: 'r1' });
    await a.join();
    await group.show();
    await group.show(0);
    await a.beat();
    await a.acknowledge();
  }),
  claim('a second member gets its partition only after the first has acknowledged giving it up', async (t) => {
    const group = await ConsumerGroup.withTopic(t);
    const [a, b] = [group.consumer('a'), group.consumer('b')];
    await group.settle(a);
    await b.join();
    await group.show();
    await a.beat();
    await group.show();
    await a.beat();
    await a.beat(a.owning(0, 1));
    await b.beat();
    await a.acknowledge();
    await group.show();
    await b.beat();
    await group.show();
  }),
  claim('a member gains partitions one by one, as their owners release them', async (t) => {
    const group = await ConsumerGroup.withTopic(t, 6);
    const [a, b, c] = [group.consumer('a'), group.consumer('b'), group.consumer('c')];
    await group.settle(a, b);
    await c.join();
    for (const each of [a, b]) {
      await each.beat();
      await each.acknowledge();
      await c.beat();
      await group.show();
    }
  }),
  claim('a member that is told to revoke and then needs the partition again gets it back', async (t) => {
    const group = await ConsumerGroup.withTopic(t);
    const [a, b] = [group.consumer('a'), group.consumer('b')];
    await group.settle(a);
    await b.join();
    await a.beat();
    await b.leave();
    await a.beat();
    await group.show();
    await a.acknowledge();
    await group.show();
  }),
  claim('a leave raises the group epoch, and the group is Assigning until the next heartbeat', async (t) => {
    const { group, a, b } = await settledPair(t);
    await b.leave();
    await group.show();
    await a.beat();
    await a.leave();
    await group.show();
    await a.join();
  }),
  claim('a heartbeat with every field is told its assignment again', async (t) => {
    const { a } = await settledPair(t);
    await a.beat({ ...a.joining, ...a.acknowledging, memberEpoch: a.epoch });
    await a.beat({ ...a.joining, topicPartitions: null, memberEpoch: a.epoch });
  }),
  claim('a wrong epoch gets FENCED_MEMBER_EPOCH, but the previous one passes if it claims no more', async (t) => {
    const { group, a } = await settledPair(t);
    await a.beat({ memberEpoch: 4, ...a.owning(0) });
    await a.beat({ memberEpoch: 1, ...a.owning(0) });
    await a.beat({ memberEpoch: 2 });
    await a.beat({ memberEpoch: 2, ...a.owning(0, 1) });
    await a.beat({ memberEpoch: 2, ...a.owning(0) });
    await group.show();
  }),
  claim('a known member that rejoins at epoch 0 keeps its place without a new epoch', async (t) => {
    const { group, a } = await settledPair(t);
    await a.join();
    await group.show();
  }),
  claim('a stranger gets UNKNOWN_MEMBER_ID, and an absent group GROUP_ID_NOT_FOUND', async (t) => {
    const group = await ConsumerGroup.withTopic(t);
    const b = group.consumer('b');
    await b.beat({ memberEpoch: 2 });
    await b.leave();
    await group.show(1, [group.id, '']);
    await group.settle(group.consumer('a'));
    await b.beat({ memberEpoch: 2 });
    await b.leave();
  }),
  claim('a heartbeat that lacks what its epoch needs gets INVALID_REQUEST', async (t) => {
    const group = new ConsumerGroup(t);
    const a = group.consumer('a');
    for (const flaw of [{ memberId: '' }, { groupId: ' ' }, { instanceId: '' }, { rackId: '' }]) await a.join(flaw);
    await a.join({ rebalanceTimeoutMs: -1 });
    await a.join({ topicPartitions: null });
    await a.join({ topicPartitions: [{ partitions: [0] }] });
    await a.join({ subscribedTopicNames: null });
    await a.leave(-2);
    await a.leave(-3);
    await a.beat({ memberId: '', memberEpoch: 1 }, 0);
    await group.show();
  }),
  claim('at version 0 the coordinator makes up the member id', async (t) => {
    const group = await ConsumerGroup.withTopic(t);
    const a = group.consumer('a');
    const { memberId, memberEpoch } = await a.quietly({ ...a.joining, memberId: '' }, 0);
    t.note('the id has its length', memberId?.length);
    t.note('epoch', memberEpoch);
    await a.beat({ memberId: 'other' }, 0);
  }),
  claim(
    'the assignor is the one that most members ask for, and an unknown one gets UNSUPPORTED_ASSIGNOR',
    async (t) => {
      const group = await ConsumerGroup.withTopic(t, 5);
      const [a, b, c] = [group.consumer('c'), group.consumer('b'), group.consumer('a')];
      await a.join({ serverAssignor: 'sticky' });
      await group.settle(a, b, c);
      await group.show();
      await a.beat({ serverAssignor: 'range' });
      await group.show();
      await b.beat({ serverAssignor: 'uniform' });
      await group.show();
      await c.beat({ serverAssignor: 'range' });
      await group.show();
    },
  ),
  claim('a static member that leaves with epoch -2 keeps its partitions for its successor', async (t) => {
    const { group, a, b } = await settledPair(t, ONE, TWO);
    await b.leave(-2);
    await group.show();
    await a.beat();
    await group.consumer('again', TWO).join();
    await group.show();
  }),
  claim('a second process of a static member gets UNRELEASED_INSTANCE_ID, and the first carries on', async (t) => {
    const { group, b } = await settledPair(t, ONE, TWO);
    await group.consumer('again', TWO).join();
    await b.join();
    await b.beat();
  }),
  claim('a replaced static member gets FENCED_INSTANCE_ID', async (t) => {
    const { group, b } = await settledPair(t, ONE, TWO);
    await b.leave(-2);
    await b.beat({ memberEpoch: 3 });
    await group.consumer('again', TWO).join();
    await b.beat({ memberEpoch: 3 });
    await b.leave(-2);
    await b.beat({ memberEpoch: 3, instanceId: 'three' });
  }),
  claim('a static member may come back under the same id, and leave for good with epoch -1', async (t) => {
    const { group, b } = await settledPair(t, ONE, TWO);
    await b.leave(-2);
    await b.join();
    await b.leave();
    await group.show();
  }),
  claim('a static member that leaves while it should revoke lets go of those partitions', async (t) => {
    const group = await ConsumerGroup.withTopic(t);
    const [a, b] = [group.consumer('a', ONE), group.consumer('b')];
    await group.settle(a);
    await b.join();
    await a.beat();
    await a.leave(-2);
    await b.beat();
    await group.consumer('again', ONE).join();
    await group.show();
  }),
  claim('LeaveGroup removes members of a consumer group in one epoch', async (t) => {
    const { group } = await settledPair(t, ONE, {});
    const members = [{ groupInstanceId: 'one' }, { memberId: 'b' }, { memberId: 'c' }, { groupInstanceId: 'two' }];
    await group.admin.ask(Api.LeaveGroup, { groupId: group.id, members });
    await group.show();
  }),
  claim('ListGroups shows the type, and to DescribeGroups a consumer group is GROUP_ID_NOT_FOUND', async (t) => {
    const { group, b } = await settledPair(t);
    await group.list();
    await group.list({ typesFilter: ['Consumer'] });
    await group.list({ typesFilter: ['classic'] });
    await b.leave();
    await group.list({ statesFilter: ['assigning'] });
    await group.describe(5);
    await group.describe(6);
    await group.admin.ask(Api.ConsumerGroupDescribe, { groupIds: ['absent'], includeAuthorizedOperations: true }, 1);
  }),
];

export const consumerProtocol: Case[] = [
  ...[...membership, ...consumerProtocolTopics].map((each) => ({ ...each, ...cluster() })),
  ...consumerProtocolOffsets,
  ...consumerProtocolMigration,
  ...consumerProtocolTimers,
  claim(
    'with ZooKeeper the consumer protocol gets UNSUPPORTED_VERSION',
    async (t) => {
      const group = new ConsumerGroup(t);
      await group.consumer('a').join({}, 0);
      await group.show(0);
    },
    { only: 'zookeeper' },
  ),
];
