// A live group moves from the classic protocol to the consumer protocol, and back.
import { claim, type Case } from '../case';
import type { Driver } from '../driver';
import { ConsumerGroup, cluster, settledPair } from '../requests/consumer-protocol';
import { protocols, type Member } from '../requests/groups';

/** A Stable classic group at generation 1, whose one member has both partitions. */
async function classicGroup(t: Driver): Promise<{ group: ConsumerGroup; a: Member }> {
  const group = await ConsumerGroup.withTopic(t);
  const a = group.member('a');
  await group.formClassic([a], [[0, 1]]);
  return { group, a };
}

/** With it, the target does not depend on the hash of a random member id. */
const RANGE = { serverAssignor: 'range' };

const bothWays: Case[] = [
  claim('a heartbeat upgrades a classic group, whose member then hands over by REBALANCE_IN_PROGRESS', async (t) => {
    const { group, a } = await classicGroup(t);
    const b = group.consumer('b', RANGE);
    await b.join();
    await group.show();
    await a.heartbeat();
    await a.commit(1);
    await a.join(group.owning(0, 1)).answer();
    await a.sync().answer();
    await a.heartbeat();
    await b.beat();
    await a.join(group.owning(0)).answer();
    await a.sync().answer();
    await a.heartbeat();
    await b.beat();
    await group.show();
  }),
  claim('when the last consumer-protocol member leaves, the group turns classic and rebalances', async (t) => {
    const { group, a } = await classicGroup(t);
    const b = group.consumer('b', RANGE);
    await b.join();
    await a.join(group.owning()).answer();
    await a.sync().answer();
    await b.leave();
    await group.show();
    await group.describe();
    await a.heartbeat();
    await a.join().answer();
    await b.beat({ memberEpoch: 2 });
  }),
  claim(
    'a classic member joins a consumer group without waiting, and is asked back once its partition is free',
    async (t) => {
      const group = await ConsumerGroup.withTopic(t);
      const [a, b] = [group.consumer('a'), group.member('b', { memberId: 'b' })];
      await group.settle(a);
      const { errorCode, memberId } = await group.member('new').join().quietly();
      t.note('without an id', { errorCode, idLength: memberId.length });
      await b.join().answer();
      await b.sync().answer();
      await b.heartbeat();
      await a.beat();
      await a.acknowledge();
      await b.heartbeat();
      await b.join().answer();
      await b.sync().answer();
      await b.leave();
      await group.show();
    },
  ),
  claim('a classic member is checked by its own epoch: ILLEGAL_GENERATION, INCONSISTENT_GROUP_PROTOCOL', async (t) => {
    const { group } = await settledPair(t);
    const c = group.member('c', { memberId: 'c' });
    await c.join({ protocolType: 'connect' }).answer();
    await c.join({ protocols: [{ name: 'range', metadata: new Uint8Array(1) }] }).answer();
    await c.join().answer();
    await group
      .member('d', { memberId: 'd', protocols: protocols(t.name, 'roundrobin') })
      .join()
      .answer();
    await c.heartbeat({ generationId: 3 });
    await c.heartbeat({ memberId: 'a', generationId: 3 });
    await c.sync([], { protocolName: 'roundrobin' }).answer();
    await c.commit(1, { generationId: 5 }, 8);
    await group.consumer('e').join();
    await c.sync().answer();
  }),
  claim('an upgrade answers a held JoinGroup with REBALANCE_IN_PROGRESS', async (t) => {
    const { group } = await classicGroup(t);
    const held = (await group.member('c').identify()).join();
    await group.untilState('PreparingRebalance');
    await group.consumer('b', RANGE).join();
    await held.answer();
    await group.show();
  }),
  claim('user data in an assignment blocks the upgrade with GROUP_ID_NOT_FOUND', async (t) => {
    const group = await ConsumerGroup.withTopic(t);
    const a = group.member('a');
    await group.form(a);
    await group.consumer('b').join();
    await a.heartbeat();
  }),
  claim('a group that is not of consumers cannot be upgraded: GROUP_ID_NOT_FOUND', async (t) => {
    const group = new ConsumerGroup(t);
    await group.form(group.member('a', { protocolType: 'connect' }));
    await group.consumer('b').join();
    await group.show();
  }),
  claim('an Empty group takes either protocol, keeps its offsets and counts from the start', async (t) => {
    const { group, a } = await classicGroup(t);
    await a.commit(7);
    await a.leave();
    const b = group.consumer('b');
    await b.join();
    await b.fetchOffsets();
    await b.leave();
    await (await group.member('c').identify()).join().answer();
    await group.fetchOffsets();
    await group.list();
  }),
  claim('a static member restarts with the other protocol and keeps its partitions, both ways', async (t) => {
    const group = await ConsumerGroup.withTopic(t);
    const [a, b] = [group.member('a', { groupInstanceId: 'one' }), group.member('b', { groupInstanceId: 'two' })];
    await group.formClassic([a, b], [[0], [1]]);
    await group.consumer('c', { instanceId: 'two' }).join();
    await group.show();
    await a.heartbeat();
    await b.heartbeat();
    const back = group.member('back', { groupInstanceId: 'two' });
    t.note('generation', (await back.join().quietly()).generationId);
    await back.sync().answer();
    await a.heartbeat();
    await group.list();
  }),
  claim(
    'an upgrade right after a downgrade gives away a partition that a classic member has not released',
    async (t) => {
      const { group, a } = await classicGroup(t);
      const b = group.consumer('b', RANGE);
      await b.join();
      await b.leave();
      await b.join();
      await group.show();
      await a.heartbeat();
    },
  ),
  claim('a static member that upgrades a group before its first assignment leaves it Stable without one', async (t) => {
    const group = await ConsumerGroup.withTopic(t);
    await group.member('a', { groupInstanceId: 'one' }).join().quietly();
    const b = group.consumer('b', { instanceId: 'one' });
    await b.join();
    await b.acknowledge();
    await group.show();
  }),
];

const STRICT = cluster({
  'group.consumer.migration.policy': 'disabled',
  'group.consumer.max.size': 2,
  'group.consumer.assignors': 'range',
});

export const consumerProtocolMigration: Case[] = [
  ...bothWays.map((each) => ({ ...each, ...cluster() })),
  claim(
    'without migration an upgrade gets GROUP_ID_NOT_FOUND',
    async (t) => {
      const { group, a } = await classicGroup(t);
      await group.consumer('b').join();
      await a.heartbeat();
    },
    STRICT,
  ),
  claim(
    'without migration a classic member gets INCONSISTENT_GROUP_PROTOCOL',
    async (t) => {
      const { group } = await settledPair(t);
      await group.member('c').join().answer();
    },
    STRICT,
  ),
  claim(
    'a full group answers GROUP_MAX_SIZE_REACHED, but takes a static member back',
    async (t) => {
      const { group, b } = await settledPair(t, {}, { instanceId: 'two' });
      await group.consumer('c').join();
      await group.consumer('c').join({ serverAssignor: 'uniform' });
      await b.leave(-2);
      await group.consumer('again', { instanceId: 'two' }).join();
      await group.show();
    },
    STRICT,
  ),
];
