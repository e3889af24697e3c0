// The initial delay, and the session, rebalance and sync timeouts. A lower bound on a time is exact; an upper bound
// leaves room for a busy machine.
import { claim, inKraft, type Case } from '../case';
import { Group, stablePair } from '../requests/groups';
import { createTopic } from '../requests/topics';

const DELAYED = { brokers: 1, config: { 'group.initial.rebalance.delay.ms': 4000 } };

export const groupTimers: Case[] = [
  claim(
    'a first member waits for the initial delay',
    async (t) => {
      const group = new Group(t);
      const a = await group.member('a').identify();
      const took = t.stopwatch();
      const held = a.join();
      await group.untilState('PreparingRebalance');
      await group.describe();
      await a.heartbeat({ generationId: 0 });
      await held.answer();
      took(4000, 7900);
    },
    DELAYED,
  ),
  claim(
    'a member that arrives during the initial delay adds another',
    async (t) => {
      const group = new Group(t);
      const [a, b] = [await group.member('a').identify(), await group.member('b').identify()];
      const took = t.stopwatch();
      const held = a.join();
      await group.untilSize(1);
      await b.join().answer();
      await held.answer();
      took(8000, 11_900);
    },
    DELAYED,
  ),
  claim(
    'the initial delay grows no further than the rebalance timeout',
    async (t) => {
      const group = new Group(t);
      const hasty = { rebalanceTimeoutMs: 4500 };
      const [a, b] = [await group.member('a', hasty).identify(), await group.member('b', hasty).identify()];
      const took = t.stopwatch();
      a.join();
      await group.untilSize(1);
      await b.join().answer();
      took(4500, 7900);
    },
    DELAYED,
  ),
  inKraft(
    'a group that was Empty again extends its initial delay, as a new one does',
    claim(
      'a group that was Empty again waits for one initial delay, whoever arrives',
      async (t) => {
        const group = new Group(t);
        const [a, b, c] = [group.member('a'), group.member('b'), group.member('c')];
        await group.form(a);
        await a.leave();
        await b.identify();
        await c.identify();
        const took = t.stopwatch();
        b.join();
        await group.untilSize(1);
        await c.join().answer();
        if (t.kraft) took(8000, 11_900);
        else took(4000, 7900);
      },
      DELAYED,
    ),
  ),
  claim('a silent member is removed after its session timeout, and then gets UNKNOWN_MEMBER_ID', async (t) => {
    const { group, a, b } = await stablePair(t, {}, { sessionTimeoutMs: 5000 });
    const took = t.stopwatch();
    await b.heartbeat();
    await group.untilSize(1);
    took(5000, 9000);
    await a.heartbeat();
    await b.heartbeat();
    await b.join().answer();
    await a.join().answer();
  }),
  claim('a group whose last member expires becomes Empty, one generation on', async (t) => {
    const group = new Group(t);
    await group.form(group.member('a', { sessionTimeoutMs: 4000 }));
    await group.untilState('Empty');
    await group.describe();
    await (await group.member('b').identify()).join().answer();
  }),
  claim('heartbeats that are answered with REBALANCE_IN_PROGRESS keep a member alive', async (t) => {
    const { group, a, b } = await stablePair(t, {}, { sessionTimeoutMs: 4000 });
    a.join();
    await b.keepAlive(7000);
    await b.heartbeat();
    await group.describe();
  }),
  claim('a commit restarts the session timer', async (t) => {
    await createTopic(t);
    const { group, b } = await stablePair(t, {}, { sessionTimeoutMs: 6000 });
    await t.wait(2000);
    const took = t.stopwatch();
    await b.commit(1);
    await group.untilSize(1);
    took(6000, 10_000);
  }),
  claim('a heartbeat of the wrong generation does not restart the session timer', async (t) => {
    const { group, b } = await stablePair(t, {}, { sessionTimeoutMs: 8000 });
    const took = t.stopwatch();
    await b.heartbeat();
    await t.wait(4000);
    await b.heartbeat({ generationId: 1 });
    await group.untilSize(1);
    took(8000, 11_900);
  }),
  claim('a member whose join is held outlives its session timeout', async (t) => {
    const { a, b } = await stablePair(t, { sessionTimeoutMs: 4000 }, {});
    const held = a.join();
    await held.observe(7000);
    await b.join().answer();
    await held.answer();
  }),
  claim('a member whose sync is held outlives its session timeout', async (t) => {
    const { group, a, b } = await stablePair(t, {}, { sessionTimeoutMs: 4000 });
    await group.rebalance(a, b);
    const held = b.sync();
    await held.observe(7000);
    await a.sync([a, b]).answer();
    await held.answer();
  }),
  claim('the join phase ends when the session of the member that it waits for expires', async (t) => {
    const { a, b } = await stablePair(t, {}, { sessionTimeoutMs: 5000 });
    const took = t.stopwatch();
    await b.heartbeat();
    await a.join().answer();
    took(5000, 9000);
  }),
  claim('the join phase lasts for the largest rebalance timeout, and drops whoever is absent', async (t) => {
    const { a, b } = await stablePair(t, { rebalanceTimeoutMs: 3000 }, { rebalanceTimeoutMs: 6000 });
    const took = t.stopwatch();
    await a.join().answer();
    took(6000, 10_000);
    await b.heartbeat();
  }),
  claim('a leader that misses the join phase is replaced', async (t) => {
    const group = new Group(t);
    const [a, b] = [group.member('a', { rebalanceTimeoutMs: 4000 }), group.member('b', { rebalanceTimeoutMs: 4000 })];
    await group.form(a);
    await (await b.identify()).join().answer();
    await a.join().answer();
  }),
  claim('in version 0 the session timeout is the rebalance timeout', async (t) => {
    const group = new Group(t);
    const [a, b] = [group.member('a', { sessionTimeoutMs: 5000 }), group.member('b', { sessionTimeoutMs: 5000 })];
    await a.join({}, 0).answer();
    await a.sync([a], {}, 0).answer();
    const took = t.stopwatch();
    const held = b.join({}, 0);
    await a.keepAlive(4500);
    await held.answer();
    took(5000, 9000);
  }),
  claim('a pending member is forgotten after its session timeout, and the join phase ends', async (t) => {
    const group = new Group(t);
    const a = group.member('a');
    await group.form(a);
    const took = t.stopwatch();
    const pending = await group.member('p', { sessionTimeoutMs: 5000 }).identify();
    await a.join().answer();
    took(5000, 9000);
    await pending.join().answer();
  }),
  claim('a leader that never syncs is removed after the rebalance timeout', async (t) => {
    const { group, a, b } = await stablePair(t, { rebalanceTimeoutMs: 5000 });
    const took = t.stopwatch();
    await group.rebalance(a, b);
    await b.sync().answer();
    took(5000, 9900);
    await a.heartbeat();
    await b.join().answer();
  }),
  claim('a follower that heartbeats but never syncs is removed from a Stable group', async (t) => {
    const { group, a, b } = await stablePair(t, { rebalanceTimeoutMs: 6000 });
    const took = t.stopwatch();
    await group.rebalance(a, b);
    await a.sync([a, b]).answer();
    await b.heartbeat();
    await group.untilSize(1);
    took(6000, 11_000);
    await b.heartbeat();
    await a.heartbeat();
  }),
  claim('a join that starts a rebalance can change the session timeout', async (t) => {
    const { group, a, b } = await stablePair(t);
    const held = a.join({ sessionTimeoutMs: 4000 });
    await group.untilState('PreparingRebalance');
    const took = t.stopwatch();
    await b.join().answer();
    await held.answer();
    await group.untilSize(1);
    took(4000, 9000);
  }),
];
