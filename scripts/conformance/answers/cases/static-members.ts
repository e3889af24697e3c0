// Members with a `group.instance.id`.
import { Api } from '../../../../src/protocol';
import { claim, type Case } from '../case';
import type { Driver } from '../driver';
import { Group, protocols, stablePair } from '../requests/groups';
import { createTopic } from '../requests/topics';

const [ONE, TWO] = [{ groupInstanceId: 'one' }, { groupInstanceId: 'two' }];
const staticPair = (t: Driver, settings = {}) => stablePair(t, { ...ONE, ...settings }, { ...TWO, ...settings });

export const staticMembers: Case[] = [
  claim('a static member joins in one round, with an id made from its instance id', async (t) => {
    const group = new Group(t);
    const a = group.member('a', ONE);
    await a.join().answer();
    await a.sync([a]).answer();
    await group.describe();
    await group.describe(3);
  }),
  claim('a static follower that restarts gets its assignment back without a rebalance', async (t) => {
    const { group, a } = await staticPair(t);
    const again = group.member('again', TWO);
    await again.join().answer();
    await again.sync().answer();
    await a.heartbeat();
    await group.describe();
  }),
  claim('every request of a replaced static member gets FENCED_INSTANCE_ID', async (t) => {
    await createTopic(t);
    const { group, b } = await staticPair(t);
    await group.member('again', TWO).join().answer();
    await b.heartbeat();
    await b.sync().answer();
    await b.commit(1);
    await b.join().answer();
    await b.leave();
    await b.heartbeat({ groupInstanceId: null });
  }),
  claim('a static leader that restarts is told to skip the assignment', async (t) => {
    const { group } = await staticPair(t);
    const again = group.member('again', ONE);
    await again.join().answer();
    await again.sync().answer();
    await group.describe();
  }),
  claim('before version 9 a static leader that restarts is shown its old id as the leader', async (t) => {
    const { group } = await staticPair(t);
    await group.describe();
    const again = group.member('again', ONE);
    await again.join({}, 8).answer();
    await again.sync().answer();
  }),
  claim('a static member that restarts with another subscription starts no rebalance', async (t) => {
    const { group } = await staticPair(t);
    await group
      .member('again', { ...TWO, protocols: protocols('other', 'range') })
      .join()
      .answer();
    await group.describe();
  }),
  claim('a static member that restarts and changes the vote starts a rebalance', async (t) => {
    const both = protocols(t.name, 'sticky', 'range');
    const { group, a } = await stablePair(t, { ...ONE, protocols: both }, { ...TWO, protocols: both });
    await group.describe();
    const held = group.member('again', { ...TWO, protocols: protocols(t.name, 'range') }).join();
    await group.untilState('PreparingRebalance');
    await a.join().answer();
    await held.answer();
  }),
  claim('a static member that restarts in PreparingRebalance fences its own held join', async (t) => {
    const { group, a, b } = await staticPair(t);
    const old = a.join();
    await group.untilState('PreparingRebalance');
    const held = group.member('again', ONE).join();
    await old.answer();
    await b.join().answer();
    await held.answer();
  }),
  claim('a static member that restarts in CompletingRebalance fences its held sync and rebalances', async (t) => {
    const { group, a, b } = await staticPair(t);
    await group.rebalance(a, b);
    const old = b.sync();
    await old.observe();
    const held = group.member('again', TWO).join();
    await old.answer();
    await a.heartbeat();
    await a.join().answer();
    await held.answer();
  }),
  claim('an absent static member stays in the group after the rebalance timeout', async (t) => {
    const { a, b } = await staticPair(t, { rebalanceTimeoutMs: 5000 });
    const took = t.stopwatch();
    await a.join().answer();
    took(5000, 9000);
    await b.heartbeat();
  }),
  claim('an absent static leader loses the lead to a member that rejoined', async (t) => {
    const { b } = await staticPair(t, { rebalanceTimeoutMs: 5000 });
    await b.join({ protocols: protocols('other', 'range') }).answer();
  }),
  claim('with only absent static members, the join phase starts over', async (t) => {
    const hasty = { rebalanceTimeoutMs: 3000 };
    const { group, a, b } = await stablePair(t, { ...ONE, ...hasty }, hasty);
    await b.leave();
    await t.wait(7000);
    await group.describe();
    await a.join().answer();
  }),
  claim('a static member is removed when its session expires', async (t) => {
    const { group, a, b } = await stablePair(t, ONE, { ...TWO, sessionTimeoutMs: 4000 });
    await group.untilSize(1);
    await b.heartbeat();
    await a.heartbeat();
  }),
  claim('an instance id alone is enough to remove a member', async (t) => {
    const { group, a } = await staticPair(t);
    const members = [TWO, { groupInstanceId: 'three' }, { ...ONE, memberId: 'stranger' }];
    await group.admin.ask(Api.LeaveGroup, { groupId: group.id, members });
    await a.join().answer();
  }),
  claim('a known member id with an unknown instance id gets UNKNOWN_MEMBER_ID', async (t) => {
    const { b } = await staticPair(t);
    await b.heartbeat({ groupInstanceId: 'three' });
    await b.join({ groupInstanceId: 'three' }).answer();
    await b.heartbeat(ONE);
    await b.heartbeat({ groupInstanceId: null });
  }),
];
